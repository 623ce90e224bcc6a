from typing import Any

from sqlalchemy import BigInteger, ColumnElement, Index, Integer, func, text
from sqlalchemy.dialects.postgresql import ARRAY
from sqlmodel import Field

from scribe.core.tables import Table, part_of
from scribe.index.terms import TERM_SPACE
from scribe.index.vector_types import Embedding, TermWeights

NEAREST_INDEX = "chunks_nearest_idx"
"""The HNSW index. The indexer creates it, since only a loaded model knows its dimension."""


class Chunk(Table, table=True):
    __tablename__ = "chunks"
    __table_args__ = (
        # Every search reads a GIN index's pending list from end to end.
        Index("chunks_terms_idx", "terms", postgresql_using="gin", postgresql_with={"gin_pending_list_limit": 256}),
        Index("chunks_pending_idx", "id", postgresql_where=text("embedding IS NULL")),
    )
    durability = "derived"

    id: int = Field(default=None, primary_key=True, sa_type=BigInteger)
    record_id: int = part_of("records", index=True)
    part: str
    """Which of the record's passages this is cut from."""
    is_lead: bool
    is_searchable: bool
    heading: str
    text: str
    terms: list[int] = Field(sa_type=ARRAY(Integer))
    weights: Any = Field(sa_type=TermWeights(TERM_SPACE), nullable=False)
    """The BM25 weight of each term, without its IDF."""
    embedding: Any = Field(default=None, sa_type=Embedding(), nullable=True)

    @classmethod
    def embedded_text(cls) -> ColumnElement[str]:
        return func.concat(cls.heading, "\n", cls.text)


class TermCount(Table, table=True):
    """How many chunks hold a term. Only the indexer writes here, so these are not hot rows, and may lag."""

    __tablename__ = "term_counts"
    durability = "derived"

    term: int = Field(primary_key=True, sa_column_kwargs={"autoincrement": False})
    chunks: int


class IndexState(Table, table=True):
    """A single row."""

    __tablename__ = "index_state"
    durability = "derived"

    id: int = Field(default=1, primary_key=True, sa_column_kwargs={"autoincrement": False})
    model: str = ""
    """The embedder that made the stored vectors."""
    counted_chunks: int = 0
    counted_through: int = Field(default=0, sa_type=BigInteger)
    """The last chunk whose terms are in `term_counts`."""

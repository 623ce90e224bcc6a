"""Cutting a record's text into chunks, and keeping them in step with it."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from semantic_text_splitter import TextSplitter
from sqlalchemy import BigInteger, ColumnElement, Integer, any_, func, insert, literal, select
from sqlalchemy.dialects.postgresql import ARRAY
from sqlalchemy.orm import Mapped
from sqlmodel import Session, col, delete

from scribe.index.embedder import Vector
from scribe.index.indexer import indexer
from scribe.index.models import Chunk
from scribe.index.terms import count_terms

MAIN = "main"

_BM25_K1, _BM25_B, _TYPICAL_TERMS = 1.2, 0.4, 100
_INSERT = insert(Chunk)
_splitter = TextSplitter((450, 750))  # characters: about 100 words


@dataclass(frozen=True)
class Passage:
    text: str
    heading: str = ""
    """Put at the head of each of its chunks."""
    part: str = MAIN
    is_searchable: bool = True
    """False for text that only needs a vector, such as a rule's counter-examples."""


_Identity = tuple[str, bool, bool, str, str]
_IDENTITY = ("part", "is_lead", "is_searchable", "heading", "text")


def add(db: Session, record_id: int, passages: Iterable[Passage]) -> None:
    """Index more text for a record. It is found by keyword at once, and by meaning shortly after."""
    add_all(db, {record_id: passages})


def add_all(db: Session, passages: Mapping[int, Iterable[Passage]]) -> None:
    _insert(db, [_row(record_id, chunk) for record_id in passages for chunk in _cut(passages[record_id])])


def replace(db: Session, record_id: int, passages: Iterable[Passage]) -> None:
    """Make `passages` the whole of a record's text. Unchanged chunks keep their vectors."""
    wanted = _cut(passages)
    columns = [col(getattr(Chunk, name)) for name in _IDENTITY]
    stored = db.execute(select(col(Chunk.id), *columns).where(col(Chunk.record_id) == record_id))
    outdated = [chunk_id for chunk_id, *identity in stored if not wanted.pop(tuple(identity), False)]
    if outdated:
        db.exec(delete(Chunk).where(col(Chunk.id) == any_(literal(outdated, ARRAY(BigInteger)))))
    _insert(db, [_row(record_id, chunk) for chunk in wanted])


def _cut(passages: Iterable[Passage]) -> dict[_Identity, bool]:
    return {
        (passage.part, passage.part == MAIN and position == 0, passage.is_searchable, passage.heading, text): True
        for passage in passages
        for position, text in enumerate(_splitter.chunks(passage.text) or [""] * bool(passage.heading))
    }


def _insert(db: Session, rows: list[dict[str, Any]]) -> None:
    if rows:
        db.connection().execute(_INSERT, rows)
        indexer.wake()


def _row(record_id: int, chunk: _Identity) -> dict[str, Any]:
    *_, is_searchable, heading, text = chunk
    counts = count_terms(f"{heading}\n{text}" if is_searchable else "")
    damping = _BM25_K1 * (1 - _BM25_B + _BM25_B * counts.total() / _TYPICAL_TERMS)
    weights = {term: count * (_BM25_K1 + 1) / (count + damping) for term, count in counts.items()}
    indexed = {"record_id": record_id, "terms": list(counts), "weights": weights}
    return dict(zip(_IDENTITY, chunk, strict=True)) | indexed


def has_chunks(record_id: Mapped[int]) -> ColumnElement[bool]:
    return select(col(Chunk.id)).where(col(Chunk.record_id) == record_id).exists()


def holds_term(record_id: Mapped[int], term: int) -> ColumnElement[bool]:
    return record_id.in_(select(col(Chunk.record_id)).where(col(Chunk.terms).op("@>")(literal([term], ARRAY(Integer)))))


@dataclass(frozen=True)
class StoredChunk:
    record_id: int
    part: str
    text: str
    vector: Vector | None


def stored_chunks(db: Session, record_ids: Collection[int]) -> list[StoredChunk]:
    """For matchers that score a few records in memory."""
    rows = db.execute(
        select(col(Chunk.record_id), col(Chunk.part), Chunk.embedded_text(), func.halfvec_send(Chunk.embedding))
        .where(col(Chunk.record_id) == any_(literal(list(record_ids), ARRAY(Integer))))
        .order_by(col(Chunk.id))
    )
    # The binary form is a four-byte header and big-endian half floats.
    return [
        StoredChunk(record_id, part, text, raw and np.frombuffer(raw, ">f2", offset=4).astype(np.float32))
        for record_id, part, text, raw in rows
    ]

"""The one ranking routine: a blend of cosine and BM25 over chunks."""

import math
import time
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from pgvector.sqlalchemy import HALFVEC, SPARSEVEC
from sqlalchemy import (
    ColumnElement,
    Float,
    Integer,
    Select,
    and_,
    any_,
    bindparam,
    cast,
    func,
    literal,
    select,
    true,
    union,
)
from sqlalchemy.dialects.postgresql import ARRAY, aggregate_order_by
from sqlalchemy.orm import aliased
from sqlmodel import col

from scribe.core.database import Rows
from scribe.index.embedder import embedder
from scribe.index.models import Chunk
from scribe.index.query import COMMON_GROUPS, Query
from scribe.index.vector_types import Embedding, TermWeights

_KEYWORD_WEIGHT = 0.6
_UNEMBEDDED_COSINE = 0.5
"""Stands in for a missing cosine, as a share of the keyword score."""
_LEAD_WEIGHT = 0.2
"""A record's opening says what all of it is about, so it counts beside the best chunk."""
_LENGTH_PENALTY = 0.01
"""Times the log of its number of chunks: a long record has more chances of a lucky one."""
_SPARE_CANDIDATES = 15
_MOST_READ = 2000
_MEASURED_FOR_SECONDS = 10

_CANDIDATES = bindparam("candidates", type_=Integer)
_VECTOR = cast(bindparam("vector", type_=Embedding()), HALFVEC())
_WEIGHTS = cast(bindparam("weights", type_=TermWeights()), SPARSEVEC())


@dataclass(frozen=True)
class Hit:
    record_id: int
    score: float
    """Cosine plus a share of the query's coverage by keywords: about 0.3 is chance, and 1 an excellent match."""
    heading: str
    text: str
    """Of the best chunk."""


@dataclass(frozen=True)
class Ranking:
    hits: list[Hit]
    chance: float
    """The score that the best of this many unrelated chunks tends to reach."""


class Haystack:
    """The records that a search may return, as a query for their ids. Keep one to reuse its statements.

    A narrow one is scanned exactly. A wide one takes its candidates from the two indexes.
    """

    def __init__(self, record_ids: Select[int]) -> None:
        self._record_ids = record_ids
        sample = record_ids.limit(bindparam("most", type_=Integer)).subquery()
        self._size = select(func.count()).select_from(sample)
        self._is_wide, self._measured_until = False, 0.0

    def rank(self, query: Query, limit: int) -> Ranking:
        connection, keywords = query.db.connection(), query.keywords
        # Either way gives right results, so an outdated measurement only costs time.
        if time.monotonic() > self._measured_until:
            # An index wades through more of what it must skip as the store grows, so a scan pays for longer.
            most = max(200, int(math.sqrt(30 * keywords.indexed_chunks)))
            if not (size := connection.scalar(self._size, {"most": most})):
                return Ranking([], _chance(0))
            self._is_wide, self._measured_until = size == most, time.monotonic() + _MEASURED_FOR_SECONDS
        arguments: dict[str, Any] = {
            "vector": query.vector,
            "weights": keywords.weights,
            "candidates": limit + _SPARE_CANDIDATES,
        }
        statement = self._exact
        if self._is_wide:
            statement = self._by_keyword if query.vector is None else self._by_keyword_and_meaning
            arguments |= {
                "rarest": keywords.rarest,
                "nearest": _nearest_wanted(limit, keywords.indexed_chunks),
            }
            arguments |= {f"common_{group}": terms for group, terms in enumerate(keywords.common)}
        rows = connection.execute(statement, arguments).all()
        hits = [Hit(row.record_id, _record_score(row), row.heading, row.text) for row in rows]
        hits.sort(key=lambda hit: (-hit.score, -hit.record_id))
        return Ranking(hits[:limit], _chance((rows and rows[0].searched) or keywords.indexed_chunks))

    @cached_property
    def _exact(self) -> Rows:
        within = col(Chunk.record_id) == any_(func.array(self._record_ids.scalar_subquery()))
        records = select(col(Chunk.record_id), cast(func.sum(func.count()).over(), Integer).label("searched"))
        records = records.where(within, col(Chunk.is_searchable)).group_by(col(Chunk.record_id))
        return _rescored(records.order_by(func.max(_score(Chunk)).desc()).limit(_CANDIDATES))

    @cached_property
    def _by_keyword(self) -> Rows:
        return _rescored(self._candidates(self._holding_rarest(), self._holding_common()))

    @cached_property
    def _by_keyword_and_meaning(self) -> Rows:
        return _rescored(self._candidates(self._holding_rarest(), self._holding_common(), self._nearest()))

    def _contains(self, record_id: Any) -> ColumnElement[bool]:
        # A scalar subquery, unlike a join, leaves the planner no choice but to follow the index's order.
        [own_id] = self._record_ids.selected_columns
        return self._record_ids.with_only_columns(true()).where(own_id == record_id).scalar_subquery()

    def _nearest(self) -> Rows:
        distance = cast(Chunk.embedding, HALFVEC(embedder.dimension)).op("<#>")(_VECTOR)
        nearest = select(col(Chunk.record_id), _score(Chunk).label("score")).where(col(Chunk.is_searchable))
        return (
            nearest.where(self._contains(Chunk.record_id)).order_by(distance).limit(bindparam("nearest", type_=Integer))
        )

    def _holding_rarest(self) -> Rows:
        return self._best_of(col(Chunk.terms).op("&&")(bindparam("rarest", type_=ARRAY(Integer))))

    def _holding_common(self) -> Rows:
        groups = (bindparam(f"common_{group}", type_=ARRAY(Integer)) for group in range(COMMON_GROUPS))
        return self._best_of(and_(*(col(Chunk.terms).op("&&", is_comparison=True)(group) for group in groups)))

    def _best_of(self, matching: ColumnElement[bool]) -> Rows:
        read = select(col(Chunk.record_id), _score(Chunk).label("score")).where(matching).limit(_MOST_READ).subquery()
        ranked = select(read).order_by(read.c.score.desc()).offset(0).subquery()
        return select(ranked).where(self._contains(ranked.c.record_id)).limit(_CANDIDATES * 2)

    @staticmethod
    def _candidates(*arms: Rows) -> Rows:
        found = union(*arms).subquery()
        best = select(found.c.record_id, literal(0).label("searched")).group_by(found.c.record_id)
        return best.order_by(func.max(found.c.score).desc()).limit(_CANDIDATES)


def _score(chunk: Any) -> ColumnElement[float]:
    coverage = func.inner_product(chunk.weights, _WEIGHTS, type_=Float)
    cosine = func.coalesce(func.inner_product(chunk.embedding, _VECTOR, type_=Float), _UNEMBEDDED_COSINE * coverage)
    return cosine + _KEYWORD_WEIGHT * coverage


def _rescored(candidates: Rows) -> Rows:
    """Score every chunk of the candidates, so that a record's score does not depend on how it was found."""
    found, chunk, best = candidates.subquery(), aliased(Chunk), aliased(Chunk)
    scores = select(col(chunk.id), col(chunk.is_lead), _score(chunk).label("score")).correlate(found)
    scored = scores.where(col(chunk.record_id) == found.c.record_id, col(chunk.is_searchable)).offset(0).lateral()
    whole = select(
        func.max(scored.c.score).label("best"),
        func.max(scored.c.score).filter(scored.c.is_lead).label("lead"),
        func.count().label("chunks"),
        func.array_agg(aggregate_order_by(scored.c.id, scored.c.score.desc()))[1].label("best_id"),
    ).lateral()
    joined = found.join(whole, true()).join(best, col(best.id) == whole.c.best_id)
    return select(found, whole, col(best.heading), col(best.text)).select_from(joined)


def _record_score(row: Any) -> float:
    lead = row.best if row.lead is None else row.lead
    return float(row.best + _LEAD_WEIGHT * (lead - row.best) - _LENGTH_PENALTY * math.log(row.chunks))


def _nearest_wanted(limit: int, chunks: int) -> int:
    """In a larger store, more chunks lie nearer in meaning than one that keywords lift into the top."""
    return max(20, int(limit * min(max(math.sqrt(chunks) / 48, 4), 12)))


def _chance(chunks: int) -> float:
    return min(0.28 + 0.13 * math.log10(max(chunks / 300, 1)), 0.54)

"""Searching the records that a user may see."""

from functools import lru_cache

from sqlalchemy import Integer, any_, bindparam, select
from sqlalchemy.dialects.postgresql import ARRAY
from sqlmodel import col

from scribe.core.call import Call
from scribe.core.database import Rows
from scribe.core.schemas import Page
from scribe.index.excerpts import Excerpts
from scribe.index.query import Query
from scribe.index.ranking import Haystack, Ranking
from scribe.records import filters
from scribe.records.access import visible
from scribe.records.filters import Condition
from scribe.records.kinds import kind_named
from scribe.records.listing import summaries
from scribe.records.models import Record
from scribe.records.schemas import Search, SearchHit, Summary

_EXCERPT_CHARACTERS = 100
_WEAKEST_RUNNER_UP = 0.8
"""Once the best hit is above chance, the others need only this share of it."""


def rank(call: Call, query: Query, limit: int, *where: Condition) -> Ranking:
    """The visible records that best match. Conditions that are cached objects, as those of `filters`, run faster."""
    return _haystack(call.user.id, where).rank(query, limit)


def summarise(call: Call, record_ids: list[int]) -> dict[int, Summary]:
    """Those of the records that the caller can see."""
    rows = call.db.connection().execute(_summaries(call.user.id), {"ids": record_ids}).mappings() if record_ids else ()
    return {row["id"]: Summary.model_validate(row) for row in rows}


def search(call: Call, args: Search) -> Page[SearchHit]:
    where = filters.conditions(call, args)
    if args.content_type != "all":
        where.append(filters.of_kinds(kind_named(args.content_type, "content_type").name))
    query = Query(call.db, args.query)
    ranking = rank(call, query, args.limit, *where)
    if not ranking.hits or ranking.hits[0].score < ranking.chance:
        return Page[SearchHit](items=[], total=0)
    hits = [hit for hit in ranking.hits if hit.score >= ranking.chance * _WEAKEST_RUNNER_UP]
    found = summarise(call, [hit.record_id for hit in hits])
    if args.project_id:
        for summary in found.values():
            summary.project = None  # the caller has just named it
    excerpts = Excerpts(query, _EXCERPT_CHARACTERS)
    items = [
        SearchHit(
            **dict(found[hit.record_id]),
            excerpt=excerpts.of(hit.text),
            similarity=round(min(hit.score, 1), 2),
        )
        for hit in hits
        if hit.record_id in found
    ]
    return Page[SearchHit](items=items, total=len(items))


@lru_cache(maxsize=256)
def _haystack(user_id: int, where: tuple[Condition, ...]) -> Haystack:
    return Haystack(select(col(Record.id)).where(visible(user_id), *where))


@lru_cache(maxsize=256)
def _summaries(user_id: int) -> Rows:
    wanted = col(Record.id) == any_(bindparam("ids", type_=ARRAY(Integer)))
    return summaries(user_id, Summary).where(wanted, visible(user_id))

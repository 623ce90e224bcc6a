"""The duplicate gate: refuse what is already there, and name what is merely close."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import Any

from sqlalchemy import Integer, Select, and_, any_, bindparam, func, select, union
from sqlalchemy.dialects.postgresql import ARRAY
from sqlalchemy.orm import aliased
from sqlmodel import col

from scribe.core.call import Call
from scribe.core.database import lock
from scribe.core.errors import Conflict
from scribe.index.query import Query
from scribe.index.ranking import Hit, Ranking
from scribe.index.terms import FILLER_TERMS, count_terms
from scribe.records import filters
from scribe.records.access import PROJECT, SYSTEM, not_superseded, visible
from scribe.records.filters import Condition
from scribe.records.kinds import Entry, Kind, kind_named
from scribe.records.models import Record
from scribe.records.reading import present, require
from scribe.records.sameness import say_the_same, words
from scribe.records.schemas import Draft, Lookalikes, Reference, Similar
from scribe.records.search import rank, summarise

_EMBEDDED_CHARACTERS = 120
"""Embedding is most of the cost, and more text than this found no more duplicates."""
_MATCHED_CHARACTERS = 600
_MOST_COMPARED = 5
_MOST_NAMED = 3
_MOST_TWINS = 100
_SIMILAR_ABOVE_CHANCE = 0.23
_BACKGROUND_RANK, _TIMES_BACKGROUND, _SURELY_SIMILAR = 10, 2, 1.1
_COMPARED_FROM = 0.5
_SAME_WORDS = 1.3
_FITTING_CHARTER = 0.3


def screen(call: Call, kind: Kind[Any, Any], entry: Entry[Any]) -> Lookalikes:
    """Raises `Conflict` if the record, which is stored but not yet indexed, repeats a live one."""
    record = entry.record
    # Of two simultaneous twins, the second waits here until the first has committed, and then finds it.
    heading = " ".join(word.form for word in words(record.title))
    lock(call.db, f"create {kind.name} {record.project_id or -call.user.id} {heading}")
    text = next((passage.text for passage in kind.passages(call.db, entry)), "")
    query = query_for(call, record.title, text)
    ranking = rank_peers(call, kind, record.project_id, query)
    close = [hit.record_id for hit in ranking.hits[:_MOST_COMPARED] if hit.score >= _COMPARED_FROM]
    rivals = _rivals(call.user.id, _peers(call.user.id, kind.name, record.project_id))
    for rival in call.db.scalars(rivals, {"id": record.id, "close": close}).all():
        old = kind.load(call.db, rival)
        if not kind.tells_apart(call, entry, old) and say_the_same(*(_wording(call, kind, e) for e in (entry, old))):
            name = kind.name.replace("_", " ")
            raise Conflict(
                f"Not saved: {name} {rival.id} already says almost the same. Update that one, which is in `existing`, "
                "or send this again with force: true to keep both.",
                code="duplicate",
                existing=present(call, kind, old),
            )
    return _lookalikes(call, kind, record.project_id, query, ranking)


def preview(call: Call, args: Draft) -> Lookalikes:
    kind = kind_named(args.kind, "kind")
    project_id = args.project_id and require(call, args.project_id, kind=PROJECT).id
    query = query_for(call, args.title, args.body)
    if not query.text.strip():
        return Lookalikes()
    return _lookalikes(call, kind, project_id, query, rank_peers(call, kind, project_id, query))


def query_for(call: Call, title: str, text: str) -> Query:
    return Query(call.db, f"{title}\n{text[:_MATCHED_CHARACTERS]}", embedded_characters=_EMBEDDED_CHARACTERS)


def rank_peers(call: Call, kind: Kind[Any, Any], project_id: int | None, query: Query, *where: Condition) -> Ranking:
    """Shared words set a floor: a near copy scores low while it has no vector, if its words are common."""
    ranking = rank(call, query, _BACKGROUND_RANK, _peers(call.user.id, kind.name, project_id), *where)
    terms = query.keywords.weights.keys() - FILLER_TERMS

    def floored(hit: Hit) -> Hit:
        theirs = count_terms(f"{hit.heading}\n{hit.text[:_MATCHED_CHARACTERS]}").keys() - FILLER_TERMS
        return replace(hit, score=max(hit.score, len(terms & theirs) / (len(terms | theirs) or 1) * _SAME_WORDS))

    return replace(ranking, hits=sorted(map(floored, ranking.hits), key=lambda hit: -hit.score))


def _standing_out(ranking: Ranking) -> list[Hit]:
    """A project's records share its vocabulary, so a similar one has to beat the run of them as well as chance."""
    background = ranking.hits[-1].score if len(ranking.hits) == _BACKGROUND_RANK else 0
    floor = max(ranking.chance + _SIMILAR_ABOVE_CHANCE, min(background * _TIMES_BACKGROUND, _SURELY_SIMILAR))
    return [hit for hit in ranking.hits[:_MOST_NAMED] if hit.score >= floor]


def _lookalikes(call: Call, kind: Kind[Any, Any], project_id: int | None, query: Query, ranking: Ranking) -> Lookalikes:
    hits = _standing_out(ranking)
    charters = []
    if project_id and kind.name != SYSTEM:
        charters = rank(call, query, 1, _peers(call.user.id, SYSTEM, project_id)).hits
    found = summarise(call, [hit.record_id for hit in (*hits, *charters)])
    similar = [
        Similar(id=hit.record_id, title=found[hit.record_id].title, similarity=round(min(hit.score, 1), 2))
        for hit in hits
        if hit.record_id in found
    ]
    system = next((found.get(hit.record_id) for hit in charters if hit.score >= _FITTING_CHARTER), None)
    return Lookalikes(similar=similar, suggested_system=Reference.model_validate(system) if system else None)


@lru_cache(maxsize=1024)
def _peers(user_id: int, kind: str, project_id: int | None) -> Condition:
    """Outside a project, what others have shared never stands in the way of one's own records."""
    own = () if project_id else (col(Record.owner_id) == user_id,)
    return and_(filters.of_kinds(kind), filters.in_project(project_id), not_superseded(user_id), *own)


@lru_cache(maxsize=256)
def _rivals(user_id: int, peers: Condition) -> Select[Record]:
    """The close ones, and exact twins, which a ranking could miss among many lookalikes before they are embedded."""
    new, twin = aliased(Record), aliased(Record)
    same = and_(func.lower(twin.title) == func.lower(new.title), col(twin.body) == new.body, col(twin.id) != new.id)
    twins = select(col(twin.id)).join(new, same).where(col(new.id) == bindparam("id"))
    candidates = union(twins, select(func.unnest(bindparam("close", type_=ARRAY(Integer)))))
    rivals = select(Record).where(col(Record.id) == any_(func.array(candidates.scalar_subquery())))
    return rivals.where(peers, visible(user_id)).order_by(col(Record.id).desc()).limit(_MOST_TWINS)


def _wording(call: Call, kind: Kind[Any, Any], entry: Entry[Any]) -> str:
    content = kind.content(call.db, entry)
    compared = ["title", *sorted(content.keys() - kind.incidental - {"title", "tags"})]
    return "\n".join(_texts([content[name] for name in compared]))


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, dict):
        value = [value[name] for name in sorted(value)]
    if isinstance(value, list):
        for item in value:
            yield from _texts(item)
    elif value:
        yield str(value)

"""Narrowing the visible records, the same way for lists and for search."""

from functools import lru_cache

from sqlalchemy import ColumnElement, Text, and_, func, literal, or_, select
from sqlalchemy.dialects.postgresql import ARRAY
from sqlalchemy.orm import aliased
from sqlmodel import col

from scribe.core.call import Call
from scribe.index.chunks import holds_term
from scribe.index.terms import count_terms
from scribe.records.access import PROJECT, SYSTEM, constant, visible
from scribe.records.catalogues import AREAS
from scribe.records.models import Filing, Record, SystemDetail
from scribe.records.reading import require
from scribe.records.schemas import RecordFilter

Condition = ColumnElement[bool]

_MOST_TERMS = 12


def conditions(call: Call, args: RecordFilter) -> list[Condition]:
    """The same filter gives the same objects, which lets search reuse its statements."""
    found = []
    if args.project_id:
        found.append(in_project(require(call, args.project_id, kind=PROJECT).id))
    if args.tag:
        found.append(tagged(args.tag))
    if args.system_id:
        found.append(_in_system(require(call, args.system_id, kind=SYSTEM).id))
    if args.area:
        found.append(_in_area(call.user.id, AREAS.named(call.db, args.area).id))
    return found


@lru_cache(maxsize=256)
def of_kinds(*kinds: str) -> Condition:
    return col(Record.kind).in_(list(map(constant, kinds)))


@lru_cache(maxsize=1024)
def in_project(project_id: int | None) -> Condition:
    return col(Record.project_id) == project_id


@lru_cache(maxsize=256)
def tagged(tag: str) -> Condition:
    """`area` also matches `area/backend`."""
    return func.tag_paths(Record.tags).bool_op("@>")(func.tag_paths(literal([tag], ARRAY(Text))))


@lru_cache(maxsize=256)
def _in_system(system_id: int) -> Condition:
    return col(Record.id).in_(select(col(Filing.record_id)).where(col(Filing.system_id) == system_id))


@lru_cache(maxsize=256)
def _in_area(user_id: int, area_id: int) -> Condition:
    """The area's systems, and what is filed under them."""
    system = aliased(Record)
    systems = select(col(system.id)).join(SystemDetail, col(SystemDetail.id) == system.id).correlate(None)
    systems = systems.where(col(SystemDetail.area_id) == area_id, visible(user_id, "viewer", system))
    return col(Record.id).in_(select(col(Filing.record_id)).where(col(Filing.system_id).in_(systems)).union(systems))


def containing(words: str) -> Condition:
    """The title holds the text, or the record holds each of its words."""
    in_title = col(Record.title).icontains(words.strip(), autoescape=True)
    in_text = [holds_term(col(Record.id), term) for term in list(count_terms(words))[:_MOST_TERMS]]
    return or_(in_title, and_(*in_text)) if in_text else in_title

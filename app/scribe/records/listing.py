"""Paged lists of records and of their tags."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import func, or_, select
from sqlmodel import col

from scribe.core.call import Call
from scribe.core.database import Rows, paginate
from scribe.core.schemas import Page
from scribe.records import filters
from scribe.records.access import PROJECT, visible
from scribe.records.filters import Condition
from scribe.records.kinds import Kind
from scribe.records.models import Record
from scribe.records.reading import marks
from scribe.records.schemas import RecordList, Summary, TagCount, TagList

NEWEST_FIRST = (col(Record.updated_at).desc(), col(Record.id).desc())


def summaries(user_id: int, schema: type[Summary], kind: Kind[Any, Any] | None = None) -> Rows:
    """A query for the columns that `schema` names. The caller adds the access predicate."""
    columns = {
        column.name: column
        for column in (*(kind.detail.columns() if kind and kind.has_table else ()), *Record.columns())
    }
    available: dict[str, Any] = columns | {mark.name: mark for mark in marks(user_id, kind)}
    rows = select(*(available[name] for name in schema.model_fields if name in available)).select_from(Record)
    if kind and kind.has_table:
        rows = rows.join(kind.detail, col(kind.detail.id) == Record.id)
    return rows.where(filters.of_kinds(kind.name)) if kind else rows


def list_records[SummaryT: Summary](
    call: Call,
    kind: Kind[Any, Any] | None,
    args: RecordList,
    schema: type[SummaryT],
    *where: Condition,
    order: Sequence[Any] = NEWEST_FIRST,
) -> Page[SummaryT]:
    """The list operation of every kind. `where` and `order` may use the kind's detail table."""
    rows = summaries(call.user.id, schema, kind).where(visible(call.user.id), *filters.conditions(call, args), *where)
    if args.q and args.q.strip():
        rows = rows.where(filters.containing(args.q))
    is_placed = "project_id" in args.model_fields_set or args.system_id or args.area
    if call.project_id and not is_placed and not (kind and kind.name == PROJECT):
        rows = rows.where(or_(filters.in_project(call.project_id), filters.in_project(None)))
        call.notices.append("Other projects are left out; project_id: null includes them.")
    return paginate(call.db, rows.order_by(*order), args, schema)


class Shortlist[SummaryT: Summary]:
    """The head of a list that is read often. Keep one, since its statement costs more to build than to run."""

    def __init__(
        self,
        user_id: int,
        kind: Kind[Any, Any],
        schema: type[SummaryT],
        where: Sequence[Condition],
        order: Sequence[Any],
        limit: int,
    ) -> None:
        rows = summaries(user_id, schema, kind).add_columns(func.count().over().label("total"))
        self._rows = rows.where(visible(user_id), *where).order_by(*order).limit(limit)
        self._schema = schema

    def read(self, call: Call, **arguments: Any) -> Page[SummaryT]:
        """`arguments` fill the `bindparam`s of its conditions."""
        rows = call.db.connection().execute(self._rows, arguments).mappings().all()
        items = list(map(self._schema.model_validate, rows))
        return Page[self._schema](items=items, total=rows[0]["total"] if rows else 0)  # type: ignore[name-defined]


def list_tags(call: Call, args: TagList) -> Page[TagCount]:
    """Every level of every tag, in lower case, with the number of records at or below it."""
    alike = select(col(Record.tags), func.count().label("records")).where(visible(call.user.id))
    sets = alike.group_by(col(Record.tags)).subquery()
    tag = func.unnest(func.tag_paths(sets.c.tags)).column_valued("tag", joins_implicitly=True)
    count = func.sum(sets.c.records).label("count")
    rows = select(tag.label("tag"), count).select_from(sets).where(func.strpos(tag, args.q.strip().lower()) > 0)
    return paginate(call.db, rows.group_by(tag).order_by(count.desc(), tag), args, TagCount)

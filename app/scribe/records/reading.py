"""Fetching one record, and presenting it to its caller."""

import json
from functools import lru_cache
from typing import Any

from sqlalchemy import ColumnElement, Label, Select, bindparam, select
from sqlalchemy.orm import aliased
from sqlmodel import col

from scribe.accounts.models import User
from scribe.core.call import Call
from scribe.core.database import Rows, as_objects
from scribe.core.errors import Forbidden, NotFound
from scribe.records.access import ROLES, Role, if_in_sight, reachable, role_of, visible
from scribe.records.kinds import Entry, Kind, kind_of
from scribe.records.models import Detail, Filing, Record
from scribe.records.schemas import AnyRecord, FullRecord, RecordRead

_TOOL_BODY_CHARACTERS = 30_000
_project = aliased(Record)


def require(call: Call, record_id: int, role: Role = "viewer", *, kind: str = "", lock: bool = False) -> Record:
    """The live record, if the caller holds `role` on it. `lock` makes other writers wait for this transaction."""
    found = call.db.execute(_lookup(call.user.id, lock), {"id": record_id}).first()
    name = kind.replace("_", " ") or "record"
    if found is None:
        raise NotFound(f"There is no {name} with id {record_id}. Search for it, or list them.")
    record, held = found
    if kind and record.kind != kind:
        raise NotFound(f"Record {record_id} is a {record.kind}, not a {name}. get_record opens any kind.")
    if record.deleted_at:
        raise NotFound(f"The {name} {record_id} is in the trash. Restore it first.", code="trashed")
    if ROLES.index(held) < ROLES.index(role):
        raise Forbidden(f"This needs the {role} role on {name} {record_id}, and yours is {held}. Ask its owner.")
    return record  # type: ignore[no-any-return]


def fetch[DetailT: Detail](
    call: Call, kind: Kind[DetailT, Any], record_id: int, role: Role = "viewer"
) -> Entry[DetailT]:
    """Any role above viewer means a change is coming, so the record is locked."""
    return kind.load(call.db, require(call, record_id, role, kind=kind.name, lock=role != "viewer"))


def read[SchemaT: FullRecord](call: Call, kind: Kind[Any, SchemaT], args: RecordRead) -> SchemaT:
    return present(call, kind, fetch(call, kind, args.id), args.offset)


def present[DetailT: Detail, SchemaT: FullRecord](
    call: Call, kind: Kind[DetailT, SchemaT], entry: Entry[DetailT], offset: int = 0
) -> SchemaT:
    record = entry.record
    body = record.body[offset:]
    if call.channel == "mcp":
        body = _tool_range(body)
    end = offset + len(body)
    call.db.flush()
    marked = call.db.connection().execute(_marks_lookup(call.user.id, kind), {"id": record.id}).mappings().one()
    fields = entry.detail.model_dump() | record.model_dump() | dict(marked) | kind.related(call, entry)
    return kind.schema.model_validate(fields | {"body": body, "next_offset": end if end < len(record.body) else None})


def present_any(call: Call, record: Record, offset: int = 0) -> AnyRecord:
    kind = kind_of(record)
    return AnyRecord.model_validate(present(call, kind, kind.load(call.db, record), offset).model_dump(mode="json"))


def if_visible(call: Call, record_id: int | None) -> int | None:
    """For presenting a reference: one to a record that the caller cannot open is left out."""
    found = select(col(Record.id)).where(col(Record.id) == record_id, visible(call.user.id))
    return record_id and call.db.scalar(found)


@lru_cache(maxsize=256)
def marks(user_id: int, kind: Kind[Any, Any] | None = None) -> tuple[Label[Any], ...]:
    """Columns that place a record for this user: its project if they can see that, and other people's names."""

    def name_of(person: Any) -> Any:
        return select(col(User.name)).where(col(User.id) == person, person != user_id).scalar_subquery()

    def of_project(column: Any) -> Any:
        seen = reachable(user_id, "viewer", _project)
        return select(column).where(col(_project.id) == Record.project_id, seen).correlate(Record).scalar_subquery()

    return (
        of_project(_project.id).label("project_id"),
        of_project(_project.title).label("project"),
        name_of(Record.owner_id).label("owner"),
        name_of(Record.editor_id).label("edited_by"),
        if_in_sight(user_id, Record.superseded_by).label("superseded_by"),
        _systems(user_id).label("systems"),
        *(kind.marks(user_id) if kind else ()),
    )


def _systems(user_id: int) -> ColumnElement[Any]:
    system = aliased(Record)
    filed = select(col(system.id), col(system.title)).join(Filing, col(Filing.system_id) == system.id)
    filed = filed.where(col(Filing.record_id) == Record.id, visible(user_id, "viewer", system))
    return as_objects(filed.order_by(col(system.title)).correlate(Record))


@lru_cache(maxsize=256)
def _marks_lookup(user_id: int, kind: Kind[Any, Any]) -> Rows:
    rows = select(*marks(user_id, kind), role_of(user_id).label("role")).select_from(Record)
    if kind.has_table:
        rows = rows.join(kind.detail, col(kind.detail.id) == Record.id)
    return rows.where(col(Record.id) == bindparam("id"))


@lru_cache(maxsize=256)
def _lookup(user_id: int, lock: bool) -> Select[Record, Any]:
    found = select(Record, role_of(user_id)).where(col(Record.id) == bindparam("id"), reachable(user_id))
    # FOR NO KEY UPDATE: rows that only refer to this record need not wait.
    return found.with_for_update(key_share=True, of=Record).execution_options(populate_existing=True) if lock else found


def _tool_range(body: str) -> str:
    body = body[:_TOOL_BODY_CHARACTERS]
    while (escaped := len(json.dumps(body, ensure_ascii=False)) - 2) > _TOOL_BODY_CHARACTERS:
        body = body[: len(body) * _TOOL_BODY_CHARACTERS // escaped]
    return body

"""Creating and changing records of any kind."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from pydantic import TypeAdapter
from sqlmodel import SQLModel, delete

from scribe.core.call import Call
from scribe.core.errors import Conflict, Invalid
from scribe.core.events import announce
from scribe.core.schemas import MAX_TEXT_BYTES
from scribe.core.tables import now
from scribe.index import chunks
from scribe.records import duplicates, filing
from scribe.records.access import PROJECT
from scribe.records.events import RecordChanged, RecordCreated
from scribe.records.kinds import Entry, Kind, kind_of
from scribe.records.models import Detail, Record, Share, Version
from scribe.records.reading import fetch, present, require
from scribe.records.schemas import FullRecord, RecordCreate, RecordEdit, RecordUpdate

_SHARED_FIELDS = {"title", "body", "tags"}


def create[SchemaT: FullRecord](call: Call, kind: Kind[Any, SchemaT], args: RecordCreate) -> SchemaT:
    """The create operation of every kind. A duplicate is refused, so the transaction must not go on after that."""
    values = args.model_dump()
    if "project_id" not in args.model_fields_set:
        values["project_id"] = call.project_id
    entry = _store(call, kind, values)
    lookalikes = {} if args.force else dict(duplicates.screen(call, kind, entry))
    _publish(call, kind, entry)
    return present(call, kind, entry).model_copy(update=lookalikes)


def add[DetailT: Detail](call: Call, kind: Kind[DetailT, Any], values: dict[str, Any]) -> Entry[DetailT]:
    """Store and index a record from validated values, with no duplicate check."""
    entry = _store(call, kind, values)
    _publish(call, kind, entry)
    return entry


def _store[DetailT: Detail](call: Call, kind: Kind[DetailT, Any], values: dict[str, Any]) -> Entry[DetailT]:
    record = Record(
        kind=kind.name, owner_id=call.user.id, **{name: values[name] for name in _SHARED_FIELDS & values.keys()}
    )
    if kind.name != PROJECT and (project_id := values.get("project_id")):
        record.project_id = require(call, project_id, "editor", kind=PROJECT).id
    _sign(call, record)
    record.created_at = values.get("created_at") or record.updated_at
    call.db.add(record)
    call.db.flush()
    entry = Entry(record, kind.detail(id=record.id, **{name: values[name] for name in kind.fields & values.keys()}))
    _require_relations(call, kind, values)
    if kind.has_table:
        call.db.add(entry.detail)
    kind.assign(call, entry, values)
    kind.check(call, entry)
    if values.get("system_ids"):
        filing.file_under(call, record, values["system_ids"])
    return entry


def _publish[DetailT: Detail](call: Call, kind: Kind[DetailT, Any], entry: Entry[DetailT]) -> None:
    chunks.add(call.db, entry.record.id, kind.passages(call.db, entry))
    announce(call, RecordCreated(entry))


def update[SchemaT: FullRecord](call: Call, kind: Kind[Any, SchemaT], args: RecordUpdate) -> SchemaT:
    """The update operation of every kind."""
    entry = fetch(call, kind, args.id, "editor")
    record, values = entry.record, args.given()
    if args.version not in (None, record.version):
        raise Conflict(
            f"Nothing was changed: {kind.name} {record.id} is at version {record.version}, not {args.version}. "
            "Apply your change to `current`, and send it with that version.",
            code="stale_version",
            current=present(call, kind, entry),
        )
    if call.channel == "mcp" and args.version is None and record.body and "body" in values:
        raise Invalid("version: is needed to replace a body. Read the record first, or add to it with edit_record.")
    change(call, kind, entry, values)
    return present(call, kind, entry)


def change[DetailT: Detail](
    call: Call, kind: Kind[DetailT, Any], entry: Entry[DetailT], values: dict[str, Any]
) -> None:
    """Set the named fields of a record that was fetched for editing."""
    with revising(call, kind, entry):
        if values.get("project_id", entry.record.project_id) != entry.record.project_id:
            _move(call, entry.record, values["project_id"])
        _require_relations(call, kind, {name: values[name] for name in values if _differs(entry.detail, name, values)})
        for name, value in values.items():
            if name in _SHARED_FIELDS or name in kind.fields:
                _set(entry.record if name in _SHARED_FIELDS else entry.detail, name, value)
        kind.assign(call, entry, values)


@contextmanager
def revising[DetailT: Detail](call: Call, kind: Kind[DetailT, Any], entry: Entry[DetailT]) -> Iterator[None]:
    """Whatever the block changes in a locked record becomes its next version, if it changes anything."""
    record = entry.record
    content, relations = kind.content(call.db, entry), _relations(call, kind, entry)
    replaced = Version(
        record_id=record.id,
        content=content,
        created_at=record.updated_at,
        **record.model_dump(include={"version", "editor_id", "editor_channel", "editor_session"}),
    )
    yield
    kind.check(call, entry)
    if (kind.content(call.db, entry), _relations(call, kind, entry)) != (content, relations):
        call.db.add(replaced)
        record.version += 1
        _sign(call, record)
        chunks.replace(call.db, record.id, kind.passages(call.db, entry))
        announce(call, RecordChanged(entry, content | relations))


def edit(call: Call, args: RecordEdit) -> Record:
    record = require(call, args.id, "editor", lock=True)
    if args.append:
        gap = "\n" * (2 - record.body[-2:].count("\n")) if record.body.endswith("\n") else "\n\n"
        body = f"{record.body}{gap if record.body else ''}{args.append}"
    else:
        body = _replace_once(record.body, args.find or "", args.replace or "")
    if len(body.encode()) > MAX_TEXT_BYTES:
        raise Invalid("body: would be over the limit of 1 MB; continue in a new record.")
    kind = kind_of(record)
    change(call, kind, kind.load(call.db, record), {"body": body})
    return record


def _replace_once(body: str, find: str, replacement: str) -> str:
    at = body.find(find)
    if at < 0:
        raise Invalid("find: does not occur in the body. Read the record, and copy the text exactly.")
    if body.find(find, at + 1) >= 0:
        raise Invalid("find: occurs more than once in the body. Include enough of its surroundings to be unique.")
    return body.replace(find, replacement, 1)


def _sign(call: Call, record: Record) -> None:
    record.updated_at, record.editor_id, record.editor_channel = now(), call.user.id, call.channel
    record.editor_session = call.agent.session_id if call.agent else None


def _relations[DetailT: Detail](call: Call, kind: Kind[DetailT, Any], entry: Entry[DetailT]) -> dict[str, Any]:
    return entry.record.model_dump(include={"project_id", "superseded_by"}) | kind.references(call.db, entry)


def _differs(row: SQLModel, name: str, values: dict[str, Any]) -> bool:
    return bool(getattr(row, name, None) != values[name])


def _require_relations(call: Call, kind: Kind[Any, Any], values: dict[str, Any]) -> None:
    """A record may only be pointed at records that its editor can see."""
    for name in kind.record_relations & values.keys():
        if values[name] is not None:
            require(call, values[name])


def _set(row: SQLModel, name: str, value: Any) -> None:
    field = type(row).model_fields[name]
    if value is None:
        value = field.get_default(call_default_factory=True)
        if field.is_required() or value:
            raise Invalid(f"{name}: cannot be cleared. Give a value, or leave it out.")
    elif isinstance(value, str) and not isinstance(getattr(row, name), str):
        value = TypeAdapter(field.rebuild_annotation()).validate_python(value)  # a date, from a version's JSON
    setattr(row, name, value)


def _move(call: Call, record: Record, project_id: int | None) -> None:
    """Moving changes who can see a record, so it takes rights on both sides."""
    if record.kind == PROJECT:
        raise Invalid("project_id: a project cannot be inside another.")
    if not kind_of(record).is_movable:
        raise Invalid(f"project_id: a {record.kind} stays in its project. Create one in the other project.")
    if record.project_id and record.owner_id == call.user.id:
        require(call, record.project_id, "editor")
    else:
        require(call, record.id, "admin" if record.project_id else "owner")
    if project_id:
        require(call, project_id, "editor", kind=PROJECT)
    else:
        record.owner_id = call.user.id  # or it would vanish from the sight of whoever moved it
        if call.db.exec(delete(Share).filter_by(record_id=record.id)).rowcount:  # others may have granted them
            call.notices.append("Its shares ended when it left the project. Share it again if they should go on.")
    record.project_id = project_id
    filing.drop_foreign(call.db, record)

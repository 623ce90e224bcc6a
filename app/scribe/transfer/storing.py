"""The first pass: a draft becomes a record, or updates the one that it became before."""

from typing import Any

from sqlmodel import col, select

from scribe.core.call import Call
from scribe.core.schemas import MAX_ID
from scribe.core.tables import now
from scribe.core.validation import validate
from scribe.records import reading, writing
from scribe.records.access import visible
from scribe.records.kinds import Kind, kind_named, kind_of
from scribe.records.models import Record
from scribe.transfer import creations, origins, tying
from scribe.transfer.context import Context
from scribe.transfer.drafts import Draft
from scribe.transfer.models import Origin
from scribe.transfer.schemas import Item, Outcome

_CUES = ("commands", "writes", "moments", "examples")
_STANDS_FOR_NEW = MAX_ID
"""In a dry run, the id of whatever would have been created."""


def store(call: Call, context: Context, draft: Draft) -> tuple[Item, bool]:
    """What became of it, and whether the second pass has work to do on it."""
    if original := _original(call, context, draft):
        context.remember(draft, original.id)
        return _bring_home(call, context, draft, original), False
    identity, digest = context.identity(draft), draft.digest()
    found = origins.earlier(call, context.target_project(draft), identity, digest)
    if not found:
        return _create(call, context, draft), tying.has_ties(draft)
    origin, record = found
    if record.deleted_at:
        return _item(draft, "skipped", record, "Its record is in the trash."), False
    context.remember(draft, record.id)
    if not context.args.dry_run:
        origin.identity, origin.label = identity, draft.label
    if origin.digest == digest:
        return _item(draft, "unchanged", record), not origin.is_tied
    if reading.require(call, record.id, "editor", lock=not context.args.dry_run).version != origin.version:
        return _item(draft, "skipped", record, "It has changed, but so has its record, which is left as it is."), False
    return _update(call, context, draft, origin, record), True


def _original(call: Call, context: Context, draft: Draft) -> Record | None:
    if not draft.exported_id:
        return None
    same = (col(Record.id) == draft.exported_id, col(Record.created_at) == draft.created_at, visible(call.user.id))
    record = call.db.exec(select(Record).where(*same)).first()
    is_in_place = record and record.project_id == context.target_project(draft)
    is_own = record and record.owner_id == call.user.id
    return record if (is_own if draft.id_prefix else is_in_place) else None


def _bring_home(call: Call, context: Context, draft: Draft, record: Record) -> Item:
    """An export that returns to its own account. Its ids are right as they are."""
    if not draft.id_prefix:
        return _item(draft, "skipped", record, "Scribe wrote it from a record that is still here.")
    kind = kind_of(record)
    entry = kind.load(call.db, record)
    content = kind.content(call.db, entry)
    values = {name: value for name, value in _values(draft.fields, kind).items() if name in content}
    if values.items() <= _values(content, kind).items():
        return _item(draft, "unchanged", record)
    if record.updated_at != draft.updated_at:
        return _item(draft, "skipped", record, "Its record has changed since the export, and is left as it is.")
    if not context.args.dry_run:
        writing.change(call, kind, reading.fetch(call, kind, record.id, "editor"), values)
    return _item(draft, "updated", record)


def _create(call: Call, context: Context, draft: Draft) -> Item:
    kind = kind_named(draft.kind, "kind")
    values = _values(draft.fields, kind) | tying.renumbered_fields(call, context, draft)
    if context.args.dry_run:
        context.remember(draft, _STANDS_FOR_NEW)
        return _written(draft, "created", None, values)
    created_at = draft.created_at or min(filter(None, [draft.updated_at, draft.saved_at, now()]))
    place = {field: context.id_of(call, draft, name) for field, name in draft.containers().items()}
    place["project_id"] = place.get("project_id") or context.target_project(draft)
    record = writing.add(call, kind, values | place | {"created_at": created_at}).record
    record.updated_at = min(draft.updated_at or draft.created_at or draft.saved_at or record.updated_at, now())
    origin = Origin(record_id=record.id, user_id=call.user.id, identity=context.identity(draft))
    origin.project_id = context.target_project(draft)
    _note(call, context, draft, origin, record)
    origin.is_tied = not tying.has_ties(draft)
    call.db.add(origin)
    call.db.flush()
    context.remember(draft, record.id)
    return _written(draft, "created", record, values)


def _update(call: Call, context: Context, draft: Draft, origin: Origin, record: Record) -> Item:
    kind = kind_of(record)
    values = _values(draft.fields, kind) | tying.renumbered_fields(call, context, draft)
    if not context.args.dry_run:
        writing.change(call, kind, kind.load(call.db, record), values)
        _note(call, context, draft, origin, record)
        origin.is_tied = False
    return _written(draft, "updated", record, values)


def _values(fields: dict[str, Any], kind: Kind[Any, Any]) -> dict[str, Any]:
    """Checked as the kind's create operation would check them. A section that was a note stays one."""
    names = {"title", "body", "tags", *creations.own_fields(kind)}
    creation = creations.creation_of(kind)
    given = {name: value for name, value in fields.items() if name in names and value is not None}
    if "project_id" in creation.model_fields and creation.model_fields["project_id"].is_required():
        given["project_id"] = _STANDS_FOR_NEW
    values = validate(creation, given).model_dump(include=names - tying.SET_LAST)
    return {name: value for name, value in values.items() if value is not None or name not in kind.unversioned}


def _note(call: Call, context: Context, draft: Draft, origin: Origin, record: Record) -> None:
    origin.format, origin.label, origin.digest = draft.format, draft.label, draft.digest()
    origin.version, origin.properties = record.version, draft.properties
    origin.link_names = list(dict.fromkeys(name[:500] for name in draft.link_names if name != record.title.lower()))
    if origin.link_names:
        origins.pin_links_waiting_for(call, record, origin.link_names)
    if not tying.has_numbered_logs(draft):
        tying.add_logs(call, context, draft, record)


def _written(draft: Draft, outcome: Outcome, record: Record | None, values: dict[str, Any]) -> Item:
    item = Item(source=draft.label, outcome=outcome, id=record.id if record else None, title=values["title"])
    item.kind = record.kind if record else draft.kind
    item.needs_cue = item.kind == "rule" and not any(values[name] for name in _CUES)
    return item


def _item(draft: Draft, outcome: Outcome, record: Record, reason: str = "") -> Item:
    return Item(source=draft.label, outcome=outcome, id=record.id, kind=record.kind, title=record.title, reason=reason)

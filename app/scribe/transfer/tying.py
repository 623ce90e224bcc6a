"""The second pass: once every record has its id, each is tied to those that it names."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from sqlmodel import col, select, update

from scribe.core.call import Call
from scribe.core.errors import ScribeError
from scribe.core.validation import validate
from scribe.index import chunks
from scribe.records import filing, links, reading, succession, writing
from scribe.records.access import PROJECT
from scribe.records.kinds import kind_of
from scribe.records.models import Link, Record
from scribe.records.schemas import Succession
from scribe.rules.rulebooks import topic_named
from scribe.tasks.models import TaskLog
from scribe.transfer import creations
from scribe.transfer.adoption import adopt
from scribe.transfer.context import Context
from scribe.transfer.drafts import Draft
from scribe.transfer.link_text import linked_ids
from scribe.transfer.models import Origin

SET_LAST = {"repos", "platforms"}
"""Fields whose refusal must not cost the record: a repository may be bound elsewhere, or a platform unknown."""


def has_ties(draft: Draft) -> bool:
    is_numbered = _numbered_fields(draft) or has_numbered_logs(draft)
    is_placed = draft.shelf or draft.adoption or SET_LAST & draft.fields.keys()
    return bool(any(draft.references.values()) or draft.related or draft.pins or is_numbered or is_placed)


def has_numbered_logs(draft: Draft) -> bool:
    return bool(draft.id_prefix) and any(linked_ids(log.content) for log in draft.logs)


def renumbered_fields(call: Call, context: Context, draft: Draft) -> dict[str, str]:
    return {name: context.renumbered(call, draft, draft.fields[name]) for name in _numbered_fields(draft)}


def add_logs(call: Call, context: Context, draft: Draft, record: Record) -> None:
    """Those that the task lacks. They keep their times."""
    if not draft.logs or record.kind != "task":
        return
    present = call.db.exec(select(TaskLog).where(TaskLog.task_id == record.id)).all()
    known = {log.created_at if draft.id_prefix else log.content for log in present}
    call.db.add_all(
        TaskLog(
            task_id=record.id,
            content=context.renumbered(call, draft, log.content),
            author_id=call.user.id,
            created_at=log.created_at,
        )
        for log in draft.logs
        if not known & {log.created_at, log.content}
    )
    kind = kind_of(record)
    chunks.replace(call.db, record.id, kind.passages(call.db, kind.load(call.db, record)))


def tie(call: Call, context: Context, draft: Draft, record_id: int) -> Iterator[str]:
    """Yields a remark for each tie that cannot be made."""
    record, origin = reading.require(call, record_id, "editor", lock=True), call.db.get_one(Origin, record_id)
    id_of = partial(context.id_of, call, draft)
    missing = [name for value in draft.references.values() for name in _names(value) if not id_of(name)]
    if missing:
        yield f"It refers to {', '.join(name.rpartition('#')[2] for name in missing)}, which the import does not hold."
    if has_numbered_logs(draft):
        add_logs(call, context, draft, record)
    if record.version == origin.version:
        updated_at = record.updated_at
        yield from _set_fields(call, context, draft, record)
        record.updated_at, origin.version = updated_at, record.version
    if draft.adoption and record.kind == PROJECT:
        yield from adopt(call, record.id, draft.adoption, partial(context.new_id, call, draft))
    for written, name in draft.pins.items():
        if target_id := id_of(name):
            pinned = update(Link).where(col(Link.source_id) == record.id, col(Link.written) == written)
            call.db.exec(pinned.values(target_id=target_id))
    for target_id in {id_of(name) or record.id for name in draft.related} - {record.id}:
        links.relate(call, record.id, target_id)
    origin.is_tied = not missing


def _set_fields(call: Call, context: Context, draft: Draft, record: Record) -> Iterator[str]:
    kind = kind_of(record)
    values: dict[str, Any] = renumbered_fields(call, context, draft)
    for field, names in draft.references.items():
        ids = list(dict.fromkeys(filter(None, (context.id_of(call, draft, name) for name in _names(names)))))
        values[field] = ids if creations.is_list_of_ids(field) else next(iter(ids), None)
    if draft.shelf:
        values["topic_id"] = topic_named(call, draft.shelf.rulebook, draft.shelf.topic).id
    if last := SET_LAST & draft.fields.keys():
        given = {name: draft.fields[name] for name in ("title", *last)}
        values |= validate(creations.creation_of(kind), given).model_dump(include=last)
    if values and _refusal(call, partial(_assign, call, record, values)):
        yield from _one_by_one(call, record, values)
    if draft.order_index is not None and "order_index" in kind.fields:
        kind.load(call.db, record).detail.order_index = draft.order_index


def _one_by_one(call: Call, record: Record, values: dict[str, Any]) -> Iterator[str]:
    for field, value in values.items():
        kept: list[Any] = []
        for one in value if isinstance(value, list) else [value]:
            attempt = {field: [*kept, one] if isinstance(value, list) else one}
            if refusal := _refusal(call, partial(_assign, call, record, attempt)):
                yield f"One {field} was left out. {refusal}"
            else:
                kept.append(one)


def _assign(call: Call, record: Record, values: dict[str, Any]) -> None:
    kind = kind_of(record)
    writing.change(call, kind, kind.load(call.db, record), values)
    if "system_ids" in values:
        filing.file_under(call, record, values["system_ids"])
    if values.get("superseded_by", record.superseded_by) != record.superseded_by:
        succession.supersede(call, Succession(id=record.id, superseded_by=values["superseded_by"]))


def _refusal(call: Call, work: Callable[[], None]) -> str:
    try:
        with call.db.begin_nested():
            work()
    except ScribeError as error:
        return str(error)
    return ""


def _numbered_fields(draft: Draft) -> list[str]:
    """Of the fields that are Markdown, those with a `[[#123]]` from another store."""
    texts = {name: draft.fields.get(name) for name in ("body", "answer", "goal")} if draft.id_prefix else {}
    return [name for name, text in texts.items() if isinstance(text, str) and linked_ids(text)]


def _names(value: str | list[str] | None) -> list[str]:
    return [value] if isinstance(value, str) else value or []

"""Everything that a user owns, read in batches."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import IO, Any

from pydantic_core import to_jsonable_python
from sqlalchemy import and_, or_
from sqlmodel import col, select

from scribe.accounts.models import User
from scribe.core.call import Call
from scribe.records.access import PROJECT, reachable, visible, visible_ids
from scribe.records.filters import Condition
from scribe.records.kinds import Entry, Kind, kind_of
from scribe.records.models import Filing, Link, Record
from scribe.records.reading import present
from scribe.records.wikilinks import linked_id
from scribe.rules.models import Rulebook, Topic
from scribe.rules.schemas import Heading
from scribe.tasks.models import TaskLog
from scribe.transfer import creations
from scribe.transfer.adoption import adoption_of
from scribe.transfer.drafts import DraftLog, Shelf, signed
from scribe.transfer.models import Origin
from scribe.transfer.portable import FORMAT_VERSION, Portable

_BATCH = 100


def owned(call: Call) -> Condition:
    """What they wrote and can still open, and all that is in their projects."""
    me = call.user.id
    return and_(visible(me), or_(col(Record.owner_id) == me, reachable(me, "owner")))


def header(call: Call) -> dict[str, Any]:
    """The account is named so that its ids are never taken for another's, and gives nothing away."""
    user = call.db.get_one(User, call.user.id)
    account = hashlib.sha256(f"{user.id} {user.created_at.timestamp()}".encode()).hexdigest()[:16]
    return {"format": FORMAT_VERSION, "account": f"a{account}"}


def write_json(call: Call, file: IO[bytes]) -> None:
    file.write(f'{{"scribe": {json.dumps(header(call))}, "records": ['.encode())
    for number, record in enumerate(portable_records(call, owned(call))):
        file.write(f"{',' if number else ''}\n{json.dumps(record.plain(), ensure_ascii=False)}".encode())
    file.write(b"\n]}\n")


def portable_records(call: Call, which: Condition) -> Iterator[Portable]:
    in_sight = set(call.db.scalars(visible_ids(call.user.id)))
    shelves = _shelves(call)
    ids = call.db.exec(select(Record.id).where(which).order_by(col(Record.id))).all()
    for start in range(0, len(ids), _BATCH):
        batch = {entry.record.id: entry for entry in _entries(call, ids[start : start + _BATCH])}
        records = {key: _portable(call, entry) for key, entry in sorted(batch.items())}
        _add_rows(call, records)
        for key, record in records.items():
            record.shelf = shelves.get(getattr(batch[key].detail, "topic_id", 0))
            record.adoption = adoption_of(call, key) if record.kind == PROJECT else None
            yield _within(record, in_sight)


def _entries(call: Call, ids: Sequence[int]) -> Iterator[Entry[Any]]:
    by_kind: defaultdict[Kind[Any, Any], dict[int, Record]] = defaultdict(dict)
    for record in call.db.exec(select(Record).where(col(Record.id).in_(ids))):
        by_kind[kind_of(record)][record.id] = record
    for kind, records in by_kind.items():
        if kind.has_table:
            details = call.db.exec(select(kind.detail).where(col(kind.detail.id).in_(records))).all()
            yield from (Entry(records[detail.id], detail) for detail in details)
        else:
            yield from (kind.load(call.db, record) for record in records.values())


def _portable(call: Call, entry: Entry[Any]) -> Portable:
    record, kind = entry.record, kind_of(entry.record)
    names, references = creations.own_fields(kind), creations.reference_fields(kind)
    values = to_jsonable_python(entry.detail.model_dump()) | kind.content(call.db, entry)
    values |= kind.references(call.db, entry) | {"superseded_by": record.superseded_by, "system_ids": []}
    if not values.keys() >= {*names, *references}:
        values = present(call, kind, entry).model_dump(mode="json") | values
    ids = {name: sorted(values[name]) if creations.is_list_of_ids(name) else values[name] for name in references}
    return Portable.model_construct(
        **{name: getattr(record, name) for name in ("id", "kind", "project_id", "created_at", "updated_at")},
        fields={name: values[name] for name in ("title", "tags", *names, "body") if values.get(name) not in (None, [])},
        references=ids,
        order_index=values.get("order_index") if "order_index" not in names else None,
        related=[],
        pins={},
        logs=[],
    )


def _add_rows(call: Call, records: dict[int, Portable]) -> None:
    for link in call.db.exec(select(Link).where(col(Link.source_id).in_(records)).order_by(col(Link.id))):
        if link.target_id and not link.written:
            records[link.source_id].related.append(link.target_id)
        elif link.target_id and not linked_id(link.written):
            records[link.source_id].pins[link.written] = link.target_id
    for filed in call.db.exec(select(Filing).where(col(Filing.record_id).in_(records))):
        system_ids = records[filed.record_id].references["system_ids"]
        assert isinstance(system_ids, list)
        system_ids.append(filed.system_id)
    logs = select(TaskLog, User.name).outerjoin(User).where(col(TaskLog.task_id).in_(records))
    for log, author in call.db.exec(logs.order_by(col(TaskLog.id))):
        content = signed(log.content, None if log.author_id == call.user.id else author)
        records[log.task_id].logs.append(DraftLog.model_construct(content=content, created_at=log.created_at))
    for origin in call.db.exec(select(Origin).where(col(Origin.record_id).in_(records))):
        records[origin.record_id].properties, records[origin.record_id].link_names = (
            origin.properties,
            origin.link_names,
        )


def _within(record: Portable, in_sight: set[int]) -> Portable:
    """Without any trace of records that the user cannot open."""

    def seen(ids: Any) -> Any:
        return [one for one in ids if one in in_sight] if isinstance(ids, list) else ids if ids in in_sight else None

    record.project_id, record.related = seen(record.project_id), seen(record.related)
    record.references = {name: seen(ids) for name, ids in record.references.items() if seen(ids)}
    record.pins = {written: target for written, target in record.pins.items() if seen(target)}
    return record


def _shelves(call: Call) -> dict[int, Shelf]:
    rows = call.db.exec(select(Topic, Rulebook).join(Rulebook).where(Rulebook.owner_id == call.user.id))

    def heading(row: Topic | Rulebook) -> Heading:
        return Heading(title=row.title, description=row.description)

    return {topic.id: Shelf(rulebook=heading(book), topic=heading(topic)) for topic, book in rows}

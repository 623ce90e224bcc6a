"""Merging snippets into one, and taking a merge back when its source is restored."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import or_
from sqlmodel import col, select

from scribe.core.call import Call
from scribe.core.errors import Forbidden, Invalid, NotFound
from scribe.core.events import announce
from scribe.records import reading, trash, writing
from scribe.records.access import reachable
from scribe.records.kinds import Entry
from scribe.records.models import Record
from scribe.snippets.models import Merge, SnippetDetail
from scribe.snippets.schemas import Merged, Skipped, SnippetMerge
from scribe.snippets.service import SNIPPET

_GAINED = ("locations", "tags")


@dataclass(frozen=True)
class SnippetAbsorbed:
    survivor_id: int
    source_id: int


def merge(call: Call, args: SnippetMerge) -> Merged:
    survivor = reading.fetch(call, SNIPPET, args.id, "editor")
    merged, skipped = [], []
    with writing.revising(call, SNIPPET, survivor):
        for source_id in dict.fromkeys(args.source_ids):
            try:
                source = _take_source(call, survivor, source_id)
            except (Forbidden, Invalid, NotFound) as refusal:
                skipped.append(Skipped(id=source_id, reason=str(refusal)))
            else:
                _absorb(call, survivor, source)
                merged.append(source_id)
    return Merged(snippet=reading.present(call, SNIPPET, survivor), merged=merged, skipped=skipped)


def undo(call: Call, source_id: int) -> None:
    """Each snippet that absorbed the source loses what it had from that source alone."""
    from_source = or_(col(Merge.source_id) == source_id, col(Merge.via_id) == source_id)
    absorbers = col(Record.id).in_(select(Merge.survivor_id).where(from_source))
    editable = select(Record).where(absorbers, reachable(call.user.id, "editor"))
    for record in call.db.exec(editable.with_for_update(key_share=True, of=Record)).all():
        survivor, merges = SNIPPET.load(call.db, record), _merges_into(call, record.id)
        undone = [row for row in merges if source_id in (row.source_id, row.via_id)]
        kept = [row for row in merges if row not in undone]
        remaining = {
            name: _without(_held(survivor, name), _without(_owed(undone, name), _owed(kept, name))) for name in _GAINED
        }
        writing.change(call, SNIPPET, survivor, remaining)
        for row in undone:
            call.db.delete(row)


def _take_source(call: Call, survivor: Entry[SnippetDetail], source_id: int) -> Entry[SnippetDetail]:
    if source_id == survivor.record.id:
        raise Invalid("A snippet cannot absorb itself.")
    source = reading.fetch(call, SNIPPET, source_id)
    if source.record.owner_id != call.user.id:
        raise Forbidden("It has another owner.")
    trash.discard(call, source_id)
    return source


def _absorb(call: Call, survivor: Entry[SnippetDetail], source: Entry[SnippetDetail]) -> None:
    earlier, inherited = _merges_into(call, survivor.record.id), _merges_into(call, source.record.id)
    own = {name: _without(_held(survivor, name), _owed(earlier, name)) for name in _GAINED}
    brought = {name: _without(_held(source, name), own[name]) for name in _GAINED}
    for row in inherited:
        owed: dict[str, Any] = {name: _without(getattr(row, name), own[name]) for name in _GAINED}
        history = row.model_dump(include={"source_id", "title", "merged_at"})
        call.db.add(Merge(survivor_id=survivor.record.id, via_id=source.record.id, **history, **owed))
    owed = {name: _without(brought[name], _owed(inherited, name)) for name in _GAINED}
    call.db.add(Merge(survivor_id=survivor.record.id, source_id=source.record.id, title=source.record.title, **owed))
    locations, tags = survivor.detail.locations, survivor.record.tags
    survivor.detail.locations = locations + _without(brought["locations"], locations)
    survivor.record.tags = tags + _without(brought["tags"], tags)
    announce(call, SnippetAbsorbed(survivor.record.id, source.record.id))


def _merges_into(call: Call, survivor_id: int) -> Sequence[Merge]:
    return call.db.exec(select(Merge).where(Merge.survivor_id == survivor_id).order_by(col(Merge.id))).all()


def _held(entry: Entry[SnippetDetail], name: str) -> list[Any]:
    return entry.record.tags if name == "tags" else entry.detail.locations


def _owed(merges: Iterable[Merge], name: str) -> list[Any]:
    return [item for row in merges for item in getattr(row, name)]


def _without(items: list[Any], unwanted: list[Any]) -> list[Any]:
    def folded(item: Any) -> Any:
        return item.lower() if isinstance(item, str) else item  # tags are the same in any case

    dropped = list(map(folded, unwanted))
    return [item for item in items if folded(item) not in dropped]

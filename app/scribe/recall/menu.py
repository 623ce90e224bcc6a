"""Turning offers into a menu that fits its budget."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from scribe.core.call import Call
from scribe.recall.offers import Block, Offer
from scribe.recall.seen import Seen
from scribe.recall.wording import record_line, shorten
from scribe.records.kinds import Entry, kind_named, kind_of
from scribe.records.models import Record
from scribe.records.schemas import Summary
from scribe.records.search import summarise

HEADING = "Scribe holds these records, which may bear on this (get_record opens one):"

_LONGEST_BRIEF = 400
_MOST_LINES = 12


@dataclass(frozen=True)
class Menu:
    """Text for Claude, and the records and blocks in it."""

    text: str = ""
    shown: list[tuple[Summary, Offer]] = field(default_factory=list)
    blocks: list[Block] = field(default_factory=list)


def compose_menu(
    call: Call,
    found: Sequence[Offer | Block],
    seen: Seen,
    budget: int,
    heading: str = HEADING,
    longest_brief: int = _LONGEST_BRIEF,
) -> Menu:
    """Every title comes before any text, and a text is given whole or not at all."""
    summaries = summarise(call, [item.record_id for item in found if isinstance(item, Offer)])
    room, shown, blocks = budget, [], list[Block]()
    lines: dict[int, str] = {}
    texts: list[Block | Entry[Any]] = []
    for item in found:
        if isinstance(item, Block):
            texts.append(item)
        elif (record := summaries.pop(item.record_id, None)) and len(lines) < _MOST_LINES:
            if seen.has_record(record, item):
                continue
            entry = _entry(call, record)
            line = record_line(kind_of(entry.record).label(entry) if entry else record.kind, record)
            if (cost := len(line) + 1 + (0 if lines else len(heading))) <= room:
                room -= cost
                lines[record.id] = line
                shown.append((record, item))
                texts += [entry] if entry else []
    for text in texts:
        if isinstance(text, Block):
            cost = 0 if text.has_own_budget else len(text.text) + 1
            if cost <= room and not seen.has_block(text) and text.key not in {sent.key for sent in blocks}:
                room -= cost
                blocks.append(text)
        elif (brief := _brief(call, text, longest_brief)) and len(brief) + 2 <= room:
            room -= len(brief) + 2
            lines[text.record.id] += f": {brief}"
    listed = [heading, *lines.values()] if lines else []
    return Menu("\n".join([*listed, *(block.text for block in blocks)]), shown, blocks)


def _entry(call: Call, record: Summary) -> Entry[Any] | None:
    """A kind with no fields of its own has nothing to add to its title, so its body, which may be long, is not read."""
    kind = kind_named(record.kind, "kind")
    return kind.load(call.db, call.db.get_one(Record, record.id)) if kind.has_table else None


def _brief(call: Call, entry: Entry[Any], longest: int) -> str:
    brief = shorten(kind_of(entry.record).brief(call.db, entry), longest)
    return "" if brief.endswith("…") else brief

"""Turning offers into a menu that fits its budget."""

from dataclasses import dataclass, field

from scribe.core.call import Call
from scribe.recall.offers import Offer
from scribe.recall.wording import record_line, shorten
from scribe.records.kinds import kind_of
from scribe.records.models import Record
from scribe.records.schemas import Summary
from scribe.records.search import summarise

HEADING = "Scribe holds these records, which may bear on this (get_record opens one):"

_LONGEST_BRIEF = 400
_MOST_LINES = 12
_REPEATED_WHEN_EDITED = {"rule"}


@dataclass(frozen=True)
class Menu:
    """Text for Claude, and the records that it names."""

    text: str = ""
    shown: list[tuple[Summary, Offer]] = field(default_factory=list)


def compose_menu(call: Call, offers: list[Offer], seen: dict[int, int], budget: int) -> Menu:
    """`seen` has the version of each record that the agent has in its context."""
    summaries = summarise(call, [offer.record_id for offer in offers])
    unseen = [
        (record, offer) for offer in offers if (record := summaries.get(offer.record_id)) and not _is_seen(record, seen)
    ]
    room, shown, lines, briefs = budget - len(HEADING), [], [], []
    for record, offer in unseen[:_MOST_LINES]:
        stored = call.db.get_one(Record, record.id)
        kind = kind_of(stored)
        entry = kind.load(call.db, stored)
        line = record_line(kind.label(entry), record)
        if len(line) < room:
            room -= len(line) + 1
            shown.append((record, offer))
            lines.append(line)
            briefs.append(shorten(kind.brief(call.db, entry), _LONGEST_BRIEF + 1))
    # Every title comes before any text, and a text is given whole or not at all.
    for position, brief in enumerate(briefs):
        if brief and len(brief) <= min(_LONGEST_BRIEF, room - 2) and not brief.endswith("…"):
            room -= len(brief) + 2
            lines[position] += f": {brief}"
    return Menu("\n".join([HEADING, *lines]), shown) if shown else Menu()


def _is_seen(record: Summary, seen: dict[int, int]) -> bool:
    return record.id in seen and (record.kind not in _REPEATED_WHEN_EDITED or seen[record.id] == record.version)

"""Fitting the sections of a primer into one budget."""

from dataclasses import dataclass, field

from scribe.recall.menu import Menu
from scribe.recall.offers import Offer
from scribe.records.schemas import Summary

_ROOM_FOR_LEFT_OUT = 320


@dataclass(frozen=True)
class Line:
    text: str
    record: Summary | None = None
    """Counts as seen once the line is sent."""


@dataclass(frozen=True)
class Section:
    lines: list[Line] = field(default_factory=list)
    """The most important first. A section without any is left out."""
    heading: str = ""
    total: int = 0
    """How many there are in all, if `lines` has only some."""
    rest: str = ""
    """What to call those that are left out, and the tool that has them: "ready tasks (list_tasks)"."""
    essential: int = 1
    """How many lines get room before later sections get any."""


def compose(sections: list[Section], budget: int) -> Menu:
    """Each section's essential lines go in first. Then they take turns, a line at a time."""
    room, taken = budget - _ROOM_FOR_LEFT_OUT, [0] * len(sections)
    turns = sorted(
        (max(position + 1 - section.essential, 0), index, position)
        for index, section in enumerate(sections)
        for position in range(len(section.lines))
    )
    for _, index, position in turns:
        section = sections[index]
        size = len(section.lines[position].text) + 1 + (0 if position else len(section.heading) + 1)
        if taken[index] == position and size <= room:
            room -= size
            taken[index] += 1
    texts, shown, left_out = [], [], []
    for section, count in zip(sections, taken, strict=True):
        lines = section.lines[:count]
        texts += [section.heading] * bool(lines and section.heading) + [line.text for line in lines]
        reason = f"in the primer: {section.heading.rstrip(':')}"
        shown += [(line.record, Offer(line.record.id, "primer", reason)) for line in lines if line.record]
        if section.rest and (missing := max(section.total, len(section.lines)) - count):
            left_out.append(f"{missing} more {section.rest}")
    if left_out:
        texts.append(f"Left out: {', '.join(left_out)}."[:_ROOM_FOR_LEFT_OUT])
    return Menu("\n".join(texts), list({record.id: (record, offer) for record, offer in shown}.values()))

"""Cutting a Markdown document at its headings."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from scribe.records.wikilinks import blocks

_DEEPEST_LEVEL, _LONGEST_HEADING = 3, 160


@dataclass(frozen=True)
class Section:
    headings: tuple[str, ...]
    """Its own, after those above it. None for the text before the first."""
    text: str


def sections(markdown: str) -> Iterator[Section]:
    """Every line is in one section's text, or among its headings."""
    lines = markdown.split("\n")
    trail: dict[int, str] = {}
    start = 0
    for level, heading, first, end in [*_headings(markdown), (0, "", len(lines), 0)]:
        text = "\n".join(lines[start:first]).strip("\n").rstrip()
        if text or level <= max(trail, default=-1):
            yield Section(tuple(trail.values()), text)
        trail = {above: name for above, name in trail.items() if above < level} | {level: heading}
        start = end


def _headings(markdown: str) -> Iterator[tuple[int, str, int, int]]:
    for opening, inline in pairwise(blocks(markdown)):
        if opening.type == "heading_open" and opening.level == 0 and opening.map:
            level = int(opening.tag[1])
            if level <= _DEEPEST_LEVEL and 0 < len(inline.content) <= _LONGEST_HEADING:
                yield level, " ".join(inline.content.split()), opening.map[0], opening.map[1]

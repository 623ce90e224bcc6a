"""The few words of a chunk that best show why it matched."""

import re
from collections.abc import Iterator

from scribe.index.query import Query
from scribe.index.terms import FILLER_TERMS, fold, spellings

_MOST_SOUGHT = 12
_MOST_PLACES = 5
_NOT_ASCII = re.compile(r"[^\0-\x7f]")
_MARKUP = re.compile(r"^(?:#+ |```\w*|[-:| ]{3,}$)", re.MULTILINE)


class Excerpts:
    """Looks for the query's stems as plain text, since analysing each chunk's words cost a sixth of a search."""

    def __init__(self, query: Query, length: int) -> None:
        weights, stems = query.keywords.weights, spellings(query.text)
        heaviest = sorted(weights.keys() - FILLER_TERMS, key=weights.__getitem__, reverse=True)[:_MOST_SOUGHT]
        # A stem may end in a letter that the word lacks: that of "query" is "queri".
        self._weights = {re.sub(r"(?<=...)[ei]$", "", stems[term]): weights[term] for term in heaviest}
        self._length = length

    def of(self, text: str) -> str:
        line, length = " ".join(_MARKUP.sub("", text).split()), self._length
        if len(line) <= length:
            return line
        folded = _NOT_ASCII.sub(_fold_in_place, line).lower()
        matches = [(at, stem) for stem in self._weights for at in _places(stem, folded, line)]

        def coverage(start: int) -> float:
            return sum(
                self._weights[stem] for stem in {s for at, s in matches if start <= at <= start + length - len(s)}
            )

        # A window opens a little ahead of a match, or at the top.
        start = max([0, *sorted(_word_start(line, at - length // 8, at) for at, _ in matches)], key=coverage)
        if start > len(line) - length:
            start = _word_start(line, len(line) - length, start)
        end = start + length
        if end < len(line) and (space := line.rfind(" ", end - 20, end + 1)) > 0:
            end = space
        return f"{'…' * (start > 0)}{line[start:end]}{'…' * (end < len(line))}"


def _fold_in_place(letter: re.Match[str]) -> str:
    """One letter for one, so that positions hold."""
    return folded if len(folded := fold(letter[0])) == 1 else letter[0]


def _places(stem: str, folded: str, line: str) -> Iterator[int]:
    """Where the stem begins a word, or a part of an identifier."""
    at = -1
    for _ in range(_MOST_PLACES):
        if (at := folded.find(stem, at + 1)) < 0:
            return
        if not (at and line[at - 1].isalpha() and line[at].islower()):
            yield at


def _word_start(line: str, earliest: int, latest: int) -> int:
    return line.find(" ", max(earliest, 0), latest) + 1 or latest

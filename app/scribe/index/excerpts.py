"""The few words of a chunk that best show why it matched."""

import re
from functools import lru_cache

from scribe.index.terms import count_terms

_WORD = re.compile(r"\S{1,40}")


def excerpt(text: str, weights: dict[int, float], length: int) -> str:
    line = " ".join(text.split())
    if len(line) <= length:
        return line
    matches = [(word, terms) for word in _WORD.finditer(line) if (terms := _terms_of(word[0]) & weights.keys())]

    def coverage(start: int) -> float:
        within = [terms for word, terms in matches if start <= word.start() and word.end() <= start + length]
        return sum(weights[term] for term in set().union(*within))

    # A window opens a little ahead of a matching word, or at the top.
    starts = [0, *(_word_start(line, word.start() - length // 8, word.start()) for word, _ in matches)]
    start = max(starts, key=coverage)
    end = start + length
    if end < len(line) and (space := line.rfind(" ", end - 20, end + 1)) > 0:
        end = space
    return f"{'…' * (start > 0)}{line[start:end]}{'…' * (end < len(line))}"


def _word_start(line: str, earliest: int, latest: int) -> int:
    return line.find(" ", max(earliest, 0), latest) + 1 or latest


@lru_cache(maxsize=20_000)
def _terms_of(word: str) -> frozenset[int]:
    return frozenset(count_terms(word))

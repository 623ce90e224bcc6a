"""Telling how alike two pieces of code are, whatever their variables are called, from 128 bytes of each."""

import zlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from scribe.syntax.definitions import Parsed, fragment_definitions
from scribe.syntax.languages import Language
from scribe.syntax.tokens import CLOSE, OPEN, text_tokens, tree_tokens

_HASHES, _BAND = 64, 3
_FEWEST_TOKENS = 12
_MOST_PER_BUCKET = 50
# Sketches are stored, so these must never change.
_FACTORS = np.array([zlib.crc32(b"factor %d" % n) | 1 for n in range(_HASHES)], np.uint32)[:, None]
_CALLS = {OPEN + kind for kind in ("arguments", "argument_list", "call_suffix")}
_KEYWORD_LIST = """
    and async await break case catch class continue def defer elif else except false False finally fn for func fun
    function if in is lambda match new nil None not null or raise range return self switch this throw true True try
    typeof undefined when while with yield
"""
_KEYWORDS = frozenset(_KEYWORD_LIST.split())


def sketch(tokens: Sequence[str], language: Language | None) -> bytes:
    """A MinHash of the code's runs of three tokens. Empty for code so short that any likeness is chance."""
    keeps_names = language is None or language.name == "css"
    words = [
        token for token in (tokens if keeps_names else _without_variables(tokens)) if token[:1] not in OPEN + CLOSE
    ]
    if len(words) < _FEWEST_TOKENS:
        return b""
    hashes = np.fromiter(map(zlib.crc32, map(str.encode, words)), np.uint32, len(words))
    runs = np.unique(hashes[:-2] * _FACTORS[0] + hashes[1:-1] * _FACTORS[1] + hashes[2:])
    return bytes(((runs * _FACTORS).min(axis=1) >> 4).astype("<u2").tobytes())


class Part(NamedTuple):
    name: str
    code: str
    sketch: bytes


@lru_cache(maxsize=4096)
def outline(code: str, language: Language | None) -> tuple[Part, ...]:
    """A part for each definition in the code, or a nameless one for all of it if it has none."""
    if language is None:
        return (Part("", code, sketch(text_tokens(code), None)),)
    parts = [
        Part(found.name, found.code, sketch(found.tokens, language)) for found in fragment_definitions(code, language)
    ]
    return tuple(parts) or (Part("", code, sketch(tree_tokens(Parsed(code, language).root), language)),)


def likeness(first: bytes, second: bytes) -> float:
    """The share of their token runs that they have in common, from 0 to 1."""
    if not (first and second):
        return 0
    return int(np.count_nonzero(np.frombuffer(first, "<u2") == np.frombuffer(second, "<u2"))) / _HASHES


class SketchIndex:
    """Finds look-alikes without comparing every pair. Below a likeness of 0.5 it misses more and more of them."""

    def __init__(self) -> None:
        self._buckets: defaultdict[tuple[int, bytes], list[tuple[int, bytes]]] = defaultdict(list)

    def add(self, key: int, sketch: bytes) -> None:
        for band in _bands(sketch):
            if len(bucket := self._buckets[band]) < _MOST_PER_BUCKET:
                bucket.append((key, sketch))

    def alike(self, sketch: bytes, at_least: float) -> dict[int, float]:
        """Keys with their likeness, the most alike first."""
        near = {entry for band in _bands(sketch) for entry in self._buckets.get(band, ())}
        found: dict[int, float] = {}
        for distance, key in sorted((-likeness(sketch, other), key) for key, other in near):
            if -distance >= at_least:
                found.setdefault(key, -distance)
        return found


def _bands(sketch: bytes) -> Iterator[tuple[int, bytes]]:
    width = 2 * _BAND
    return ((at, sketch[at : at + width]) for at in range(0, len(sketch) - width + 1, width))


def _without_variables(tokens: Sequence[str]) -> Iterator[str]:
    """The names of members and of what is called stay, since they say what the code does."""
    for before, token, after in zip(["", *tokens], tokens, [*tokens[1:], ""], strict=False):
        is_variable = token.isidentifier() and before != "." and after not in _CALLS and token not in _KEYWORDS
        yield "_" if is_variable else token

"""Text to the terms that keyword search matches."""

import re
import threading
import unicodedata
import zlib
from collections import Counter
from functools import lru_cache
from itertools import chain

import Stemmer

TERM_SPACE = 1_000_000_000
"""The most dimensions that a pgvector `sparsevec` can have. Terms are hashed into it, from 1."""

_CJK = "\u3040-\u30ff\u3400-\u4dbf\u4e00-\u9fff\uac00-\ud7af\uf900-\ufaff"
_WORD = rf"[^\W{_CJK}]+"
_TOKEN = re.compile(rf"[{_CJK}]+|{_WORD}(?:[.\-]{_WORD})*")
_IS_CJK = re.compile(f"[{_CJK}]")
_PART_BOUNDARY = re.compile(r"[_.\-]+|(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})")
_ACCENT = re.compile("[\u0300-\u036f]")
_UNACCENTED = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe", "\u0131": "i"})
_LONGEST_TOKEN = 128
_FILLER = """
    a about after again all also am an and any are as at be because been before being but by can could did do does
    doing don for from had has have having he her here him his how i if in into is it its just let ll me my no not now
    of on or our please re s she should so some such t than that the their them then there these they this those to
    too us ve very was we were what when where which while who why will with would you your
"""

_stemmer = Stemmer.Stemmer("english", 0)
_stemmer_lock = threading.Lock()


def count_terms(text: str) -> Counter[int]:
    """How often each term occurs. Case, accents and inflection are folded away."""
    return Counter(chain.from_iterable(map(_token_terms, _tokens(text))))


def spellings(text: str) -> dict[int, str]:
    """The stem that each of the text's terms stands for."""
    return {
        term: spelling
        for token in _tokens(text)
        for term, spelling in zip(_token_terms(token), _stems(token), strict=True)
    }


def stem(word: str) -> str:
    with _stemmer_lock:
        return str(_stemmer.stemWord(word))


@lru_cache(maxsize=4096)
def fold(word: str) -> str:
    return _ACCENT.sub("", unicodedata.normalize("NFD", word.casefold())).translate(_UNACCENTED)


def _tokens(text: str) -> list[str]:
    return _TOKEN.findall(unicodedata.normalize("NFKC", text))


def _token_terms(token: str) -> tuple[int, ...]:
    return _word_terms(token) if len(token) <= _LONGEST_TOKEN else _word_terms.__wrapped__(token)


@lru_cache(maxsize=20_000)
def _word_terms(token: str) -> tuple[int, ...]:
    return tuple(map(_hash, _stems(token)))


def _stems(token: str) -> list[str]:
    """An identifier gives its parts, and itself whole."""
    if _IS_CJK.match(token):
        # These scripts put no spaces between words, so every character and every pair is a term.
        return [token[at : at + size] for size in (1, 2) for at in range(len(token) - size + 1)]
    parts = [part for part in _PART_BOUNDARY.split(token[:_LONGEST_TOKEN]) if part]
    return [stem(fold(word)) for word in ([*parts, "".join(parts)] if len(parts) > 1 else parts)]


def _hash(term: str) -> int:
    return zlib.crc32(term.encode()) % (TERM_SPACE - 1) + 1


FILLER_TERMS = frozenset(count_terms(_FILLER))
"""English function words. A small store has too few records to show that they say little."""

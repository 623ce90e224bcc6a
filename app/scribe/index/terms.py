"""Text to the terms that keyword search matches."""

import re
import threading
import unicodedata
import zlib
from collections import Counter
from functools import lru_cache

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
    tokens = _TOKEN.findall(unicodedata.normalize("NFKC", text))
    return Counter(term for token in tokens for term in _token_terms(token))


def stem(word: str) -> str:
    with _stemmer_lock:
        return str(_stemmer.stemWord(word))


def _token_terms(token: str) -> tuple[int, ...]:
    if _IS_CJK.match(token):
        # These scripts put no spaces between words, so every character and every pair is a term.
        return tuple(_hash(token[at : at + size]) for size in (1, 2) for at in range(len(token) - size + 1))
    return _word_terms(token[:_LONGEST_TOKEN])


@lru_cache(maxsize=20_000)
def _word_terms(token: str) -> tuple[int, ...]:
    """An identifier gives its parts, and itself whole."""
    parts = [part for part in _PART_BOUNDARY.split(token) if part]
    words = [*parts, "".join(parts)] if len(parts) > 1 else parts
    folded = [_ACCENT.sub("", unicodedata.normalize("NFD", word.casefold())).translate(_UNACCENTED) for word in words]
    with _stemmer_lock:
        return tuple(map(_hash, _stemmer.stemWords(folded)))


def _hash(term: str) -> int:
    return zlib.crc32(term.encode()) % (TERM_SPACE - 1) + 1


FILLER_TERMS = frozenset(count_terms(_FILLER))
"""English function words. A small store has too few records to show that they say little."""

"""Whether two texts say the same.

Embeddings cannot tell: "Node 20 to 22" is nearer to "Node 22 to 24" than most true duplicates are to each other.
So the words decide. One text may add a few plain words to the other, but may not replace or reorder any.
"""

import re
import unicodedata
from collections import deque
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from scribe.index.terms import stem

_MOST_ADDED = 0.15
"""As a share of the longer text's characters."""
_LARGEST_SIZE_RATIO = 2

_TOKEN = re.compile(
    r"""(?<![\w-])--?\w[\w-]*   # a flag, or a negative number
    | \w+(?:[./:']\w+)*         # a word, number, path or identifier
    | !(?=[\w=(]) | (?<=[\w)][ ])[-*](?=[ ][\w(]) | (?<=\w)[*](?=\w)   # punctuation that is an operator here
    | (?<=\w)\#
    | [^\w\s.,;:!?'"()*`\#\-\u2010-\u2015\u201c\u201d]   # any other symbol""",
    re.VERBOSE,
)
_IN_NAME = re.compile(r"(?<=\w )[A-Z]|(?<=\w-)|\w+-\w")
_IS_CODE = re.compile(r"[={}]|\w[(\[]|;\s*$|^(?:\t| {4})|\) [+*/] | [+*/] \(")
_CODE_TOKEN = re.compile(r"\w+|[^\w\s`]")
_UNSAID = frozenset({"a", "an", "the", "is", "are", "be", "please", "_", "__"})
_TURNING = """
    no not non never none nor neither nothing nobody nowhere cannot without except unless only instead avoid stop
    dont doesnt didnt cant wont isnt arent shouldnt mustnt false rarely hardly undo revert
    nicht kein keine nie ohne ne pas jamais sans nunca sin não nem sem niet geen inte ikke не нет без
    zero one two three four five six seven eight nine ten eleven twelve twenty thirty hundred thousand million
    once twice half first second third fourth fifth last next previous today tomorrow yesterday
    january february march april may june july august september october november december
    monday tuesday wednesday thursday friday saturday sunday
"""
_TURNING_WORDS = frozenset(_TURNING.split())
_PLAIN = re.compile(r"[A-Za-z\u00c0-\u052f]{2,}")


class Word(NamedTuple):
    form: str
    is_particular: bool
    """A number, identifier, name, date, negation or symbol: one that changes what is meant."""


def words(text: str) -> Iterator[Word]:
    """Prose loses its articles, ordinary punctuation, case and inflection. In code, everything is particular."""
    for line in unicodedata.normalize("NFC", text).replace("\u2019", "'").splitlines():
        for position, span in enumerate([line] if _IS_CODE.search(line) else ["", *line.split("`")]):
            if position % 2:
                yield from _prose_words(span)
            else:
                yield from (Word(token, True) for token in _CODE_TOKEN.findall(span.casefold().rstrip(". ")))


def say_the_same(one: str, other: str) -> bool:
    shorter, longer = sorted((one, other), key=len)
    if len(longer) > _LARGEST_SIZE_RATIO * len(shorter) + 20:
        return False
    allowance = len(longer) * _MOST_ADDED
    shorter, longer = _differing_lines(shorter, longer)
    return _only_adds(longer, shorter, allowance) or _only_adds(shorter, longer, allowance)


def differ_in_particulars(one: str, other: str) -> bool:
    first, second = list(words(one)), list(words(other))
    particulars = {word.form for word in first + second if word.is_particular}
    return [form for form, _ in first if form in particulars] != [form for form, _ in second if form in particulars]


def _differing_lines(one: str, other: str) -> tuple[str, str]:
    """Without the lines that both begin and end with, which keeps long texts quick."""
    first, second = deque(one.splitlines()), deque(other.splitlines())
    for end in (0, -1):
        while first and second and first[end] == second[end]:
            del first[end], second[end]
    return "\n".join(first), "\n".join(second)


def _prose_words(text: str) -> Iterator[Word]:
    for match in _TOKEN.finditer(text):
        if match[0].lower() not in _UNSAID:
            word = _word(match[0])
            yield Word(word.form, True) if _IN_NAME.match(text, match.start()) else word


def _only_adds(text: str, base: str, allowance: float) -> bool:
    wanted = words(base)
    awaited = next(wanted, None)
    for word in words(text):
        if awaited and word.form == awaited.form:
            awaited = next(wanted, None)
        elif word.is_particular or (allowance := allowance - len(word.form) - 1) < 0:
            return False
    return awaited is None


@lru_cache(maxsize=20_000)
def _word(token: str) -> Word:
    folded = token.casefold()
    if folded in _TURNING_WORDS or not _PLAIN.fullmatch(token):
        return Word(folded, True)
    return Word(stem(folded), not token[1:].islower())

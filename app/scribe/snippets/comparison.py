"""Holding a snippet against the file that it came from."""

import re
import textwrap
from dataclasses import dataclass
from difflib import SequenceMatcher

from scribe.snippets.schemas import Drift
from scribe.syntax.definitions import Definition, Parsed, fragment_definitions
from scribe.syntax.languages import Language
from scribe.syntax.sketches import likeness, sketch

_SHARE_STILL_THERE = 0.4


@dataclass(frozen=True)
class Verdict:
    drift: Drift
    reason: str = ""
    source_code: str = ""
    """When diverged, the snippet as the source would have it."""


def compare(code: str, symbol: str, text: str, language: Language | None) -> Verdict:
    """Formatting, comments and the place in the file make no difference to a definition."""
    code = textwrap.dedent(code.replace("\r\n", "\n"))
    parsed = Parsed(text, language) if language else None
    ours = fragment_definitions(code, language) if language else []
    symbol = _symbol_meant(symbol, ours)
    theirs = [found for found in parsed.definitions if found.is_called(symbol)] if parsed and symbol else []
    if theirs and language:
        return _compare_definitions(code, ours, theirs, language)
    if _squeezed(code) in _squeezed(text):
        return Verdict("current")
    if parsed and parsed.error_line:
        return Verdict("unknown", f"The file does not parse at line {parsed.error_line}.")
    # What is left is a constant, a passage, or in a language that is not parsed.
    is_named = not symbol or all(word in text for word in re.findall(r"\w+", symbol)[-1:])
    if is_named and (passage := _closest_passage(code, text)):
        return Verdict("diverged", source_code=passage)
    return Verdict("missing", f"The file no longer holds {symbol or 'this code'}.")


def compare_definition(code: str, symbol: str, text: str, language: Language | None) -> Verdict | None:
    """The same, if that tells of nothing but the file's definitions."""
    if language is None:
        return None
    code, parsed = textwrap.dedent(code.replace("\r\n", "\n")), Parsed(text, language)
    ours = fragment_definitions(code, language)
    symbol = _symbol_meant(symbol, ours)
    if theirs := [found for found in parsed.definitions if symbol and found.is_called(symbol)]:
        return _compare_definitions(code, ours, theirs, language)
    is_gone = symbol and ours and not parsed.error_line
    return Verdict("missing", f"The file no longer holds {symbol}.") if is_gone else None


def _symbol_meant(symbol: str, ours: list[Definition]) -> str:
    return symbol or (ours[0].symbol.removeprefix("_.") if len(ours) == 1 else "")


def _compare_definitions(code: str, ours: list[Definition], theirs: list[Definition], language: Language) -> Verdict:
    """A symbol can have several definitions, such as overloads, and a snippet can hold more than its symbol."""
    own = next((found for found in ours if found.name == theirs[0].name), None)
    if own is None:
        is_excerpt = any(_squeezed(code) in _squeezed(found.code) for found in theirs)
        return Verdict("current") if is_excerpt else Verdict("diverged", source_code=theirs[0].code)
    if any(found.fingerprint == own.fingerprint for found in theirs):
        return Verdict("current")
    own_sketch = sketch(own.tokens, language)
    closest = max(theirs, key=lambda found: likeness(own_sketch, sketch(found.tokens, language)))
    indent = code[: code.find(own.statement.text())].rpartition("\n")[2]
    replacement = closest.code.replace("\n", "\n" + indent) if indent.isspace() else closest.code
    return Verdict("diverged", source_code=code.replace(own.statement.text(), replacement, 1))


def _closest_passage(code: str, text: str) -> str:
    lines, wanted = text.splitlines(), [_squeezed(line) for line in code.strip().splitlines()]
    squeezed = list(map(_squeezed, lines))
    anchor = SequenceMatcher(None, wanted, squeezed).find_longest_match()
    start = max(anchor.b - 2 * anchor.a, 0)
    nearby = squeezed[start : anchor.b + 2 * (len(wanted) - anchor.a)]
    blocks = SequenceMatcher(None, wanted, nearby, autojunk=False).get_matching_blocks()[:-1]
    shared = sum(len(line) for block in blocks for line in wanted[block.a : block.a + block.size])
    if not blocks or shared < _SHARE_STILL_THERE * sum(map(len, wanted)):
        return ""
    first, last = blocks[0], blocks[-1]
    return textwrap.dedent("\n".join(lines[max(start + first.b - first.a, 0) : start + last.b + len(wanted) - last.a]))


def _squeezed(code: str) -> str:
    return "".join(code.split())

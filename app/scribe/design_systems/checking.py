"""The check: what in a piece of code should be a token, and which token is nearest."""

import math
from difflib import get_close_matches
from functools import cached_property, lru_cache
from pathlib import PurePosixPath

from sqlalchemy import or_
from sqlmodel import col, select

from scribe.core.call import Call
from scribe.core.errors import Invalid
from scribe.core.schemas import Page
from scribe.design_systems import css
from scribe.design_systems.lineage import open_design
from scribe.design_systems.literals import UI_SUFFIXES, Literal, literals
from scribe.design_systems.models import ProjectDesign
from scribe.design_systems.resolution import Resolution
from scribe.design_systems.schemas import CodeCheck, FailingSnippet, Stray
from scribe.records import reading
from scribe.records.access import visible
from scribe.records.models import Record
from scribe.snippets.models import SnippetDetail
from scribe.snippets.service import SNIPPET

_MOST_FINDINGS, _MOST_PER_SNIPPET, _MOST_SNIPPETS = 200, 5, 200
_STYLED_LANGUAGES = UI_SUFFIXES | {"", "js", "ts", "javascript", "typescript", "react"}

Point = tuple[float, ...]
Candidate = tuple[Point, str, str]
"""Where a value lies, its custom property, and the value."""


class Checker:
    def __init__(self, resolution: Resolution) -> None:
        self._variables = frozenset(resolution.tokens)
        self._tokens = sorted(resolution.tokens.values(), key=lambda each: each.prominence)

    def check(self, code: str, most: int = _MOST_FINDINGS) -> Page[Stray]:
        strays = list(filter(self._has_token_for, literals(code, self._variables)))
        items = [self._finding(stray, code.count("\n", 0, stray.position) + 1) for stray in strays[:most]]
        return Page[Stray](items=items, total=len(strays))

    @cached_property
    def _colours(self) -> list[Candidate]:
        tokens = [each for each in self._tokens if each.type == "color"]
        values = [(each.variable, each.light) for each in tokens] + [(each.variable, each.dark) for each in tokens]
        return [(point, variable, value) for variable, value in dict.fromkeys(values) if (point := _in_oklab(value))]

    @cached_property
    def _sizes(self) -> dict[str, list[Candidate]]:
        sizes: dict[str, list[Candidate]] = {"space": [], "radius": [], "type": []}
        for each in self._tokens:
            if each.category in sizes and (size := css.pixels(each.light)) is not None:
                sizes[each.category].append(((size,), each.variable, each.light))
        return sizes | {"extent": sizes["space"]}

    def _has_token_for(self, stray: Literal) -> bool:
        if stray.sort == "extent":  # most widths and heights belong to a layout, not to the scale
            return any(point == _length(stray.text) for point, _, _ in self._sizes["extent"])
        return stray.sort == "variable" or bool(self._colours if stray.sort == "color" else self._sizes[stray.sort])

    def _finding(self, stray: Literal, line: int) -> Stray:
        if stray.sort == "variable":
            like = next(iter(get_close_matches(stray.text, self._spelt_alike(stray.text), n=1)), None)
            return Stray(line=line, kind="unknown_token", found=stray.text, nearest=like, nearest_value=None)
        is_colour = stray.sort == "color"
        point = _in_oklab(stray.text) if is_colour else _length(stray.text)
        candidates = self._colours if is_colour else self._sizes[stray.sort]
        _, variable, value = min(candidates, key=lambda candidate: math.dist(candidate[0], point))
        return Stray(
            line=line, kind="color" if is_colour else "size", found=stray.text, nearest=variable, nearest_value=value
        )

    def _spelt_alike(self, variable: str) -> list[str]:
        """A short list, since comparing spellings is slow."""
        words = set(variable.lower().split("-"))
        return sorted(self._variables, key=lambda other: (len(words ^ set(other.lower().split("-"))), other))[:30]


checker_for = lru_cache(maxsize=32)(Checker)


def check(call: Call, args: CodeCheck) -> Page[Stray]:
    checker = checker_for(open_design(call, args.id).resolution)
    if args.code and args.snippet_id:
        raise Invalid("Give either code or snippet_id.")
    if not args.snippet_id and "code" not in args.model_fields_set:
        raise Invalid("code: is needed, unless snippet_id names a stored snippet.")
    return checker.check(reading.fetch(call, SNIPPET, args.snippet_id).detail.code if args.snippet_id else args.code)


def failing_snippets(call: Call, record_id: int) -> Page[FailingSnippet]:
    """Of the projects that use the system."""
    checker = checker_for(open_design(call, record_id).resolution)
    users = select(ProjectDesign.project_id).where(ProjectDesign.design_system_id == record_id)
    in_projects = or_(col(Record.project_id).in_(users), col(Record.project_id) == record_id)
    snippets = select(Record.title, SnippetDetail).join(SnippetDetail, col(SnippetDetail.id) == Record.id)
    failing = [
        FailingSnippet(id=snippet.id, title=title, findings=found.items, total=found.total)
        for title, snippet in call.db.exec(snippets.where(visible(call.user.id), in_projects).order_by(Record.title))
        if _may_hold_styles(snippet) and (found := checker.check(snippet.code, _MOST_PER_SNIPPET)).total
    ]
    return Page[FailingSnippet](items=failing[:_MOST_SNIPPETS], total=len(failing))


def _may_hold_styles(snippet: SnippetDetail) -> bool:
    suffix = PurePosixPath(snippet.locations[0]["path"]).suffix[1:] if snippet.locations else ""
    return (snippet.language or suffix).lower() in _STYLED_LANGUAGES


def _in_oklab(text: str) -> Point:
    """Distance there is close to perceived difference. Opacity is a fourth axis."""
    colour = css.colour(text)
    return (*colour.convert("oklab").coords(nans=False), colour.alpha(nans=False) / 2) if colour else ()


def _length(text: str) -> Point:
    return (abs(css.pixels(text) or float(text)),)

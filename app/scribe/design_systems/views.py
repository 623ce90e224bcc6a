"""A design's resolved values: as a list, as a stylesheet, and in brief."""

import textwrap
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import lru_cache
from typing import get_args

from scribe.core.call import Call
from scribe.design_systems import css
from scribe.design_systems.lineage import design_of, open_design
from scribe.design_systems.resolution import Resolution, Resolved
from scribe.design_systems.schemas import Category, Mode, ResolvedToken, ValueList, Values
from scribe.records.schemas import Reference
from scribe.records.search import summarise

_LONGEST_IN_BRIEF = 160
_GROUP_AT_A_TIME = 4
_SHARES = {"color": 5, "type": 2, "space": 2, "other": 0.5}


def list_values(call: Call, args: ValueList) -> Values:
    design, words = open_design(call, args.id), args.q.strip().lower()
    seen = summarise(call, design.lineage)
    parents = dict(zip(design.lineage, design.lineage[1:], strict=False))
    before = lru_cache(lambda source_id: design_of(call.db, parents[source_id]).resolution.tokens)
    matching = [
        each
        for each in design.resolution.tokens.values()
        if args.category in (None, each.category)
        and words in f"{each.token.name} {each.variable} {each.purpose}".lower()
    ]

    def present(each: Resolved) -> ResolvedToken:
        source, written = seen.get(each.declared.source_id), css.as_text(each.token.in_mode("light"))
        replaced = before(source.id).get(each.variable) if source and each.declared.overridden else None
        return ResolvedToken(
            name=each.token.name,
            variable=each.variable,
            category=each.category,
            type=each.type,
            value=each.light,
            dark=each.dark if each.dark != each.light else None,
            written=written if written != each.light else None,
            purpose=each.purpose,
            source_id=source.id if source else None,
            source=source.title if source else None,
            overrides=replaced.light if replaced else None,
            reason=each.token.reason if replaced else "",
        )

    return Values(
        items=list(map(present, matching[args.offset : args.offset + args.limit])),
        total=len(matching),
        lineage=[Reference.model_validate(seen[each]) for each in design.lineage if each in seen],
        problems=list(design.resolution.describe_problems()),
    )


def stylesheet(resolution: Resolution) -> str:
    """A mode repeats every token that differs in it, aliases too, since `var()` is followed where it is declared."""
    varying = [each for each in resolution.tokens.values() if each.light != each.dark]
    rules = [_rule(":root", resolution.tokens.values(), "light")]
    if varying:
        preferred = _rule(':root:not([data-theme="light"])', varying, "dark", indent="  ")
        rules.append(f"@media (prefers-color-scheme: dark) {{\n{preferred}}}\n")
        rules += [_rule(f'[data-theme="{mode}"]', varying, mode) for mode in get_args(Mode)]
    return "\n".join(rules)


@lru_cache(maxsize=32)
def in_brief(resolution: Resolution, room: int) -> tuple[str, int]:
    """A line for each category, and how many tokens found no room. The categories share it by `_SHARES`."""
    turns, used, taken = [], defaultdict[Category, float](float), defaultdict(list)
    for each in _most_useful_first(resolution):
        dark = f", dark {each.dark}" if each.dark != each.light else ""
        purpose = f" ({textwrap.shorten(each.purpose, 60, placeholder='…')})" if each.purpose else ""
        if len(text := f"{each.variable}: {each.light}{dark}{purpose}") <= _LONGEST_IN_BRIEF:
            turns.append((used[each.category], each.category, text))
            used[each.category] += len(text) / _SHARES.get(each.category, 1)
    for _, category, text in sorted(turns):
        if len(text) <= room:
            room -= len(text) + len("; ")
            taken[category].append(text)
    lines = [f"  {category}: {'; '.join(taken[category])}" for category in get_args(Category) if category in taken]
    return "\n".join(lines), len(resolution.tokens) - sum(map(len, taken.values()))


def _most_useful_first(resolution: Resolution) -> list[Resolved]:
    """A few of each group at a time, so that fifty backgrounds do not crowd out the text colours."""
    counts, rounds = Counter[tuple[str, str]](), {}
    prominent = sorted(resolution.tokens.values(), key=lambda each: each.prominence)
    for each in prominent:
        group = each.category, each.token.name.partition(".")[0]
        rounds[each.variable] = counts[group] // _GROUP_AT_A_TIME
        counts[group] += 1
    return sorted(prominent, key=lambda each: (*each.prominence[:2], rounds[each.variable]))


def _rule(selector: str, tokens: Iterable[Resolved], mode: Mode, indent: str = "") -> str:
    lines = [f"  {each.variable}: {css.with_variables(css.as_text(each.token.in_mode(mode)))};" for each in tokens]
    return "".join(f"{indent}{line}\n" for line in (f"{selector} {{", *lines, "}"))

"""From the tokens of a system and its ancestors to the values that hold."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from graphlib import CycleError, TopologicalSorter

from scribe.design_systems import css
from scribe.design_systems.inference import category_of, type_of
from scribe.design_systems.schemas import Category, Mode, Token

_LONGEST_RESOLVED = 4000


@dataclass(frozen=True)
class Declared:
    token: Token
    source_id: int
    overridden: Declared | None = None
    is_derived: bool = False
    """The letter spacing of a typography token, for which the `font` shorthand has no room."""


@dataclass(frozen=True)
class Resolved:
    declared: Declared
    variable: str
    light: str
    dark: str
    type: str
    category: Category
    purpose: str

    @property
    def token(self) -> Token:
        return self.declared.token

    @property
    def prominence(self) -> tuple[bool, bool, int]:
        """Tokens with a purpose, and aliases, come before the palette behind them. Shorter names are more general."""
        return not self.purpose, not css.REFERENCE.search(css.as_text(self.token.value)), self.variable.count("-")


@dataclass(eq=False)
class Resolution:
    tokens: dict[str, Resolved] = field(default_factory=dict)
    """By custom property."""
    problems: dict[str, str] = field(default_factory=dict)
    """Why each of the others has no value. Causes come before their consequences."""

    def describe_problems(self) -> Iterator[str]:
        return (f"{variable} {problem}" for variable, problem in self.problems.items())


Layers = Sequence[tuple[int, Sequence[Token]]]
"""Each system's id and own tokens, the furthest ancestor first."""


def declarations(layers: Layers) -> dict[str, Declared]:
    declared: dict[str, Declared] = {}
    for source_id, tokens in layers:
        for token in tokens:
            variable = css.variable(token.name)
            declared[variable] = Declared(token, source_id, declared.get(variable))
    return declared


def resolve(layers: Layers) -> Resolution:
    declared, resolution = declarations(layers), Resolution()
    for part in list(_letter_spacings(declared)):
        declared.setdefault(css.variable(part.token.name), part)
    light, dark = (_values(declared, mode, resolution.problems) for mode in ("light", "dark"))
    types: dict[str, str] = {}
    for variable, value in light.items():  # a token comes after those that it refers to
        token = declared[variable].token
        alias = css.REFERENCE.fullmatch(css.as_text(token.in_mode("light")))
        inherited = types[css.variable(alias[1])] if alias else css.composite_type(token.value)
        types[variable] = token.type or inherited or type_of(token.name, value)
    for variable, own in declared.items():
        if variable in light and variable in dark:
            history = list(_history(own))
            category = next((token.category for token in history if token.category), None)
            resolution.tokens[variable] = Resolved(
                own,
                variable,
                light[variable],
                dark[variable],
                types[variable],
                category or category_of(own.token.name, types[variable]),
                next((token.purpose for token in history if token.purpose), ""),
            )
    return resolution


def _history(declared: Declared | None) -> Iterator[Token]:
    while declared:
        yield declared.token
        declared = declared.overridden


def _letter_spacings(declared: dict[str, Declared]) -> Iterator[Declared]:
    for own in declared.values():
        values = (own.token.in_mode("light"), own.token.in_mode("dark"))
        light, dark = (value.get("letterSpacing") if isinstance(value, dict) else None for value in values)
        if light or dark:
            name = f"{own.token.name}.letter-spacing"
            token = Token.model_construct(name=name, value=light or "normal", dark=dark or "normal", category="type")
            yield Declared(token, own.source_id, is_derived=True)


def _values(declared: dict[str, Declared], mode: Mode, problems: dict[str, str]) -> dict[str, str]:
    texts = {variable: css.as_text(own.token.in_mode(mode)) for variable, own in declared.items()}
    needs = {variable: list(map(css.variable, css.REFERENCE.findall(text))) for variable, text in texts.items()}
    values: dict[str, str] = {}

    def followed(reference: re.Match[str]) -> str:
        return values[css.variable(reference[1])]

    sorter = TopologicalSorter(needs)
    try:
        sorter.prepare()
    except CycleError as error:  # the sorter still yields all that the cycle does not block
        cycle = error.args[1][::-1]
        problems.setdefault(cycle[0], f"is in a cycle of references: {' → '.join(cycle[:12])}")
    while ready := sorter.get_ready():
        sorter.done(*ready)
        for variable in filter(texts.__contains__, ready):
            if missing := next((need for need in needs[variable] if need not in values), None):
                lack = "has no value" if missing in texts else "does not exist"
                problems.setdefault(variable, f"refers to {missing}, which {lack}")
            elif len(value := css.REFERENCE.sub(followed, texts[variable])) > _LONGEST_RESOLVED:
                problems.setdefault(variable, f"comes to more than {_LONGEST_RESOLVED:,} characters")
            else:
                values[variable] = value
    for variable in texts:
        if variable not in values:
            problems.setdefault(variable, "depends on a cycle of references")
    return values

"""A token's type and category, where its author has not given them."""

import re

from scribe.design_systems import css
from scribe.design_systems.schemas import Category

# The type, what the name must hold, and what the whole value must be.
_TYPES = [
    (name, re.compile(in_name, re.IGNORECASE), re.compile(value, re.IGNORECASE))
    for name, in_name, value in (
        ("dimension", "", f"{css.NUMBER}(px|r?em|%|ch|v[wh]|pt)"),
        ("duration", "", f"{css.NUMBER}m?s"),
        ("fontWeight", "weight", r"\d+|bold|normal"),
        ("number", "", css.NUMBER),
        ("cubicBezier", "", r"cubic-bezier\(.*\)|ease(-in)?(-out)?|linear"),
        ("color", "", r"(color-mix|light-dark|rgba?|hsla?|oklch)\(.*\)"),
        ("dimension", "", r"(calc|clamp|min|max)\(.*\)"),
        ("shadow", "shadow|elevation", r"(inset )?[-.\d]\S* .*"),
        ("transition", "", rf"(\S+ )?{css.NUMBER}m?s .*"),
        ("typography", "font|text|type", r"(\w+ ){0,3}[.\d]+(px|r?em)\S* .*"),
        ("fontFamily", "family|typeface|^font.(?!style|weight|feature|variant)", r"\D.*"),
        ("fontFamily", "", r".*(serif|monospace|system-ui)"),
    )
]
_CATEGORIES: dict[str, Category] = {
    "color": "color",
    "gradient": "color",
    "shadow": "shadow",
    "duration": "motion",
    "cubicBezier": "motion",
    "transition": "motion",
    "typography": "type",
    "fontFamily": "type",
    "fontWeight": "type",
}
_SIZES: list[tuple[Category, str]] = [
    ("radius", "radius|radii|corner|round"),
    ("type", "font|typo|^te?xt|^type|line.?height|leading|tracking|letter"),
    ("other", "border|stroke|outline|breakpoint|screen|blur|shadow"),
]


def type_of(name: str, value: str) -> str:
    if not value[0].isdigit() and css.colour(value):
        return "color"
    return next((kind for kind, in_name, whole in _TYPES if in_name.search(name) and whole.fullmatch(value)), "string")


def category_of(name: str, kind: str) -> Category:
    if kind not in ("dimension", "number"):
        return _CATEGORIES.get(kind, "other")
    is_space = kind == "dimension" or re.search("spac|gap|padding", name, re.IGNORECASE)
    unnamed: Category = "space" if is_space else "other"
    return next((category for category, words in _SIZES if re.search(words, name, re.IGNORECASE)), unnamed)

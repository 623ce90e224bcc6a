"""Stray literal colours and sizes, and custom properties, in CSS, JSX and HTML.

A write is often a fragment, and styles hide in strings, attributes and templates, so this reads
`property: value` pairs wherever they stand instead of parsing one language.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from scribe.design_systems import css

UI_SUFFIXES = frozenset({"css", "scss", "sass", "less", "html", "htm", "jsx", "tsx", "vue", "svelte", "astro"})

_STRING_OR_IGNORED = re.compile(
    r"""("[^"\n]{0,500}"|(?<!\w)'[^'\n]{0,500}')"""
    r"|url\([^()\n]*\)|(?<![\w/])/\*.*?(?:\*/|\Z)|<!--.*?(?:-->|\Z)|(?<![:\w])//[^\n]*|/\*[^*]{0,500}\*/",
    re.DOTALL,
)
_NEXT_PAIR = r"""[,\n][ \t]{0,80}["']?[\w-]{1,80}["']?:|\s[\w-]{1,80}="""
_DECLARATION = re.compile(
    rf"""(?<![\w$@-])(?P<name>[\w$@-]{{1,200}})["']?[ \t]?:(?P<value>(?:(?!{_NEXT_PAIR})[^;{{}}<>]){{0,1000}})"""
)
_ATTRIBUTE = re.compile(r"""(?<![\w-])(?P<name>[\w-]{1,80}) ?= ?\{?(?P<value>"[^"\n:]{1,80}"|'[^'\n:]{1,80}')""")
_UTILITY = re.compile(r"(?<![\w-])-?(?P<name>[a-z]{1,12})(?:-[a-z]{1,2})?-\[(?P<value>[^\s\[\]]{1,80})\]")
_COLOUR = re.compile(
    r"(?<![\w&#.$@-])(?:#[0-9a-f]{3,8}|(?:rgba?|hsla?|hwb|(?:ok)?l(?:ab|ch)|color)\([^()]{1,80}\)|[a-z]{3,20})(?![\w(.-])",
    re.IGNORECASE,
)
_SIZE = re.compile(rf"(?<![\w#.$-]){css.NUMBER}(?:px|rem)\b", re.IGNORECASE)
_BARE_NUMBER = re.compile(rf"\s*({css.NUMBER})\s*,?\s*")
_SURE_COLOUR = re.compile(r"#(?=[a-f]*\d)\w{6,8}|.*\)", re.IGNORECASE)
_OPAQUE = re.compile(r"(?:var|url)\((?:[^()]|\([^()]*\))*\)")
_USE = re.compile(r"var\(\s*(--[\w-]+)\s*[,)]")
_DEFINITION = re.compile(r"""(?<![\w-])(--[\w-]+)(?:["']?\]?\s*:|["'],)""")
_COLOURED = re.compile(r"color|background|border|outline|shadow|^(?:fill|stroke|bg|text|ring|filter|text-?decoration)$")
_ADDRESSING = re.compile(r"href|^(?:to|id|for|src|content)$|selector|target|hash|anchor")
_SIZED = {
    "radius": re.compile(r"radius$|^rounded$"),
    "type": re.compile(r"^(?:font-?size|font|text)$"),
    "space": re.compile(r"^(?:margin|padding|inset)|gap$|^(?:top|right|bottom|left|space|[mp][xytrbl]?)$"),
    "extent": re.compile(r"^(?:(?:min|max)-?)?(?:width|height)$|^[wh]$"),
}


class Literal(NamedTuple):
    position: int
    text: str
    sort: str
    """`color`, `variable`, or one of `_SIZED`."""


def literals(code: str, tokens: frozenset[str]) -> list[Literal]:
    """In order. Those that define one of `tokens`, and variables that the code defines, are left out."""
    code = _STRING_OR_IGNORED.sub(lambda found: found[1] or _blank(found), code)
    known = tokens | set(_DEFINITION.findall(code))
    found = {Literal(use.start(1), use[1], "variable") for use in _USE.finditer(code) if use[1] not in known}
    for pattern in (_DECLARATION, _ATTRIBUTE, _UTILITY):
        for pair in pattern.finditer(code):
            is_selector = code.startswith("{", pair.end()) and not pair["value"].endswith("$")
            if not is_selector and pair["name"] not in tokens:
                found.update(_in_pair(pair))
    return sorted(found)


def _in_pair(pair: re.Match[str]) -> Iterator[Literal]:
    name, value, start = pair["name"].lower(), _OPAQUE.sub(_blank, pair["value"]), pair.start("value")
    takes_colour = _COLOURED.search(name) or name.startswith(("--", "$", "@"))
    for found in () if _ADDRESSING.search(name) else _COLOUR.finditer(value):
        is_word = found[0].isalpha()
        is_meant = (takes_colour and not (is_word and name == "text")) or _SURE_COLOUR.fullmatch(found[0])
        if is_meant and (colour := css.colour(found[0])) and colour.alpha():
            yield Literal(start + found.start(), found[0], "color")
    if sort := next((sort for sort, names in _SIZED.items() if names.search(name)), None):
        sizes = [(found.start(), found[0]) for found in _SIZE.finditer(value)]
        if len(name) > 2 and (bare := _BARE_NUMBER.fullmatch(value)):  # React takes a number as pixels
            sizes = [(bare.start(1), bare[1])]
        yield from (Literal(start + at, text, sort) for at, text in sizes if css.pixels(text) or _is_nonzero(text))


def _is_nonzero(text: str) -> bool:
    return text[-1].isdigit() and float(text) != 0


def _blank(found: re.Match[str]) -> str:
    """Keeps every position and line."""
    return re.sub(r"[^\n]", " ", found[0])

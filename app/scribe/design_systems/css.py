"""Token names and values as CSS. A value is CSS text in which `{name}` refers to another token."""

import re
from functools import lru_cache
from typing import TYPE_CHECKING

import tinycss2

if TYPE_CHECKING:
    from coloraide import Color

Parts = dict[str, str]
Value = str | Parts | list[Parts | str]
"""Text, the parts of a composite, or the layers of a shadow or gradient."""

REFERENCE = re.compile(r"\{([^{}]+)\}")
NUMBER = r"[+-]?(?:\d{1,12}(?:\.\d{1,20})?|\.\d{1,20})"
COMPOSITES = {
    "shadow": {
        "inset": "",
        "offsetX": "dimension",
        "offsetY": "dimension",
        "blur": "dimension",
        "spread": "dimension",
        "color": "color",
    },
    "border": {"width": "dimension", "style": "strokeStyle", "color": "color"},
    "gradient": {"color": "color", "position": "number"},
    "transition": {"duration": "duration", "timingFunction": "cubicBezier", "delay": "duration"},
    "typography": {
        "fontWeight": "fontWeight",
        "fontSize": "dimension",
        "lineHeight": "number",
        "fontFamily": "fontFamily",
        "letterSpacing": "dimension",
    },
}
"""The type of each part."""

_LONGEST_VALUE = 1000
_PLAIN_VAR = re.compile(r"var\(\s*--([\w-]+)\s*\)")
_HARMLESS = re.compile(r"[\w#%.,\s+-]*")
_FETCHING = {"url", "src", "image", "image-set", "-webkit-image-set"}


@lru_cache(maxsize=20_000)
def variable(name: str) -> str:
    """The custom property of a token. Two names are the same token if this is the same."""
    return "--" + re.sub(r"[^\w-]+", "-", name).strip("-")


def with_variables(text: str) -> str:
    return REFERENCE.sub(lambda reference: f"var({variable(reference[1])})", text)


def clean_text(text: str) -> str:
    """Raises ValueError unless the text stays inside a declaration, and inside a `<style>` element."""
    text = _PLAIN_VAR.sub(r"{\1}", " ".join(text.split()))
    if not text or len(text) > _LONGEST_VALUE:
        raise ValueError(f"must have 1 to {_LONGEST_VALUE:,} characters")
    css = with_variables(text)
    if _HARMLESS.fullmatch(css):
        return text
    if found := re.search(r"[<{}]|/\*", css):
        raise ValueError(f"must be one CSS value, without {found[0]}")
    *nodes, last = tinycss2.parse_component_value_list(f"{css};")
    if last != ";":
        raise ValueError("must be one CSS value, with its quotes and brackets closed")
    while nodes:
        node = nodes.pop()
        if node.type == "error" or node in (";", "!"):
            raise ValueError("must be one CSS value, without ; or ! and with matching brackets")
        if node.type == "url" or (node.type == "function" and node.lower_name in _FETCHING):
            raise ValueError("must not load anything, as url() does")
        nodes += getattr(node, "arguments", None) or getattr(node, "content", None) or []
    return text


def clean_value(value: Value) -> Value:
    if isinstance(value, str):
        return clean_text(value)
    layers = value if isinstance(value, list) else [value]
    if not 0 < len(layers) <= 30 or not composite_type(value):
        raise ValueError(f"must be CSS text, or have the parts of one of: {', '.join(COMPOSITES)}")
    cleaned: list[Parts | str] = [
        clean_text(layer) if isinstance(layer, str) else {part: clean_text(text) for part, text in layer.items()}
        for layer in layers
    ]
    return cleaned if isinstance(value, list) else cleaned[0]


def composite_type(value: Value) -> str | None:
    layers = value if isinstance(value, list) else [value]
    parts = {part for layer in layers if isinstance(layer, dict) for part in layer}
    is_composite = parts or isinstance(value, list)
    return next((name for name, known in COMPOSITES.items() if is_composite and parts <= known.keys()), None)


def as_text(value: Value) -> str:
    """A composite becomes its CSS shorthand."""
    if isinstance(value, str):
        return value
    kind = composite_type(value) or ""
    layers = value if isinstance(value, list) else [value]
    text = ", ".join(layer if isinstance(layer, str) else _shorthand(kind, layer) for layer in layers)
    return f"linear-gradient({text})" if kind == "gradient" else text


def pixels(text: str) -> float | None:
    found = re.fullmatch(f"({NUMBER})(px|rem)", text, re.IGNORECASE)
    return float(found[1]) * (16 if found[2].lower() == "rem" else 1) if found else None


@lru_cache(maxsize=8192)
def colour(text: str) -> Color | None:
    from coloraide import Color  # slow to load

    try:
        parsed = Color(text)
    except ValueError:
        return None
    return parsed if all(abs(each) < 10_000 for each in parsed.coords(nans=False)) else None  # or converting overflows


def _shorthand(kind: str, parts: Parts) -> str:
    if kind == "shadow":
        lengths = [parts.get(part, "0px") for part in ("offsetX", "offsetY", "blur", "spread")]
        words = ["inset" if parts.get("inset") == "true" else None, *lengths, parts.get("color")]
    elif kind == "typography":
        size = "/".join(filter(None, [parts.get("fontSize", "1em"), parts.get("lineHeight")]))
        words = [parts.get("fontWeight"), size, parts.get("fontFamily", "sans-serif")]
    elif kind == "gradient":
        words = [parts.get("color"), f"calc({parts['position']} * 100%)" if "position" in parts else None]
    else:
        words = [parts.get(part) for part in COMPOSITES[kind]]
    return " ".join(filter(None, words))

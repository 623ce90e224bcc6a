"""Values of the DTCG format, to CSS text and back. Its 2025.10 objects and its earlier strings are both read."""

import math
import re
from typing import Any

import tinycss2

from scribe.design_systems import css

TYPES = {"color", "dimension", "duration", "number", "fontFamily", "fontWeight", "cubicBezier", "strokeStyle"}
TYPES |= css.COMPOSITES.keys()

_IN_PERCENT = {"hsl", "hwb"}
_OWN_FUNCTION = {*_IN_PERCENT, "lab", "lch", "oklab", "oklch"}
_SPACES = {
    *_OWN_FUNCTION,
    "srgb",
    "srgb-linear",
    "display-p3",
    "a98-rgb",
    "prophoto-rgb",
    "rec2020",
    "xyz-d65",
    "xyz-d50",
}
_UNITS = {"dimension": "px|rem", "duration": "ms|s"}
_WEIGHTS = {
    name: weight
    for weight, names in {
        "100": "thin hairline",
        "200": "extra-light ultra-light",
        "300": "light",
        "400": "normal regular book",
        "500": "medium",
        "600": "semi-bold demi-bold",
        "700": "bold",
        "800": "extra-bold ultra-bold",
        "900": "black heavy",
        "950": "extra-black ultra-black",
    }.items()
    for name in names.split()
}


def read(kind: str | None, value: Any) -> css.Value:
    """One spelling for each value, so that an export reads back as it was. Raises ValueError if there is none."""
    return _to_css(kind, write(kind, _to_css(kind, value)))


def write(kind: str | None, value: css.Value) -> Any:
    """What the format has no structure for, such as `calc()`, stays text."""
    if isinstance(value, list):
        return [write(kind, layer) for layer in value]
    if isinstance(value, dict):
        types = css.COMPOSITES[css.composite_type(value) or ""]
        return {part: text == "true" if part == "inset" else write(types[part], text) for part, text in value.items()}
    if css.REFERENCE.search(value):
        return value
    if kind == "color":
        return _colour_object(value) or value
    if kind in _UNITS and (found := re.fullmatch(f"({css.NUMBER})({_UNITS[kind]})|0", value)):
        return {"value": _number(found[1] or "0"), "unit": found[2] or _UNITS[kind].split("|")[0]}
    if kind in ("number", "fontWeight") and re.fullmatch(css.NUMBER, value):
        return _number(value)
    if kind == "fontFamily" and "(" not in value:
        return [name.strip(" \"'") for name in value.split(",") if name.strip()]
    if kind == "cubicBezier" and value.startswith("cubic-bezier("):
        return list(map(_number, re.findall(css.NUMBER, value)))
    if kind == "shadow" and (layers := _shadow_layers(value)):
        return write(kind, layers)
    return value


def with_alpha(colour: str, alpha: Any) -> str:
    """Some tools give a colour's opacity beside it, which lets an alias have one."""
    return colour if alpha == 1 else f"color-mix(in srgb, {colour} {_text(float(_text(alpha)) * 100)}%, transparent)"


def _to_css(kind: str | None, value: Any) -> css.Value:
    match value:
        case [*layers] if kind in ("shadow", "gradient"):
            return [_parts(kind, layer) if isinstance(layer, dict) else _leaf(None, layer) for layer in layers]
        case dict() if kind in css.COMPOSITES:
            return _parts(kind, value)
    return _leaf(kind, value)


def _parts(kind: str, given: dict[str, Any]) -> css.Parts:
    types = css.COMPOSITES[kind]
    if not (parts := {part: _leaf(types[part], given[part]) for part in types if part in given}):
        raise ValueError(f"its value has none of the parts of a {kind}")
    if "alpha" in given and "color" in parts:
        parts["color"] = with_alpha(parts["color"], given["alpha"])
    return parts


def _leaf(kind: str | None, value: Any) -> str:
    match value:
        case bool():
            return str(value).lower()
        case {"colorSpace": str(space), "components": [_, _, _] as components} if space in _SPACES:
            return _colour_text(space, components, value.get("alpha", 1))
        case {"hex": str(fallback)}:
            return with_alpha(fallback, value.get("alpha", 1))
        case {"value": amount, "unit": str(unit)}:
            return f"{_text(amount)}{unit}"
        case {"dashArray": _}:
            return "dashed"
        case [_, _, _, _] if kind == "cubicBezier":
            return f"cubic-bezier({', '.join(map(_text, value))})"
        case [*names] if kind == "fontFamily":
            return ", ".join(map(_family, map(_text, names)))
        case str() if kind == "fontWeight":
            return _WEIGHTS.get(value.lower(), value)
        case int() | float() if kind == "dimension":
            return f"{_text(value)}px"
    return _text(value)


def _text(value: Any) -> str:
    if isinstance(value, str):
        return value.replace(".$root}", "}")
    if isinstance(value, int | float) and abs(value) < 1e12:
        return f"{value:.6f}".rstrip("0").rstrip(".")
    raise ValueError("its value has a form that its type does not allow")


def _number(text: str) -> float:
    return int(number) if (number := float(text)).is_integer() else number


def _family(name: str) -> str:
    return name if re.fullmatch(r"[A-Za-z-][\w-]*", name) or set(name) & set(",\"'{") else f'"{name}"'


def _colour_text(space: str, components: list[Any], alpha: Any) -> str:
    words, opacity = list(map(_text, components)), "" if alpha == 1 else f" / {_text(alpha)}"
    if space == "srgb" and all(isinstance(each, int | float) and 0 <= each <= 1 for each in components):
        octets = [round(each * 255) for each in components]
        if all(abs(octet - each * 255) < 0.15 for octet, each in zip(octets, components, strict=True)):
            return f"rgb({' '.join(map(str, octets))}{opacity})" if opacity else f"#{bytes(octets).hex()}"
    if space in _IN_PERCENT:
        words[1:] = [word if word == "none" else f"{word}%" for word in words[1:]]
    return f"{f'{space}(' if space in _OWN_FUNCTION else f'color({space} '}{' '.join(words)}{opacity})"


def _colour_object(text: str) -> dict[str, Any] | None:
    if not (colour := css.colour(text)) or colour.space() not in _SPACES:
        return None
    scales = (1, 100, 100) if colour.space() in _IN_PERCENT else (1, 1, 1)
    scaled = [each * scale for each, scale in zip(colour.coords(), scales, strict=True)]
    return {
        "colorSpace": colour.space(),
        "components": ["none" if math.isnan(each) else round(each, 6) for each in scaled],
        "alpha": round(colour.alpha(nans=False), 4),
        "hex": colour.convert("srgb").to_string(hex=True, alpha=False),
    }


def _shadow_layers(text: str) -> list[css.Parts | str]:
    words: list[list[str]] = [[]]
    for node in tinycss2.parse_component_value_list(css.clean_text(text)):
        if node == ",":
            words.append([])
        elif node.type != "whitespace":
            words[-1].append(node.serialize())
    layers: list[css.Parts | str] = []
    for layer in words:
        lengths = [word for word in layer if word == "0" or css.pixels(word) is not None]
        others = [word for word in layer if word not in (*lengths, "inset")]
        if not 2 <= len(lengths) <= 4 or len(others) != 1 or not css.colour(others[0]):
            return []
        parts = dict(zip(("offsetX", "offsetY", "blur", "spread"), [*lengths, "0", "0"], strict=False))
        layers.append(parts | {"color": others[0]} | ({"inset": "true"} if "inset" in layer else {}))
    return layers

"""Reading and writing one document of the W3C Design Tokens (DTCG) format."""

import re
from typing import Any
from urllib.parse import unquote

from scribe.core.errors import Invalid
from scribe.design_systems import css, dtcg_values
from scribe.design_systems.drafts import TOO_MANY, Drafts, Omissions
from scribe.design_systems.inference import category_of, type_of
from scribe.design_systems.resolution import Resolution
from scribe.design_systems.schemas import MOST_TOKENS

Node = dict[str, Any]

_EXTENSION = "scribe"
_MODES = ("light", "dark")
_UNDERSTOOD = {"$value", "$ref", "$type", "$description", "$extensions", "$extends", "$schema", "alpha"}
_TYPES = {name.lower(): name for name in dtcg_values.TYPES}
_MOST_STEPS = 40 * MOST_TOKENS


def merge(base: Node, over: Node) -> Node:
    """Groups are merged, and a token replaces its namesake."""
    merged = dict(base)
    for key, node in over.items():
        merged[key] = merge(merged[key], node) if _is_group(node) and _is_group(merged.get(key)) else node
    return merged


def at_pointer(document: Any, pointer: str) -> Any:
    try:
        for step in _steps(pointer):
            document = document[int(step) if isinstance(document, list) else step]
    except LookupError, TypeError, ValueError:
        raise ValueError(f"{pointer} points at nothing") from None
    return document


class Reader:
    def __init__(self, document: Node, omissions: Omissions) -> None:
        self.drafts: Drafts = {}
        self._document, self._omissions, self._steps_left = document, omissions, _MOST_STEPS
        self._visit(document, (), None)

    def _visit(self, node: Any, path: tuple[str, ...], kind: Any) -> None:
        self._step()
        name = ".".join(step for step in path if step != "$root")
        try:
            if not isinstance(node, dict):
                raise ValueError("it is neither a group nor a token with a $value")
            node = self._extended(node)
            kind = node.get("$type", kind)
            if not _is_group(node):
                self.drafts[name] = self._token(name, node, kind)
        except ValueError as error:
            return self._omissions.add(name, f"Left out: {error}.")
        for key, child in node.items():
            if key == "$root" or (key[:1] != "$" and (_is_group(node) or isinstance(child, dict))):
                self._visit(child, (*path, key), kind)
            elif key not in _UNDERSTOOD or (_is_group(node) and key in ("$description", "$extensions")):
                self._omissions.add(name or "the file", f"{key} is not kept{' on a group' * _is_group(node)}.")
        return None

    def _step(self) -> None:
        self._steps_left -= 1
        if self._steps_left < 0 or len(self.drafts) > MOST_TOKENS:
            raise Invalid(TOO_MANY)

    def _extended(self, node: Node, seen: tuple[str, ...] = ()) -> Node:
        if not (target := node.get("$extends")):
            return node
        pointer = (
            str(target.get("$ref")) if isinstance(target, dict) else re.sub(r"^\{|\.", "/", str(target)).rstrip("}")
        )
        if pointer in seen or not _is_group(base := at_pointer(self._document, pointer)):
            raise ValueError(f"$extends leads to a cycle or to no group at {pointer}")
        return merge(self._extended(base, (*seen, pointer)), node)

    def _token(self, name: str, node: Node, declared: Any) -> dict[str, Any]:
        given = self._followed(node.get("$value", {"$ref": node.get("$ref")}))
        node = node | {"$value": given}
        kind = _TYPES.get(str(declared).strip().lower()) or _guess_type(name, given)
        if declared not in (None, "string") and str(declared).strip().lower() not in _TYPES:
            self._omissions.add(name, f"The type {declared} is not in the format. The value is kept.")
        draft = {"name": name, "type": kind, "purpose": node.get("$description") or ""}
        draft["value"] = self._value(name, kind, node)
        extensions = node.get("$extensions")
        for vendor, extension in extensions.items() if isinstance(extensions, dict) else ():
            modes = _modes(vendor, extension)
            for mode in _MODES:
                if (key := _key_of(mode, modes)) and (other := modes.pop(key)) is not None:
                    is_node = isinstance(other, dict) and ("$value" in other or other.keys() == {"alpha"})
                    draft[mode] = self._value(name, kind, node | (other if is_node else {"$value": other}))
            for key in (key for key in modes if modes[key] != given):
                self._omissions.add(name, f"The mode {key} is not kept: there are only light and dark.")
            if vendor == _EXTENSION and isinstance(extension, dict):
                draft |= {field: extension[field] for field in ("category", "reason") if field in extension}
            else:
                self._omissions.add(name, f"The extension {vendor} is not kept, but for any light and dark values.")
        return draft

    def _value(self, name: str, kind: str | None, node: Node) -> css.Value:
        given = self._followed(node["$value"])
        for layer in given if isinstance(given, list) else [given]:
            if isinstance(layer, dict) and "dashArray" in str(layer):
                self._omissions.add(name, "CSS has no dash patterns, so the style is dashed.")
            if isinstance(layer, dict) and kind in css.COMPOSITES:
                for part in layer.keys() - {*css.COMPOSITES[kind], "alpha"}:
                    self._omissions.add(name, f"The part {part} is not kept.")
        value = dtcg_values.read(kind, given)
        return dtcg_values.with_alpha(value, node["alpha"]) if "alpha" in node and isinstance(value, str) else value

    def _followed(self, value: Any, seen: tuple[str, ...] = ()) -> Any:
        """A pointer to a whole token becomes an alias. One into a value is replaced by what it points at."""
        self._step()
        match value:
            case {"$ref": str(pointer)}:
                if pointer in seen:
                    raise ValueError(f"{pointer} is in a cycle of references")
                target, steps = at_pointer(self._document, pointer), _steps(pointer)
                if "$value" not in steps[:-1] and not pointer.endswith(("$type", "$description")):
                    return "{" + ".".join(step for step in steps if step not in ("$value", "$root")) + "}"
                return self._followed(target, (*seen, pointer))
            case dict():
                return {key: self._followed(item, seen) for key, item in value.items()}
            case list():
                return [self._followed(item, seen) for item in value]
        return value


def export(resolution: Resolution) -> Node:
    """With what is inherited, so that the document stands alone."""
    tokens = {variable: each for variable, each in resolution.tokens.items() if not each.declared.is_derived}
    paths = {variable: tuple(each.token.name.split(".")) for variable, each in tokens.items()}
    groups = {path[:length] for path in paths.values() for length in range(1, len(path))}
    paths = {variable: (*path, "$root") if path in groups else path for variable, path in paths.items()}

    def spelt_out(reference: re.Match[str]) -> str:
        variable = css.variable(reference[1])
        return f"{{{'.'.join(paths[variable])}}}" if variable in paths else resolution.tokens[variable].light

    def renamed(value: Any) -> Any:
        if isinstance(value, dict):
            return {part: renamed(item) for part, item in value.items()}
        return css.REFERENCE.sub(spelt_out, value) if isinstance(value, str) else list(map(renamed, value))

    document: Node = {}
    for variable, each in tokens.items():
        light, dark = (dtcg_values.write(each.type, renamed(each.token.in_mode(mode))) for mode in ("light", "dark"))
        own = {
            "modes": dark != light and {"dark": dark},
            "category": each.category != category_of(each.token.name, each.type) and each.category,
            "reason": each.token.reason,
        }
        node = {"$type": each.type, "$value": light} | ({"$description": each.purpose} if each.purpose else {})
        if own := {field: value for field, value in own.items() if value}:
            node["$extensions"] = {_EXTENSION: own}
        group = document
        for step in paths[variable][:-1]:
            group = group.setdefault(step, {})
        group[paths[variable][-1]] = node
    return document


def _is_group(node: Any) -> bool:
    return isinstance(node, dict) and "$value" not in node and "$ref" not in node


def _steps(pointer: str) -> list[str]:
    return [unquote(step).replace("~1", "/").replace("~0", "~") for step in pointer.split("/")[1:]]


def _guess_type(name: str, value: Any) -> str | None:
    if isinstance(value, list) and not any(isinstance(layer, dict) for layer in value):
        return "fontFamily" if all(isinstance(item, str) for item in value) else "cubicBezier"
    if composite := isinstance(value, dict | list) and css.composite_type(value):
        return composite
    text = css.as_text(dtcg_values.read(None, value))
    return type_of(name, text) if text and not css.REFERENCE.search(text) else None


def _modes(vendor: str, extension: Any) -> Node:
    """The format leaves modes to resolvers, so tools keep them in extensions of their own."""
    if isinstance(extension, dict) and not vendor.endswith(("mode", "modes", "overrides")):
        extension = extension.get("modes")
    return dict(extension) if isinstance(extension, dict) else {}


def _key_of(mode: str, modes: Node) -> str | None:
    """Such as `dark`, or else the first like `sds_dark` or `Dark mode`."""
    likes = (key for key in modes if re.search(rf"(^|[\W_]){mode}([\W_]mode)?$", key, re.IGNORECASE))
    return mode if mode in modes else next(likes, None)

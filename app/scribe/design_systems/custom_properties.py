"""Reading the custom properties of an existing stylesheet."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

import tinycss2

from scribe.design_systems.drafts import Drafts, Omissions

_WHOLE_PAGE = re.compile(r"(:root|html|body|:host|\*|&)?|@(layer|theme|supports)\b.*|@media (all|screen)")
_MODE = re.compile(
    r"@media.*prefers-color-scheme: ?(light|dark) ?\)"
    r"|(?::root|html|body|&)?(?:\.(?:theme-)?(light|dark)(?:-theme|-mode)?|\[[\w-]+[~*]?=\W?(light|dark)\W?\])"
)


def read(text: str, omissions: Omissions) -> Drafts:
    drafts: Drafts = {}
    for field, name, value in _declarations(tinycss2.parse_stylesheet(text, skip_comments=True), "value", omissions):
        drafts.setdefault(name, {"name": name, "value": value})[field] = value
    return drafts


def _declarations(nodes: Iterable[Any], field: str, omissions: Omissions) -> Iterator[tuple[str, str, str]]:
    """`field` is the token's field that a declaration here sets, or else the selector that rules it out."""
    for node in nodes:
        if node.type == "declaration" and node.name.startswith("--"):
            if field in ("value", "light", "dark"):
                yield field, node.name[2:], tinycss2.serialize(node.value).replace("/**/", " ").strip()
            else:
                omissions.add(node.name, f"Left out: its value {field} is for neither the whole page nor a mode.")
        elif node.type == "error":
            omissions.add(f"line {node.source_line}", "Left out: it is not valid CSS.")
        elif node.type in ("qualified-rule", "at-rule") and node.content:
            keyword = f"@{node.lower_at_keyword} " if node.type == "at-rule" else ""
            selectors = " ".join(f"{keyword}{tinycss2.serialize(node.prelude)}".split())
            inside = tinycss2.parse_blocks_contents(node.content, skip_comments=True)
            yield from _declarations(inside, _field_under(selectors, field), omissions)


def _field_under(selectors: str, outer: str) -> str:
    if outer not in ("value", "light", "dark"):
        return outer
    each = [part.strip() for part in re.sub(r":not\([^()]*\)", "", selectors[:500]).split(",")]
    if any(map(_WHOLE_PAGE.fullmatch, each)):
        return outer
    mode = next(filter(None, map(_MODE.fullmatch, each)), None)
    return mode[mode.lastindex or 0] if mode else f"under {selectors}"

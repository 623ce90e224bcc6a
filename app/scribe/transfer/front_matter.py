"""YAML front matter, read one key at a time, so that a broken line costs no other."""

import re
from typing import Any

import yaml
from yaml.composer import Composer

_BLOCK = re.compile(r"\s*---[ \t]*\n(.*?)^(?:---|\.\.\.)[ \t]*(?:\n|\Z)", re.DOTALL | re.MULTILINE)
_ENTRY_START = re.compile(r"^(?=[^\s#\]}:-])", re.MULTILINE)
_KEY = re.compile(r"([^\s#:-][^:\n]*):(?!//)")
_INDENT = re.compile(r"^[ \t]+", re.MULTILINE)
_UNREADABLE = "unreadable"
# YAML would take these for a comment or a list of lists.
_MEANT_AS_TEXT = re.compile(r"(?i:title|name|description|tags?):\s+([^\"'\[|>\s].*)?#.*|[^:]+:\s+\[\[[^\"'].*]]")
_TYPES = {
    "null": r"~|null|",
    "bool": r"true|false",
    "int": r"0|-?[1-9]\d{0,17}",
    "float": r"-?(0|[1-9]\d{0,5})\.\d{0,8}[1-9]",
}


class _Loader(yaml.CSafeLoader, Composer):
    """Only what JSON holds, and as it was typed: `no`, `1.10` and `12:30` stay text."""

    yaml_implicit_resolvers = {
        None: [(f"tag:yaml.org,2002:{name}", re.compile(rf"(?:{form})\Z", re.ASCII)) for name, form in _TYPES.items()]
    }
    get_single_node = Composer.get_single_node  # the one in C overflows the stack on deep nesting

    def compose_node(self, parent: Any, index: Any) -> Any:
        self.anchors = {}  # a few aliases can stand for gigabytes
        if getattr(self.peek_event(), "tag", None):
            raise yaml.YAMLError
        return super().compose_node(parent, index)


class _Dumper(yaml.CSafeDumper):
    """Leaves dates without quotes, as Obsidian does."""

    yaml_implicit_resolvers = {
        first: [(tag, form) for tag, form in resolvers if not tag.endswith("timestamp")]
        for first, resolvers in yaml.CSafeDumper.yaml_implicit_resolvers.items()
    }

    def ignore_aliases(self, data: Any) -> bool:
        return True


def split(text: str) -> tuple[dict[str, Any], str]:
    """The properties and the body. A value that is not YAML is kept as text, and so is a block that never closes."""
    block = _BLOCK.match(text)
    if not block:
        return {}, text
    entries = _ENTRY_START.split(_INDENT.sub(lambda indent: indent[0].expandtabs(2), block[1]))
    if block[1].strip() and not any(map(_KEY.match, entries)):
        return {}, text  # prose between two rules
    properties: dict[str, Any] = {}
    for entry in filter(str.strip, entries):
        for key, value in _read(entry).items():
            properties[key] = [*as_list(properties[key]), *as_list(value)] if key in properties else value
    return properties, text[block.end() :]


def join(properties: dict[str, Any], body: str) -> str:
    return f"---\n{yaml.dump(properties, Dumper=_Dumper, allow_unicode=True, sort_keys=False, width=-1)}---\n{body}"


def as_list(value: Any) -> list[Any]:
    return [item for item in (value if isinstance(value, list) else [value]) if item not in (None, "")]


def _read(entry: str) -> dict[str, Any]:
    try:
        read = None if _MEANT_AS_TEXT.fullmatch(entry.strip()) else yaml.load(entry, _Loader)
    except yaml.YAMLError, RecursionError, ValueError:
        read = None
    if isinstance(read, dict):
        return {str(key): value for key, value in read.items()}
    key = _KEY.match(entry)
    if not key:
        return {_UNREADABLE: entry.strip()}
    value = entry[key.end() :].strip()
    items = re.split(r"(?m)^\s*- ", value)
    return {key[1].strip(): value if items[0] else [item.strip().strip("\"'") for item in items[1:]]}

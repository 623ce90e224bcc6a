"""Tokens as they are read from files, and the list of what could not be kept."""

from collections import defaultdict
from typing import Any

from scribe.design_systems.schemas import MOST_TOKENS, Unsupported

TOO_MANY = f"files: are over the limit of {MOST_TOKENS:,} tokens. Import fewer, or use a parent system."

Drafts = dict[str, dict[str, Any]]
"""The fields of `Token`, not yet validated, by name."""


class Omissions:
    def __init__(self) -> None:
        self._names: defaultdict[str, dict[str, None]] = defaultdict(dict)

    def add(self, name: str, problem: str) -> None:
        self._names[_printable(problem)][_printable(name)] = None

    def listed(self) -> list[Unsupported]:
        return [Unsupported(problem=problem, names=list(names)) for problem, names in self._names.items()]


def _printable(text: str) -> str:
    return text[:300].encode(errors="replace").decode()

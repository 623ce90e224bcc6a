"""What a file is, by where it lies. The server and `scribe import` agree through this."""

import re
from collections.abc import Collection
from pathlib import PurePosixPath
from typing import Literal

Format = Literal["instructions", "markdown", "beads", "json"]

LARGEST_UPLOAD = 512 * 2**20
MOST_FILES = 200_000
VAULT_MARKERS = (".obsidian", ".basic-memory")
AGENT_FOLDERS = (".claude", ".cursor", ".beads")
RULE_MARKER = "scribe_record"
"""The front-matter key of a file that Scribe wrote to `.claude/rules/`."""

_INSTRUCTION_FILES = ("CLAUDE.md", "CLAUDE.local.md", "AGENTS.md")
_RULE_FILE = re.compile(r"(^|/)\.(claude|cursor)/rules/.+\.mdc?$|\.mdc$|(^|/)\.cursorrules$")
_FOREIGN_FOLDERS = ("node_modules", "__MACOSX")
_AT_REPOSITORY_ROOT = {*_INSTRUCTION_FILES, *AGENT_FOLDERS, ".cursorrules"}


def format_of(path: str, *, is_alone: bool = False) -> Format | None:
    """A data file that is named by itself needs no particular name."""
    file = PurePosixPath(path)
    suffix = file.suffix.lower()
    if file.name in _INSTRUCTION_FILES or is_rule_file(path):
        return "instructions"
    if suffix in (".md", ".markdown"):
        return "markdown"
    if file.name == "issues.jsonl" or (is_alone and suffix == ".jsonl"):
        return "beads"
    return "json" if is_alone and suffix == ".json" else None


def is_rule_file(path: str) -> bool:
    return bool(_RULE_FILE.search(path))


def is_entered(folder: str) -> bool:
    """Whether a folder of this name may hold anything of the user's."""
    return folder in AGENT_FOLDERS or not (folder.startswith(".") or folder in _FOREIGN_FOLDERS)


def is_overlooked(path: str) -> bool:
    """Programs' own files, which a report does not even list."""
    *folders, name = path.split("/")
    if not all(map(is_entered, folders)):
        return True
    is_hidden = name.startswith(".") or any(folder in AGENT_FOLDERS for folder in folders)
    return is_hidden and not is_for_agents(path)


def is_for_agents(path: str) -> bool:
    return format_of(path) in ("instructions", "beads")


def is_repository(top_names: Collection[str]) -> bool:
    """A repository's other Markdown is its documentation, and is no one's notes."""
    return not _AT_REPOSITORY_ROOT.isdisjoint(top_names) and not any(name in top_names for name in VAULT_MARKERS)

"""File names that Windows, macOS and Obsidian all take, and tell apart."""

import re
import unicodedata
from collections import Counter

_LONGEST_BYTES = 100
_SPECIAL_IN_LINKS = re.compile(r"[#^\[\]|]")


class FileNames:
    def __init__(self) -> None:
        # A file of one of these names would be loaded as an agent's instructions.
        self._taken = Counter(["claude", "claude.local", "agents", "node_modules", "__macosx"])

    def claim(self, title: str) -> str:
        """A name that no other has, without its ending."""
        from pathvalidate import sanitize_filename

        plain = _SPECIAL_IN_LINKS.sub(" ", unicodedata.normalize("NFC", title))
        safe = sanitize_filename(f"{plain.lstrip('. ')}.md", " ", max_len=_LONGEST_BYTES).removesuffix(".md")
        name = stem = " ".join(safe.split()).strip(". ") or "Untitled"
        while self._taken[name.casefold()]:
            self._taken[stem.casefold()] += 1
            name = f"{stem} ({self._taken[stem.casefold()]})"
        self._taken[name.casefold()] = 1
        return name

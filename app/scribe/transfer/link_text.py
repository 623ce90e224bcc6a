"""Rewriting wikilinks, for a store with other ids or a vault with other names."""

import re
from collections.abc import Callable

from scribe.records.wikilinks import linked_id, wikilinks

LINK = re.compile(r"\[\[(?P<target>[^\[\]\n|]{1,1000}?)(?P<label>\\?\|[^\[\]\n]{0,1000})?]]")


def target_of(link: re.Match[str]) -> str:
    return " ".join(link["target"].split())


def linked_ids(markdown: str) -> list[int]:
    return list(filter(None, map(linked_id, wikilinks(markdown)))) if "#" in markdown else []


def renumbered(markdown: str, new_id: Callable[[int], int | None]) -> str:
    """A number without a counterpart must not open whichever record has it here."""
    ids = {f"#{old}": new_id(old) for old in linked_ids(markdown)}

    def renumber(link: re.Match[str]) -> str:
        if (old := target_of(link)) not in ids:
            return link[0]
        target = f"#{ids[old]}" if ids[old] else f"not imported {old}"
        return f"[[{target}{link['label'] or ''}]]"

    return LINK.sub(renumber, markdown) if ids else markdown


def respelled(markdown: str, spellings: dict[str, str]) -> str:
    return LINK.sub(lambda link: spellings.get(link[0], link[0]), markdown) if spellings else markdown

"""A Markdown file as a note: from Obsidian, basic-memory, Claude Code's auto-memory or any editor."""

import posixpath
import re
from datetime import datetime
from typing import Any
from urllib.parse import unquote

from scribe.records.wikilinks import prose, wikilinks
from scribe.transfer.drafts import Draft
from scribe.transfer.front_matter import as_list
from scribe.transfer.readers.dates import moment
from scribe.transfer.uploads import File

_CREATED = ("created", "created_at", "date created", "date_created", "creation date", "date")
_UPDATED = ("updated", "updated_at", "modified", "date modified", "date_modified", "last modified", "lastmod")
_MOST_TAGS, _LONGEST_TAG, _LONGEST_TITLE = 100, 100, 500
_INLINE_TAG = re.compile(r"(?<!\S)#(?!\d+\b)(\w[\w/-]*)")
_FILE_LINK = re.compile(r"]\(<?([^():#<>\n]{1,500})\.md(?:#[^()\n]{0,500})?>?\)")
_SLUG = re.compile(r"README|[a-z\d._-]*[a-z][a-z\d._-]*")
_OPENING_HEADING = re.compile(rf"\s*(?:<!--.*-->\s*)?# +(\S.{{0,{_LONGEST_TITLE - 1}}})$", re.MULTILINE)


def read_note(file: File, front_matter: dict[str, Any], body: str) -> Draft:
    properties, remarks = dict(front_matter), list[str]()
    path = posixpath.splitext(file.path)[0]
    stem = posixpath.basename(path)
    text = prose(body) if "#" in body or ".md" in body else ""
    title = _title(properties) or _heading_for_slug(stem, body) or stem
    tags = _tags(properties, text, remarks)
    if aliases := _listed(_take(properties, "aliases", "alias")):
        properties["aliases"] = aliases
    names = [path, stem, title, *aliases, *map(str, as_list(properties.get("permalink")))]
    linked_files = (posixpath.join(posixpath.dirname(path), unquote(link)) for link in _FILE_LINK.findall(text))
    linked = [link_name(link) for link in wikilinks("\n\n".join(_texts(properties)))]
    return Draft(
        format="markdown",
        label=file.path,
        key=file.path,
        kind="note",
        fields={"title": title, "body": body.lstrip("\n"), "tags": tags},
        link_names=[name.lower() for name in names],
        pins={written: link_name(written) for written in wikilinks(body) if not written.startswith("#")},
        related=[*linked, *(posixpath.normpath(link).lower() for link in linked_files)],
        created_at=_date(properties, _CREATED, remarks),
        updated_at=_date(properties, _UPDATED, remarks),
        saved_at=file.saved_at,
        properties=properties,
        remarks=remarks,
    )


def link_name(written: str) -> str:
    return written.partition("#")[0].strip().lower().removesuffix(".md")


def _spellings(properties: dict[str, Any], *names: str) -> list[str]:
    return [key for name in names for key in properties if key.strip().lower() == name]


def _take(properties: dict[str, Any], *names: str) -> list[Any]:
    """Removes the keys, unless their values are more than text."""
    keys = [key for key in _spellings(properties, *names) if not isinstance(properties[key], dict)]
    return [properties.pop(key) for key in keys]


def _title(properties: dict[str, Any]) -> str:
    is_memory = "description" in properties  # auto-memory has `name` for its title
    for key in _spellings(properties, "title", *["name"] * is_memory):
        title = str(properties[key]).strip() if isinstance(properties[key], str | int | float) else ""
        if 0 < len(title) <= _LONGEST_TITLE:
            del properties[key]
            return title
    return ""


def _heading_for_slug(stem: str, body: str) -> str:
    """In Obsidian a file's name is its title, but one such as `getting-started` only stands for its heading."""
    heading = _SLUG.fullmatch(stem) and _OPENING_HEADING.match(body)
    return heading[1].strip() if heading else ""


def _listed(values: list[Any], *, may_be_spaced: bool = False) -> list[str]:
    """From lists, and from strings with commas."""
    items: list[Any] = []
    for value in values:
        if isinstance(value, str):
            separator = r"\s+" if may_be_spaced and not re.search("[,;]", value) else r"[,;]|\s(?=#)"
            items += (item.strip(" \"'[]") for item in re.split(separator, value))
        else:
            items += as_list(value)
    return [text for item in items if (text := str(item).strip())]


def _tags(properties: dict[str, Any], text: str, remarks: list[str]) -> list[str]:
    written = [*_listed(_take(properties, "tags", "tag"), may_be_spaced=True), *_INLINE_TAG.findall(text)]
    tags = list(dict.fromkeys(tag.lstrip("#") for tag in written if tag.strip("#/ ")))
    kept = [tag for tag in tags if len(tag) <= _LONGEST_TAG][:_MOST_TAGS]
    if kept != tags:
        properties["further tags"] = [tag for tag in tags if tag not in kept]
        remarks.append(f"Tags past the limit of {_MOST_TAGS}, or of {_LONGEST_TAG} characters, are kept as a property.")
    return kept


def _date(properties: dict[str, Any], names: tuple[str, ...], remarks: list[str]) -> datetime | None:
    """One that cannot be read stays a property. So does `date`, which may mean more than when it was written."""
    for key in _spellings(properties, *names):
        if not properties[key] or str(properties[key]).startswith(("{{", "<%")):  # a template
            continue
        try:
            at = moment(properties[key])
        except ValueError as error:
            remarks.append(f"{key}: {error}, so it is kept as text.")
        else:
            if key.lower() != "date":
                del properties[key]
            return at
    return None


def _texts(properties: dict[str, Any]) -> list[str]:
    return [item for value in properties.values() for item in as_list(value) if isinstance(item, str)]

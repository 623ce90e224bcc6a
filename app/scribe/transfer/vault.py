"""An export as a ZIP of Markdown files, which opens as an Obsidian vault."""

import zipfile
from typing import IO, Any

from sqlmodel import col, select

from scribe.core.call import Call
from scribe.records.models import Record
from scribe.records.wikilinks import bare_title
from scribe.transfer import exporting, front_matter
from scribe.transfer.file_names import FileNames
from scribe.transfer.link_text import LINK, linked_ids, respelled, target_of
from scribe.transfer.portable import Portable


def write_vault(call: Call, file: IO[bytes]) -> None:
    """Names are unique in the whole vault, so that a link needs no folder."""
    which, header, names = exporting.owned(call), exporting.header(call), FileNames()
    titles = call.db.exec(select(Record.id, Record.title).where(which).order_by(col(Record.id)))
    stems = {record_id: names.claim(title) for record_id, title in titles}
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(".obsidian/app.json", "{}")
        for record in exporting.portable_records(call, which):
            if record.id in stems:
                home = stems.get(record.id if record.kind == "project" else record.project_id or 0)
                folders = [home] if record.kind == "project" else [home, record.kind.replace("_", " ")]
                path = "/".join([*filter(None, folders), stems[record.id]])
                archive.writestr(f"{path}.md", _markdown(record, header, stems))


def shown_dates(record: Portable) -> dict[str, str]:
    """As Obsidian's date and time properties are written."""
    return {"created": f"{record.created_at:%Y-%m-%dT%H:%M:%S}", "updated": f"{record.updated_at:%Y-%m-%dT%H:%M:%S}"}


def _markdown(record: Portable, header: dict[str, Any], stems: dict[int, str]) -> str:
    """What a person would read or edit comes first, and the rest goes under `scribe`."""
    hidden = record.plain()
    fields, properties = hidden.pop("fields"), hidden.pop("properties", {})
    body = fields.pop("body")
    spellings = _spellings(body, record, stems)
    clashing = {key: properties.pop(key) for key in list(properties) if key in {*fields, "tags", "scribe"}}
    further = {
        "properties": clashing,
        "spellings": {new: old for old, new in spellings.items()},
        "exact_body": body if "\r" in body else "",  # reading a file turns these into line feeds
    }
    hidden = header | hidden | {key: value for key, value in further.items() if value}
    shown = {name: value for name, value in fields.items() if value != ""} | shown_dates(record) | properties
    return front_matter.join(shown | {"scribe": hidden}, respelled(body, spellings))


def _spellings(body: str, record: Portable, stems: dict[int, str]) -> dict[str, str]:
    """Obsidian follows only file names. A link is given its target's, wherever that can be undone."""
    targets = record.pins | {f"#{target}": target for target in linked_ids(body)}
    links = {link[0]: link for link in LINK.finditer(body)} if targets else {}
    spellings, taken = {}, set(links)
    for old, link in links.items():
        written = target_of(link)
        stem = stems.get(targets.get(written, 0))
        if stem and stem.lower() != written.partition("#")[0].lower():
            is_in_table = body[body.rfind("\n", 0, link.start()) + 1] == "|"
            label = link["label"] or ("\\|" if is_in_table else "|") + written
            new = f"[[{stem}]]" if not link["label"] and not bare_title(written) else f"[[{stem}{label}]]"
            if new in taken:
                new = f"[[{stem}.md{label}]]"
            if new not in taken:
                spellings[old] = new
                taken.add(new)
    return spellings

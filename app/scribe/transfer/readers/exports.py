"""Scribe's own exports."""

import re
from collections.abc import Iterator
from functools import partial
from typing import IO, Any

import ijson
from pydantic import AwareDatetime

from scribe.core.errors import Invalid
from scribe.core.schemas import ById, Input
from scribe.core.validation import validate
from scribe.records.kinds import kind_named
from scribe.transfer import creations
from scribe.transfer.drafts import Draft, Skipped
from scribe.transfer.front_matter import as_list
from scribe.transfer.link_text import respelled
from scribe.transfer.portable import FORMAT_VERSION, Portable
from scribe.transfer.vault import shown_dates


class _Marker(Input):
    """What only a vault's files say, beside the record."""

    format: int
    account: str
    spellings: dict[str, str] = {}
    exact_body: str = ""


class _WrittenBack(ById):
    created_at: AwareDatetime


def read_json(path: str, text: IO[str]) -> Iterator[Draft | Skipped]:
    def items(prefix: str) -> Iterator[Any]:
        text.seek(0)
        blocks = map(str.encode, iter(partial(text.read, 2**16), ""))
        yield from ijson.items(ijson.from_iter(blocks), prefix, use_float=True)

    try:
        if not isinstance(header := next(items("scribe"), None), dict):
            raise Invalid("It is JSON, but not an export of Scribe.")
        account = _marker(header).account
        for number, record in enumerate(items("records.item"), 1):
            try:
                yield _draft(f"{path}: record {number}", account, validate(Portable, record))
            except Invalid as error:
                yield Skipped(f"{path}: record {number}", str(error))
    except ijson.JSONError as error:
        raise Invalid(f"It is damaged or cut short ({str(error).splitlines()[0]}), so reading stopped.") from None


def is_exported(front_matter: dict[str, Any]) -> bool:
    return isinstance(front_matter.get("scribe"), dict) and "account" in front_matter["scribe"]


def read_vault_file(path: str, front_matter: dict[str, Any], body: str) -> Draft:
    """What a person can edit in the vault is taken from where they would edit it."""
    properties = dict(front_matter)
    hidden = properties.pop("scribe")
    marker = _marker(hidden)
    record = validate(Portable, {key: value for key, value in hidden.items() if key not in _Marker.model_fields})
    own = creations.own_fields(kind_named(record.kind, "kind"))
    body = respelled(body, marker.spellings)
    record.fields = {name: properties.pop(name) for name in ("title", *own) if name in properties}
    record.fields["body"] = marker.exact_body if re.sub("\r\n?", "\n", marker.exact_body) == body else body
    record.fields["tags"] = as_list(properties.pop("tags", None))
    shown = shown_dates(record)
    record.properties |= {key: value for key, value in properties.items() if key not in shown or shown[key] != value}
    return _draft(path, marker.account, record)


def _marker(given: dict[str, Any]) -> _Marker:
    marker = validate(_Marker, {key: value for key, value in given.items() if key in _Marker.model_fields})
    if marker.format > FORMAT_VERSION:
        raise Invalid(f"It was exported by a newer Scribe, in format {marker.format}. Upgrade this one.")
    return marker


def _draft(label: str, account: str, record: Portable) -> Draft:
    prefix = f"scribe:{account}#"

    def named(ids: int | list[int] | None) -> Any:
        return [named(one) for one in ids] if isinstance(ids, list) else ids and f"{prefix}{ids}"

    fields = creations.reference_fields(kind_named(record.kind, "kind"))
    draft = record.model_dump(exclude={"id", "project_id"}) | {
        "format": "json",
        "label": label,
        "key": named(record.id),
        "is_key_universal": True,
        "name": named(record.id),
        "id_prefix": prefix,
        "exported_id": record.id,
        "project": named(record.project_id),
        "references": {field: named(record.references.get(field)) for field in fields},
        "related": named(record.related),
        "pins": {written: named(target) for written, target in record.pins.items()},
    }
    return validate(Draft, draft)


def as_written_back(draft: Draft, marker: Any) -> Draft:
    """A section of a file that Scribe wrote to `.claude/rules/`, whose record may still be here."""
    record = validate(_WrittenBack, marker)
    return draft.model_copy(update={"exported_id": record.id, "created_at": record.created_at})

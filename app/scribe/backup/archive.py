"""The archive: an uncompressed tar of one JSON Lines file for each table, and then a manifest."""

import hashlib
import io
import tarfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import IO, cast

from pydantic import BaseModel, ValidationError

from scribe.core.errors import Invalid

FORMAT = 1
MANIFEST = "manifest.json"
EDITED_RECORDS = "records.edited"
"""The present rows of records that have been edited. They replace those of `records`."""
# With these, COPY reads and writes a line of JSON as it is.
RAW_LINES = "(FORMAT csv, QUOTE e'\\x01', DELIMITER e'\\x02')"

_LARGEST_MANIFEST = 2**20

Progress = Callable[[str], None]


class Part(BaseModel):
    rows: int
    sha256: str


class _Versioned(BaseModel):
    format: int


class Manifest(_Versioned):
    scribe: str
    revision: str
    """Of the database's schema."""
    created_at: datetime
    parts: dict[str, Part]
    """A table comes after those that it refers to."""
    last_ids: dict[str, int]


def add_part(tar: tarfile.TarFile, name: str, lines: IO[bytes], rows: int) -> Part:
    _add(tar, f"{name}.jsonl", lines)
    lines.seek(0)
    return Part(rows=rows, sha256=_checksum(lines))


def add_manifest(tar: tarfile.TarFile, manifest: Manifest) -> None:
    _add(tar, MANIFEST, io.BytesIO(manifest.model_dump_json(indent=1).encode()))


class Archive:
    """One that has been verified."""

    def __init__(self, tar: tarfile.TarFile) -> None:
        self._tar = tar
        text = self._member(MANIFEST).read(_LARGEST_MANIFEST)
        try:
            if (version := _Versioned.model_validate_json(text).format) > FORMAT:
                raise newer(f"format {version}")
            self.manifest = Manifest.model_validate_json(text)
        except ValidationError:
            raise damaged(f"its {MANIFEST} is not valid") from None
        for name, part in self.manifest.parts.items():
            if _checksum(self.lines(name)) != part.sha256:
                raise damaged(f"{name}.jsonl does not match its checksum")

    def lines(self, part: str) -> IO[bytes]:
        return self._member(f"{part}.jsonl")

    def _member(self, name: str) -> IO[bytes]:
        if name not in self._tar.getnames() or (member := self._tar.extractfile(name)) is None:
            raise damaged(f"it is truncated, or is no Scribe backup: it has no {name}")
        return member


@contextmanager
def open_archive(file: IO[bytes]) -> Iterator[Archive]:
    try:
        with tarfile.open(fileobj=file, mode="r:") as tar:
            yield Archive(tar)
    except tarfile.TarError as error:
        raise damaged(f"it is truncated, or is not an uncompressed tar ({error})") from None


def damaged(cause: str) -> Invalid:
    return Invalid(f"The backup is damaged: {cause}. Nothing was restored; try another.", code="damaged_backup")


def newer(what: str) -> Invalid:
    return Invalid(f"The backup was made by a newer Scribe ({what}). Upgrade, then restore it.", code="newer_backup")


def _add(tar: tarfile.TarFile, name: str, content: IO[bytes]) -> None:
    member = tarfile.TarInfo(name)  # with no time and no owner, which would differ from one backup to the next
    member.size, member.mode = content.seek(0, io.SEEK_END), 0o600
    content.seek(0)
    tar.addfile(member, content)


def _checksum(content: IO[bytes]) -> str:
    return hashlib.file_digest(cast(io.BufferedIOBase, content), "sha256").hexdigest()

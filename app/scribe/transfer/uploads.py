"""An upload as a list of files. Nothing is ever unpacked under its own name, so no path can escape."""

import io
import os
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from tempfile import SpooledTemporaryFile
from typing import IO

import webencodings

from scribe.core.errors import Invalid, TooLarge
from scribe.transfer import layout

_LARGEST_DIRECTORY = 48 * 2**20
_MOST_TEXT = 2 * 2**30
_MOST_EXPANSION, _HARMLESS_SIZE = 100, 32 * 2**20
_BLOCK = 2**16
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, NotImplementedError, RuntimeError)


@dataclass(frozen=True)
class File:
    path: str
    format: layout.Format | None
    size: int
    saved_at: datetime | None
    open: Callable[[], IO[bytes]]

    @contextmanager
    def text(self) -> Iterator[IO[str]]:
        """With every line ending as a line feed."""
        with SpooledTemporaryFile(2**22, "w+", encoding="utf-8", newline=None) as text:
            try:
                with self.open() as content:
                    blocks = iter(partial(content.read, _BLOCK), b"")
                    for block in webencodings.iter_decode(blocks, "utf-8", errors="strict")[0]:
                        text.write(block)
            except UnicodeError:
                raise Invalid("It is neither UTF-8, nor UTF-16 with a byte order mark. Save it as UTF-8.") from None
            except _DAMAGE as error:
                raise Invalid(f"It cannot be unpacked: {error}.") from None
            text.seek(0)
            yield text


class _Upload(io.BufferedReader):
    def read(self, size: int | None = -1, /) -> bytes:
        # `ZipFile` takes in its whole directory with one read, and would spend minutes on a huge one.
        if size and size > _LARGEST_DIRECTORY:
            raise TooLarge(f"The archive's list of files is over the limit of {_LARGEST_DIRECTORY >> 20} MB. Split it.")
        return super().read(size)


def kept_open(upload: IO[bytes]) -> IO[bytes]:
    """The upload, for reading after its request has been answered."""
    if not upload.read(1):
        raise Invalid("The request has no body. Send the file, or a ZIP of the folder.")
    upload.seek(0)
    return _Upload(io.FileIO(os.dup(upload.fileno())))


def files_in(upload: IO[bytes], name: str) -> list[File]:
    size = upload.seek(0, os.SEEK_END)
    upload.seek(0)
    if upload.read(4) in (b"PK\x03\x04", b"PK\x05\x06") or name.lower().endswith(".zip"):
        return _archived(upload, name, size)
    upload.seek(0)
    return [File(name, layout.format_of(name, is_alone=True), size, None, lambda: upload)]


def _archived(upload: IO[bytes], name: str, size: int) -> list[File]:
    try:
        archive = zipfile.ZipFile(upload)
    except _DAMAGE as error:
        raise Invalid(f"{name} is not a whole ZIP archive ({error}). Make it again.") from None
    members = {_path(member): member for member in archive.infolist()}
    members = {path: member for path, member in members.items() if not path.startswith("__MACOSX/")}
    if len(members) > layout.MOST_FILES:
        raise TooLarge(f"{name} holds more than the limit of {layout.MOST_FILES:,} files. Import it in parts.")
    wrapper = _wrapper(members)
    files = [
        File(
            path.removeprefix(wrapper),
            layout.format_of(path, is_alone=len(members) == 1),
            member.file_size,
            _saved_at(member),
            partial(archive.open, member),
        )
        for path, member in sorted(members.items())
    ]
    # `ZipFile` gives no more of a file than the size that is stated for it.
    expanded = sum(file.size for file in files if file.format)
    if expanded > min(_MOST_TEXT, max(_HARMLESS_SIZE, size * _MOST_EXPANSION)):
        raise TooLarge(
            f"{name} expands to {expanded >> 20:,} MB of text. The limit is {_MOST_TEXT >> 30} GB, "
            f"and {_MOST_EXPANSION} times the archive's size."
        )
    return files


def _path(member: zipfile.ZipInfo) -> str:
    return unicodedata.normalize("NFC", member.filename).replace("\\", "/").removeprefix("./")


def _wrapper(members: dict[str, zipfile.ZipInfo]) -> str:
    """The one folder that holds everything, as in an archive that was made of a folder."""
    tops = {"".join(path.partition("/")[:2]) for path in members}
    top = tops.pop() if len(tops) == 1 else ""
    return top if top.endswith("/") and not top.startswith((".", "/")) else ""


def _saved_at(member: zipfile.ZipInfo) -> datetime | None:
    try:
        return datetime(*member.date_time, tzinfo=UTC) if member.date_time[0] > 1980 else None
    except ValueError:
        return None

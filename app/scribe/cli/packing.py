"""Making an upload of a file or folder. The files are only read."""

import os
import shutil
import time
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import IO, Any

from pathspec import GitIgnoreSpec

from scribe.cli.checkout import GitCheckout
from scribe.core.errors import SetupError
from scribe.transfer import layout


class Packing:
    def __init__(self, path: Path, *, all_markdown: bool) -> None:
        if not path.exists():
            raise SetupError(f"{path} does not exist.")
        self.path = path.resolve() if path.is_dir() else path.parent.resolve() / path.name
        self.root = _root(self.path)
        self.is_repository = not all_markdown and layout.is_repository([entry.name for entry in self.root.iterdir()])
        self.unread: dict[str, str] = {}

    def whereabouts(self) -> dict[str, Any]:
        """What the server knows it by at the next import."""
        if zipfile.is_zipfile(self.path):
            return {"name": self.path.name, "source": str(self.path)}
        about = {"name": self.root.name or "/", "source": str(self.root), "personal": self.root == Path.home()}
        with suppress(SetupError):
            checkout = GitCheckout(self.root)
            about |= {"remote": checkout.remote(), "subpath": checkout.folder}
        return about

    def write(self, file: IO[bytes]) -> None:
        with zipfile.ZipFile(file, "w") as archive:
            for marker in layout.VAULT_MARKERS:
                if (self.root / marker).is_dir() and self.path.is_dir():
                    archive.writestr(f"folder/{marker}/", "")
            for count, path in enumerate(self._walk() if self.path.is_dir() else [self.path], 1):
                if count > layout.MOST_FILES or file.tell() > layout.LARGEST_UPLOAD:
                    limits = f"{layout.MOST_FILES:,} files or {layout.LARGEST_UPLOAD >> 20} MB of text"
                    raise SetupError(f"{self.path} is over the limit of {limits}. Import it in parts.")
                self._add(archive, path)

    def _walk(self) -> Iterator[Path]:
        ignore = self.root / ".gitignore"
        lines = ignore.read_text(errors="replace").splitlines() if self.is_repository and ignore.is_file() else []
        ignored = GitIgnoreSpec.from_lines(lines)
        for folder, folders, names in os.walk(self.path, onerror=lambda error: self._note(error.filename, error)):
            here = Path(folder).relative_to(self.root)
            is_agents = any(part in layout.AGENT_FOLDERS for part in here.parts)
            folders[:] = [
                name
                for name in folders
                if layout.is_entered(name)
                and (is_agents or name in layout.AGENT_FOLDERS or not ignored.match_file(f"{here / name}/"))
            ]
            for name in names:
                path = (here / name).as_posix()
                if not layout.is_overlooked(path) and (layout.format_of(path) or not self.is_repository):
                    yield Path(folder, name)

    def _add(self, archive: zipfile.ZipFile, path: Path) -> None:
        name = path.relative_to(self.root).as_posix().encode(errors="replace").decode()
        is_alone = path == self.path
        if not is_alone and not Path(os.path.realpath(path)).is_relative_to(self.root):
            self.unread[name] = "It is a link to a file outside the folder."
            return
        try:
            status = path.stat()
            member = zipfile.ZipInfo(f"folder/{name}", max(time.gmtime(status.st_mtime)[:6], (1980, 1, 1, 0, 0, 0)))
            # An attachment is only listed.
            is_read = layout.format_of(name, is_alone=is_alone) and path.is_file()
            if is_read and status.st_size > layout.LARGEST_UPLOAD:
                self.unread[name] = f"It is over the limit of {layout.LARGEST_UPLOAD >> 20} MB."
            elif is_read:
                with path.open("rb") as content, archive.open(member, "w") as packed:
                    shutil.copyfileobj(content, packed)
            else:
                archive.writestr(member, "")
        except OSError as error:
            self._note(name, error)

    def _note(self, name: str, error: OSError) -> None:
        self.unread[name] = f"It cannot be read: {error.strerror}."


def _root(path: Path) -> Path:
    """Rules and issues are known by their place in the repository, however much of that is named."""
    folder = path if path.is_dir() else path.parent
    for above in (folder, *folder.parents):
        below = folder.relative_to(above).parts[:1]
        if above.name in layout.AGENT_FOLDERS and below in ((), ("rules",)):
            return above.parent
    return folder

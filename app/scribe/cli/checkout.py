"""What git says of a checkout."""

import os
import platform
import subprocess
from functools import cached_property
from pathlib import Path

from scribe.core.errors import SetupError
from scribe.syntax.files import LARGEST_FILE, source_text
from scribe.syntax.languages import language_of

_REGULAR_FILE = "100"
_UNCOMMITTED = "0"
"""Stands in for a blob id, and matches none."""


class GitCheckout:
    def __init__(self, path: Path) -> None:
        if not path.exists():
            raise SetupError(f"{path} does not exist.")
        self.root = path if path.is_dir() else path.parent
        found = self._git("rev-parse", "--show-toplevel", "HEAD", "--abbrev-ref", "HEAD").splitlines()
        if not found:
            raise SetupError(f"{path} is not in a git checkout with a commit.")
        self.root, self.commit, self.branch = Path(found[0]), found[1], found[2]
        self.folder = "/".join(path.resolve().relative_to(self.root.resolve()).parts)

    @cached_property
    def _remote_name(self) -> str:
        names = self._git("remote").split()
        return "origin" if "origin" in names or not names else names[0]

    def remote(self) -> str:
        if url := self._git("remote", "get-url", self._remote_name).strip():
            return url
        main_tree = Path(self._git("rev-parse", "--path-format=absolute", "--git-common-dir").strip()).parent
        return f"file://{platform.node()}/{main_tree.as_posix().lstrip('/')}"

    def objection(self) -> str:
        """Why this is not the default branch as everyone has it, if it is not."""
        tracking = f"refs/remotes/{self._remote_name}/"
        default = (
            self._git("symbolic-ref", "--quiet", f"{tracking}HEAD").strip().removeprefix(tracking)
            or self._guess_default()
        )
        upstream = self._git("rev-parse", "--quiet", "--verify", tracking + default).strip()
        is_detached_at_its_tip = self.branch == "HEAD" and upstream == self.commit
        if self.branch != default and not is_detached_at_its_tip:
            return "this is not the default branch"
        if upstream not in ("", self.commit) and self._git("rev-list", "-1", f"HEAD..{upstream}"):
            return "this branch is behind its remote"
        return "this checkout has uncommitted changes" if self._uncommitted else ""

    def files(self) -> dict[str, str]:
        """The blob id at each path, which is empty for what cannot be read here. Ignored files are left out."""
        files = {}
        for entry in self._entries("ls-files", "--stage", "-t", "--", self.folder or "."):
            details, _, path = entry.partition("\t")
            tag, mode, blob, _ = details.split()
            files[path] = blob if mode.startswith(_REGULAR_FILE) and tag != "S" else ""
        for path in self._uncommitted:
            if not os.path.lexists(self.root / path):
                files.pop(path, None)
            elif (self.root / path).is_file() and not (self.root / path).is_symlink():
                files[path] = _UNCOMMITTED
        return files

    def text(self, path: str) -> str | None:
        try:
            with (self.root / path).open("rb") as file:
                return source_text(file.read(LARGEST_FILE + 1))
        except OSError:
            return None

    @cached_property
    def _uncommitted(self) -> list[str]:
        changes = self._entries("status", "--porcelain", "--no-renames", "--untracked-files=all", "--ignore-submodules")
        return [change[3:] for change in changes if not change.startswith("??") or language_of(change)]

    def _guess_default(self) -> str:
        """For a repository that was not cloned, and so has no record of it."""
        branches = self._git("for-each-ref", "--format=%(refname:lstrip=2)", "refs/heads").split()
        branches += self._git(
            "for-each-ref", "--format=%(refname:lstrip=3)", f"refs/remotes/{self._remote_name}"
        ).split()
        return next((name for name in ("main", "master", "trunk") if name in branches), "".join(set(branches)))

    def _entries(self, command: str, *options: str) -> list[str]:
        listing = self._git(command, "-z", *options, check=True)
        return listing.split("\0")[:-1]

    def _git(self, *arguments: str, check: bool = False) -> str:
        """Its output, or nothing if it fails."""
        command = ["git", "--literal-pathspecs", "--no-optional-locks", "-C", str(self.root), *arguments]
        try:
            result = subprocess.run(command, capture_output=True, check=False)
        except FileNotFoundError:
            raise SetupError("`scribe scan` needs git, which is not installed.") from None
        if result.returncode and check:
            raise SetupError(f"git failed: {result.stderr.decode(errors='replace').strip()}")
        return "" if result.returncode else result.stdout.decode(errors="replace")

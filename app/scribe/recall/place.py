"""Where an event happened."""

import posixpath
import re
from dataclasses import dataclass

from scribe.projects.remotes import folder_identity, repository_identity
from scribe.recall.schemas import HookEvent

_LONGEST_IDENTITY = 600


@dataclass(frozen=True)
class Place:
    repository: str
    """Its identity, or empty if the event names no folder."""
    folder: str
    """The identity that it had before it got a remote."""
    branch: str
    cwd: str
    checkouts: tuple[str, ...]

    @classmethod
    def of(cls, event: HookEvent) -> Place:
        repo = event.repo
        root = _posix((repo and (repo.root or repo.worktree)) or event.cwd)
        checkouts = tuple(filter(None, [_posix(repo.worktree) if repo else "", root]))
        folder = folder_identity(root, event.machine)[:_LONGEST_IDENTITY] if root else ""
        identity = (repo and repository_identity(repo.remote, event.machine)) or folder
        branch, cwd = repo.branch if repo else "", _posix(event.cwd) or root
        return cls(identity[:_LONGEST_IDENTITY], folder, branch, cwd, checkouts)

    def within(self, path: str) -> str | None:
        """`path` relative to its checkout, or None if it lies outside."""
        absolute = posixpath.normpath(posixpath.join(self.cwd, _posix(path)))
        for checkout in self.checkouts:
            if f"{absolute}/".startswith(f"{checkout}/"):
                return absolute[len(checkout) + 1 :]
        return None

    def relative(self, path: str) -> str:
        """For path cues. A file outside the checkout keeps its whole path, so its name can still match."""
        return self.within(path) or _posix(path).lstrip("/")


def _posix(path: str) -> str:
    if re.match(r"[A-Za-z]:[\\/]", path):
        path = f"/{path[0].lower()}{path[2:]}"
    return path.replace("\\", "/").rstrip("/")

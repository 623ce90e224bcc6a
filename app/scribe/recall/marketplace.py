"""The plugin as a git repository of one commit, which is the form that Claude Code installs from."""

import hashlib
import json
from dataclasses import dataclass
from functools import cache
from io import BytesIO

from dulwich.index import commit_tree
from dulwich.object_format import DEFAULT_OBJECT_FORMAT
from dulwich.object_store import MemoryObjectStore
from dulwich.objects import Blob, Commit
from dulwich.pack import write_pack_objects
from dulwich.protocol import pkt_line

from scribe.core.settings import bundled

_FLUSH = pkt_line(None)
_REGULAR_FILE = 0o100644
_GENERATED = ("tsconfig.json", ".claude-plugin/types/")
_MANIFEST = ".claude-plugin/plugin.json"
_BUILD = "-build."


@dataclass(frozen=True)
class _Repository:
    head: bytes
    pack: bytes


def is_outdated(version: str) -> bool:
    """Whether a plugin was installed from other files than these. One run from a checkout has no build to compare."""
    return _BUILD in version and version != json.loads(_files()[_MANIFEST])["version"]


def advertisement() -> bytes:
    head = _repository().head
    refs = [head + b" HEAD\0shallow symref=HEAD:refs/heads/main\n", head + b" refs/heads/main\n"]
    return pkt_line(b"# service=git-upload-pack\n") + _FLUSH + b"".join(map(pkt_line, refs)) + _FLUSH


def upload_pack(request: bytes) -> bytes:
    """With one parentless commit there is nothing to negotiate: every fetch gets all of it."""
    done = b"done" in request
    shallow_update = _FLUSH if b"deepen" in request else b""
    acknowledgement = pkt_line(b"NAK\n") if done or b"have " in request else b""
    return shallow_update + acknowledgement + (_repository().pack if done else b"")


@cache
def _files() -> dict[str, bytes]:
    """Claude Code updates a plugin only when its version differs, so the version ends in a hash of the files."""
    folder = bundled("claude-plugin")
    paths = {path.relative_to(folder).as_posix(): path for path in sorted(folder.rglob("*")) if path.is_file()}
    files = {name: path.read_bytes() for name, path in paths.items() if not name.startswith(_GENERATED)}
    manifest = json.loads(files[_MANIFEST])
    manifest["version"] += f"{_BUILD}h{hashlib.sha256(repr(files).encode()).hexdigest()[:12]}"
    return files | {_MANIFEST: json.dumps(manifest, indent=2).encode()}


@cache
def _repository() -> _Repository:
    store, entries = MemoryObjectStore(), []
    for name, content in _files().items():
        blob = Blob.from_string(content)
        store.add_object(blob)
        entries.append((name.encode(), blob.id, _REGULAR_FILE))
    commit = Commit()
    commit.tree = commit_tree(store, entries)
    commit.author = commit.committer = b"Scribe <scribe@localhost>"
    commit.author_time = commit.commit_time = commit.author_timezone = commit.commit_timezone = 0
    commit.message = b"The Scribe plugin\n"
    store.add_object(commit)
    pack = BytesIO()
    write_pack_objects(pack, [store[sha] for sha in store], DEFAULT_OBJECT_FORMAT)
    return _Repository(commit.id, pack.getvalue())

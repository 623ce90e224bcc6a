"""Marking each snippet by how it compares with its canonical location."""

import posixpath
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

from sqlalchemy import and_, func, or_
from sqlmodel import col, select

from scribe.core.call import Call
from scribe.core.errors import Conflict
from scribe.core.redaction import redact
from scribe.core.tables import now
from scribe.projects.bindings import bindings_of
from scribe.projects.models import Binding
from scribe.records import reading, writing
from scribe.records.access import visible
from scribe.records.events import RecordChanged
from scribe.records.filters import Condition, in_project
from scribe.records.models import Record, Version
from scribe.snippets.comparison import Verdict, compare, compare_definition
from scribe.snippets.models import SnippetDetail
from scribe.snippets.schemas import LONGEST_CODE, Drift, Snippet
from scribe.snippets.service import SNIPPET
from scribe.syntax.languages import language_of


@dataclass(frozen=True)
class Marked:
    id: int
    title: str
    drift: Drift
    reason: str


@dataclass(frozen=True)
class _Watched:
    snippet: SnippetDetail
    title: str
    is_own: bool
    """Whether the caller wrote its code and chose its place. Otherwise it could be a way to read any of their files."""
    is_surely_here: bool
    """Otherwise its `repo` may name some other repository, so not finding it here says nothing."""


class Watch:
    """The snippets whose canonical location lies in one folder of a bound repository."""

    def __init__(
        self,
        call: Call,
        bindings: list[Binding],
        folder: str = "",
        is_shared: Callable[[int, str], bool] = lambda *_: False,
    ) -> None:
        """`is_shared` says whether the caller gives a project the definitions at a path anyway."""
        self.marked: list[Marked] = []
        self._db, self._repository = call.db, bindings[0].repository
        self._by_path: defaultdict[str, dict[int, _Watched]] = defaultdict(dict)
        for binding in bindings:
            for watched in _watched(call, binding):
                path = watched.snippet.locations[0]["path"]
                is_in_reach = watched.is_own or is_shared(binding.project_id, path)
                if path and is_in_reach and is_within(path, folder) and is_within(path, binding.subpath):
                    self._by_path[path][watched.snippet.id] = watched

    def __bool__(self) -> bool:
        return bool(self._by_path)

    def wanted(self, files: Mapping[str, str]) -> set[str]:
        """The paths whose blob some snippet has not been compared with."""
        return {
            path for path, watched in self._each() if files.get(path) not in (None, "", watched.snippet.source_blob)
        }

    def mark_absent(self, files: Mapping[str, str]) -> None:
        """A folder is not absent, and neither is what lies behind a link or in a submodule."""
        for path, watched in self._each():
            if not any(above in files for above in _upwards(path)) and not any(is_within(file, path) for file in files):
                self._mark(watched, Verdict("missing", "The file is not on the default branch."))

    def compare(self, path: str, blob: str, text: str | None) -> None:
        """`text` is None for a file that is too large, or not text."""
        for watched in self._by_path.get(path, {}).values():
            loaded = watched.snippet.code, watched.snippet.locations[:1]
            self._db.refresh(watched.snippet, with_for_update=True)
            if (watched.snippet.code, watched.snippet.locations[:1]) != loaded:  # left to the next scan
                continue
            verdict: Verdict | None
            if text is None:
                verdict = Verdict("unknown", "The file is over 1 MB, or is not text.")
            else:  # both are redacted, since one of them may have been when it was stored
                code, symbol = redact(watched.snippet.code)[0], watched.snippet.locations[0]["symbol"]
                verdict = (compare if watched.is_own else compare_definition)(
                    code, symbol, redact(text)[0], language_of(path)
                )
            if verdict:
                self._mark(watched, verdict, blob)

    def mark_unknown(self, reason: str) -> None:
        for _, watched in self._each():
            self._mark(watched, Verdict("unknown", reason))

    def _each(self) -> Iterator[tuple[str, _Watched]]:
        return ((path, watched) for path, here in self._by_path.items() for watched in here.values())

    def _mark(self, watched: _Watched, verdict: Verdict, blob: str = "") -> None:
        snippet = watched.snippet
        snippet.checked_at = now()
        if watched.is_surely_here or verdict.drift in ("current", "diverged"):
            snippet.drift, snippet.drift_reason = verdict.drift, verdict.reason
            snippet.source_repository, snippet.source_blob = self._repository, blob
            snippet.source_code = verdict.source_code[: LONGEST_CODE + 1]
            self.marked.append(Marked(snippet.id, watched.title, verdict.drift, verdict.reason))


def accept_source(call: Call, snippet_id: int) -> Snippet:
    entry = reading.fetch(call, SNIPPET, snippet_id, "editor")
    if entry.detail.drift != "diverged":
        raise Conflict(f"Snippet {snippet_id} has not diverged from its source, so there is nothing to accept.")
    writing.change(call, SNIPPET, entry, {"code": entry.detail.source_code})
    return reading.present(call, SNIPPET, entry)


def outdate_mark(event: RecordChanged) -> None:
    """A mark speaks of one piece of code and one place."""
    snippet: SnippetDetail = event.entry.detail
    has_moved = (
        snippet.locations[:1] != event.before["locations"][:1]
        or event.entry.record.project_id != event.before["project_id"]
    )
    if has_moved:
        snippet.source_repository = ""
    if not has_moved and snippet.code == snippet.source_code:
        snippet.drift = "current"
    elif has_moved or snippet.code != event.before["code"]:
        snippet.drift = snippet.checked_at = None
        snippet.drift_reason = snippet.source_blob = snippet.source_code = ""


def is_within(path: str, folder: str) -> bool:
    return not folder or f"{path}/".startswith(f"{folder}/")


def _upwards(path: str) -> Iterator[str]:
    while path:
        yield path
        path = posixpath.dirname(path)


def _watched(call: Call, binding: Binding) -> Iterator[_Watched]:
    """The project's snippets that do not name another of its repositories, and the caller's own that name this one."""
    others = {other.repository for other in bindings_of(call, binding.project_id)} - {binding.repository}
    aliases = () if others else ("", call.db.get_one(Record, binding.project_id).title.lower())
    scope = or_(in_project(binding.project_id), and_(in_project(None), col(Record.owner_id) == call.user.id))
    rows = (
        select(SnippetDetail, Record.title, Record.project_id, _is_own(call.user.id))
        .join(Record)
        .where(visible(call.user.id), scope)
    )
    for snippet, title, project_id, is_own in call.db.exec(rows.where(SnippetDetail.locations != [])):
        repo = snippet.locations[0]["repo"].lower()
        if _names(repo, binding.repository) and (project_id or is_own):
            yield _Watched(snippet, title, is_own, is_surely_here=True)
        elif (
            project_id
            and snippet.source_repository in ("", binding.repository)
            and not any(_names(repo, other) for other in others)
        ):
            yield _Watched(snippet, title, is_own, is_surely_here=repo in aliases or bool(snippet.source_repository))


def _is_own(user_id: int) -> Condition:
    def first_written_by(is_as_now: Condition) -> Condition:
        kept = select(func.coalesce(Version.editor_id, 0)).where(Version.record_id == Record.id, is_as_now)
        first = kept.order_by(col(Version.version)).limit(1).correlate(Record, SnippetDetail).scalar_subquery()
        return func.coalesce(first, Record.editor_id, 0) == user_id

    content = col(Version.content)
    return and_(
        first_written_by(content["code"].as_string() == SnippetDetail.code),
        first_written_by(content["locations"][0] == col(SnippetDetail.locations)[0]),
    )


def _names(repo: str, repository: str) -> bool:
    return f"/{repository.lower()}".endswith(f"/{repo}")

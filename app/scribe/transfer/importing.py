"""Running an import in short transactions, so that it shows progress, holds up nobody and can be stopped."""

import hashlib
import json
import logging
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import chain
from tempfile import TemporaryFile
from typing import IO, Any

from sqlalchemy.exc import DataError

from scribe.core.call import Call
from scribe.core.database import lock, open_session
from scribe.core.errors import ScribeError
from scribe.core.redaction import redact, redact_data
from scribe.core.schemas import MAX_ID
from scribe.core.settings import scratch_folder
from scribe.transfer import reading, storing, tying
from scribe.transfer.context import Context
from scribe.transfer.drafts import Draft, Skipped
from scribe.transfer.repositories import project_for
from scribe.transfer.schemas import ImportRequest, Item, Progress, Remark
from scribe.transfer.uploads import File

log = logging.getLogger(__name__)


_DEEPEST_NESTING = 50
_BATCH_SECONDS = 0.25
_MOST_SAVEPOINTS = 50  # past 64 in one transaction, PostgreSQL slows down for everyone


class Import:
    def __init__(self, call: Call, args: ImportRequest, files: list[File]) -> None:
        self.call, self.context = call, Context(args)
        self.files, self.left_out = reading.chosen(files, args)
        self.progress = Progress(stage="reading", total=len(self.files))
        self.sections: dict[bytes, str] = {}
        self.untied_count = 0
        is_repository = any(file.format == "instructions" or file.path.startswith(".beads/") for file in self.files)
        if is_repository and not (args.project_id or args.personal):
            project = project_for(call, args)
            self.context.repository_project_id = project.id or MAX_ID  # in a dry run, one that holds nothing
            self.progress.items.append(project)

    def run(self) -> Iterator[Progress]:
        """Runs after the request's own transaction has been committed."""
        try:
            with TemporaryFile(dir=scratch_folder()) as self.untied:
                yield from self._in_batches(self._containers_first(chain(self.left_out, self._read())), self._take)
                self.progress = Progress(stage="linking", total=self.untied_count)
                yield from self._in_batches(_spooled(self.untied), self._tie)
            yield Progress(stage="finished")
        except Exception:
            log.exception("An import failed")
            error = "The import stopped, and the server's log has the cause. What is listed was saved: import again."
            yield Progress(stage="failed", error=error)

    def _in_batches[T](self, things: Iterable[T], handle: Callable[[Call, T], None]) -> Iterator[Progress]:
        waiting, is_finished = iter(things), False
        while not is_finished:
            with open_session(self.call.db.get_bind().engine) as db, db.begin():
                lock(db, f"import {self.call.user.id}")  # or two imports of one folder would each create it
                call, deadline = replace(self.call, db=db, notices=[]), time.monotonic() + _BATCH_SECONDS
                is_finished = True
                for count, thing in enumerate(waiting, 1):
                    handle(call, thing)
                    if count == _MOST_SAVEPOINTS or time.monotonic() > deadline:
                        is_finished = False
                        break
            yield self.progress
            self.progress = self.progress.model_copy(update={"items": [], "remarks": []})

    def _read(self) -> Iterator[Draft | Skipped]:
        for file in self.files:
            yield from reading.drafts_in(file, self.context.args)
            self.progress.done += 1

    def _containers_first(
        self, drafts: Iterable[Draft | Skipped], rounds: int = _DEEPEST_NESTING
    ) -> Iterator[Draft | Skipped]:
        """A draft waits for its project and its parent, unless they never come."""
        with TemporaryFile(dir=scratch_folder()) as postponed:
            has_advanced = False
            for draft in drafts:
                if rounds and isinstance(draft, Draft) and not self.context.has_containers_of(draft):
                    _spool(postponed, draft)
                else:
                    has_advanced = True
                    yield draft
            if postponed.tell():
                yield from self._containers_first(
                    (draft for draft, _ in _spooled(postponed)), (rounds - 1) * has_advanced
                )

    def _take(self, call: Call, draft: Draft | Skipped) -> None:
        if isinstance(draft, Skipped):
            self._skip(draft.label, draft.reason)
        elif twin := self._twin(draft):
            self._skip(draft.label, f"It is the same as {twin}.")
        else:
            self._store(call, draft)

    def _twin(self, draft: Draft) -> str:
        """CLAUDE.md and AGENTS.md are often copies of each other."""
        if draft.format != "instructions":
            return ""
        digest = hashlib.sha256(repr(draft.fields | {"title": draft.label.partition(": ")[2]}).encode()).digest()
        first = self.sections.setdefault(digest, draft.label)
        return first if first.partition(": ")[0] != draft.label.partition(": ")[0] else ""

    def _store(self, call: Call, draft: Draft) -> None:
        redacted: list[str] = []
        try:
            if self.context.args.redact:
                draft, redacted = _without_credentials(draft)
            with call.db.begin_nested():
                item, needs_tying = storing.store(call, self.context, draft)
        except (ScribeError, DataError, ValueError) as error:
            self._skip(draft.label, _cause(error))
            return
        if item.outcome in ("created", "updated"):
            item.redacted = redacted
            self.progress.remarks += [Remark(source=draft.label, text=text) for text in draft.remarks]
        self.progress.items.append(item)
        if needs_tying and not self.context.args.dry_run:
            _spool(self.untied, draft, item.id)
            self.untied_count += 1

    def _tie(self, call: Call, spooled: tuple[Draft, int]) -> None:
        draft, record_id = spooled
        try:
            with call.db.begin_nested():
                texts = list(tying.tie(call, self.context, draft, record_id))
        except (ScribeError, DataError) as error:
            texts = [f"Its links were not made. {_cause(error)}"]
        self.progress.remarks += [Remark(source=draft.label, text=text) for text in texts]
        self.progress.done += 1

    def _skip(self, label: str, reason: str) -> None:
        label, reason = (redact(text.encode(errors="replace").decode())[0] for text in (label, reason))
        self.progress.items.append(Item(source=label, outcome="skipped", reason=reason))


def _without_credentials(draft: Draft) -> tuple[Draft, list[str]]:
    """Only its content is counted: the rest holds copies of that, such as a heading in its key."""
    content, found = redact_data(draft.model_dump(include={"fields", "properties", "logs"}))
    if not found:
        return draft, []
    return Draft.model_validate(redact_data(draft.model_dump(exclude=set(content)))[0] | content), found


def _cause(error: Exception) -> str:
    return str(error) if isinstance(error, ScribeError) else "It holds a value that cannot be stored."


def _spool(file: IO[bytes], draft: Draft, record_id: int | None = None) -> None:
    file.write(f"[{draft.model_dump_json()},{json.dumps(record_id)}]\n".encode())


def _spooled(file: IO[bytes]) -> Iterator[tuple[Draft, Any]]:
    file.seek(0)
    for draft, record_id in map(json.loads, file):
        yield Draft.model_validate(draft), record_id

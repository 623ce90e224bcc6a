"""The `issues.jsonl` of beads, with one issue on each line."""

import json
from collections.abc import Iterator
from datetime import datetime
from functools import partial
from typing import IO, Any

from pydantic import AliasChoices, BaseModel, ConfigDict, Field, model_validator

from scribe.core.errors import Invalid
from scribe.core.tables import now
from scribe.core.validation import validate
from scribe.transfer.drafts import Draft, Skipped, signed
from scribe.transfer.readers.dates import moment

_LONGEST_LINE = 8 * 2**20
_STATUSES = {"in_progress": "in_progress", "hooked": "in_progress", "closed": "done"}
_PRIORITIES = {"0": "urgent", "1": "high", "2": "medium", "3": "low", "4": "low"}
_BLOCKING = ("blocks", "conditional-blocks", "waits-for")
_SINGLE = {"parent-child": "parent_id", "caused-by": "caused_by_id"}


class _Part(BaseModel):
    model_config = ConfigDict(extra="allow", coerce_numbers_to_str=True, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _without_nulls(cls, given: Any) -> Any:
        return {key: value for key, value in given.items() if value is not None} if isinstance(given, dict) else given


class _Dependency(_Part):
    depends_on_id: str = Field(validation_alias=AliasChoices("depends_on_id", "id"))
    type: str = Field(default="blocks", validation_alias=AliasChoices("type", "dependency_type"))


class _Comment(_Part):
    text: str = ""
    author: str = ""
    created_at: str = ""


class _Issue(_Part):
    id: str
    title: str
    description: str = ""
    design: str = ""
    acceptance_criteria: str = ""
    notes: str = ""
    status: str = "open"
    priority: str = ""
    issue_type: str = "task"
    labels: list[str] | str = []
    parent: str = ""
    dependencies: list[_Dependency] = []
    comments: list[_Comment] = []
    close_reason: str = ""
    created_at: str = ""
    updated_at: str = ""
    due_at: str = ""


def read_beads(path: str, lines: IO[str]) -> Iterator[Draft | Skipped]:
    for number, line in enumerate(iter(partial(lines.readline, _LONGEST_LINE), ""), 1):
        if len(line) == _LONGEST_LINE:
            raise Invalid(f"Line {number} is over the limit of {_LONGEST_LINE >> 20} MB, so reading stopped there.")
        if not line.strip():
            continue
        try:
            issue = validate(_Issue, json.loads(line))
            is_deleted = issue.status == "tombstone"
            yield Skipped(f"{path}: {issue.id}", "It was deleted in beads.") if is_deleted else _draft(path, issue)
        except (ValueError, RecursionError) as error:
            yield Skipped(f"{path}: line {number}", f"It is not valid JSON: {getattr(error, 'msg', 'too large')}.")
        except Invalid as error:
            yield Skipped(f"{path}: line {number}", str(error))


def _draft(path: str, issue: _Issue) -> Draft:
    remarks: list[str] = []

    def when(text: str) -> datetime | None:
        try:
            return moment(text) if text else None
        except ValueError as error:
            remarks.append(f"{error}, so it is left out.")
            return None

    created, due = when(issue.created_at), when(issue.due_at)
    status = issue.status.strip().lower().replace("-", "_").replace(" ", "_")
    priority = _PRIORITIES.get(issue.priority.strip().upper().removeprefix("P").removesuffix(".0"))
    if issue.priority and not priority:
        remarks.append(f"The priority {issue.priority[:40]} is not one of 0 to 4, so it is left out.")
    labels = issue.labels.split(",") if isinstance(issue.labels, str) else issue.labels
    # A state or a type that Scribe lacks can still be filtered by.
    marks = [mark for mark in (status, issue.issue_type) if mark not in ("open", "task", "bug", *_STATUSES)]
    fields = {
        "title": issue.title,
        "body": _body(issue),
        "tags": [tag for tag in (*labels, *marks) if tag.strip("#/ ")],
        "status": _STATUSES.get(status, "todo"),
        "task_kind": "issue" if issue.issue_type == "bug" else "work",
        "priority": priority,
        "due_date": due and due.date().isoformat(),
    }
    logs = [
        {"content": signed(comment.text, comment.author), "created_at": when(comment.created_at) or created or now()}
        for comment in issue.comments
        if comment.text.strip()
    ]
    further = {key: value for key, value in (issue.model_extra or {}).items() if not key.endswith("_count")}
    draft = {
        "format": "beads",
        "label": f"{path}: {issue.id}",
        "key": f"beads:{issue.id}@{created.date()}" if created else f"{path}#{issue.id}",
        "is_key_universal": bool(created),
        "name": issue.id,
        "namespace": path,
        "link_names": [issue.id.lower()],
        "kind": "task",
        "fields": fields,
        "logs": logs,
        "created_at": created,
        "updated_at": when(issue.updated_at),
        "properties": {"aliases": [issue.id]} | further,
        "remarks": remarks,
    }
    return validate(Draft, draft | _ties(issue))


def _body(issue: _Issue) -> str:
    parts = {
        "Design": issue.design,
        "Acceptance criteria": issue.acceptance_criteria,
        "Notes": issue.notes,
        "Reason for closing": issue.close_reason,
    }
    headed = [f"## {heading}\n\n{text}" for heading, text in parts.items() if text.strip()]
    return "\n\n".join(filter(None, [issue.description, *headed]))


def _ties(issue: _Issue) -> dict[str, Any]:
    """A dependency that neither blocks nor nests becomes a link."""
    single: dict[str, str | None] = dict.fromkeys(_SINGLE.values())
    blockers, related = [], []
    for dependency in issue.dependencies:
        name = dependency.depends_on_id
        if dependency.type in _BLOCKING:
            blockers.append(name)
        elif dependency.type in _SINGLE and not single[_SINGLE[dependency.type]]:
            single[_SINGLE[dependency.type]] = name
        else:
            related.append(name)
    if issue.parent and not single["parent_id"]:
        single["parent_id"] = issue.parent
    return {"references": single | {"blocked_by": blockers}, "related": related}

"""What tasks announce."""

from dataclasses import dataclass

from scribe.core.call import Call
from scribe.core.events import announce
from scribe.records.kinds import Entry
from scribe.tasks.models import OPEN, TaskDetail


@dataclass(frozen=True)
class TaskStarted:
    """Its status has become in_progress."""

    entry: Entry[TaskDetail]


@dataclass(frozen=True)
class TaskFinished:
    """Its status has become done."""

    entry: Entry[TaskDetail]


@dataclass(frozen=True)
class TaskCancelled:
    entry: Entry[TaskDetail]


@dataclass(frozen=True)
class TaskReopened:
    """It was done or cancelled, and is open again."""

    entry: Entry[TaskDetail]


@dataclass(frozen=True)
class TaskLogged:
    task_id: int


_ON_REACHING = {"in_progress": TaskStarted, "done": TaskFinished, "cancelled": TaskCancelled}


def announce_status(call: Call, entry: Entry[TaskDetail], before: str) -> None:
    status = entry.detail.status
    if status in OPEN and before not in OPEN:
        announce(call, TaskReopened(entry))
    if status != before and status in _ON_REACHING:
        announce(call, _ON_REACHING[status](entry))

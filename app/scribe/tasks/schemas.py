from datetime import date
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from scribe.core.schemas import ById, FilledText, Id, Input, Output, Paged, Paragraph, Reply, Timestamp
from scribe.records.schemas import FullRecord, Ids, RecordCreate, RecordList, RecordUpdate, Reference, Summary
from scribe.tasks.schedule import clean_schedule

TaskStatus = Literal["todo", "in_progress", "done", "cancelled"]
TaskSort = Literal["work", "issue", "spike"]
Priority = Literal["low", "medium", "high", "urgent"]


def _plausible(day: date) -> date:
    if not 1970 <= day.year <= 2999:
        raise ValueError("must be in the years 1970 to 2999")
    return day


Day = Annotated[date, AfterValidator(_plausible)]
Schedule = Annotated[str, Field(max_length=300), AfterValidator(clean_schedule)]
SessionId = Annotated[str, Field(min_length=1, max_length=200)]


class TaskFields(Input):
    priority: Priority | None = None
    due_date: Day | None = None
    milestone_id: Id | None = None
    parent_id: Id | None = None
    caused_by_id: Id | None = None
    """The task that caused an issue."""
    time_limit_minutes: Id | None = None
    """Of a spike."""
    recurrence: Schedule | None = None
    """daily, weekly, monthly or an RRULE."""


class TaskCreate(TaskFields, RecordCreate):
    status: TaskStatus = "todo"
    task_kind: TaskSort = "work"
    """An issue mends something; a spike answers a question."""
    blocked_by: Ids = []
    answer: Paragraph = ""


class TaskUpdate(TaskFields, RecordUpdate):
    status: TaskStatus | None = None
    task_kind: TaskSort | None = None
    blocked_by: Ids | None = None
    answer: Paragraph | None = None


class StatusChange(ById):
    status: TaskStatus
    answer: Paragraph | None = None
    """Needed to finish a spike."""


class TaskList(RecordList):
    status: TaskStatus | Literal["open"] | None = None
    task_kind: TaskSort | None = None
    priority: Priority | None = None
    milestone_id: Id | None = None
    parent_id: Id | None = None
    due_before: date | None = None
    """That day included, as in due_after."""
    due_after: date | None = None
    ready: bool = False
    """Open, unblocked and not held."""
    order: Literal["recent", "best", "plan"] = "recent"


class InSession(Input):
    session_id: SessionId | None = None
    """Leave out in Claude Code."""


class ClaimRequest(InSession, ById):
    take_over: bool = False
    """From the session that holds it. Ask the user first."""


class ClaimRelease(InSession, ById):
    pass


class NextTaskRequest(InSession):
    project_id: Id | None = None
    milestone_id: Id | None = None
    claim: bool = True


class LogCreate(InSession, ById):
    content: FilledText


class LogList(Paged, ById):
    pass


class Log(Output):
    id: int
    content: str
    created_at: Timestamp
    author: str | None
    """The author's name, unless that is the caller."""
    session_id: str | None
    """Only of the caller's own sessions."""


class NewLog(Reply, Log):
    task_id: int


class Holder(Output):
    holder: str
    """The name of the user whose session holds the task."""
    since: Timestamp
    session_id: str | None
    """Only of the caller's own sessions."""


class TaskReference(Reference):
    status: TaskStatus


class TaskSummary(Summary):
    status: TaskStatus
    task_kind: TaskSort
    priority: Priority | None
    due_date: date | None
    milestone_id: int | None
    parent_id: int | None
    recurrence: str | None
    blocked: bool
    """Whether a task that blocks it is still open."""
    claim: Holder | None


class _LatestFirst(Output):
    """As a last base class, its fields lead the reply."""

    id: int
    title: str
    logs: list[Log]
    """The latest work logs, newest first."""
    log_count: int


class Task(FullRecord, TaskSummary, _LatestFirst):
    order_index: int
    milestone: str | None
    """The milestone's title."""
    caused_by_id: int | None
    time_limit_minutes: int | None
    answer: str
    next_occurrence: date | None
    occurrence_of_id: int | None
    """The recurring task that this one was made from."""
    blockers: list[TaskReference]
    blocks: list[TaskReference]
    subtasks: list[TaskReference]


class NextTask(Reply):
    task: Task | None

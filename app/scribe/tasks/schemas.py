from typing import Literal

from scribe.core.schemas import ById, FilledText, Output, Paged, Reply, Timestamp
from scribe.records.schemas import FullRecord, RecordCreate, RecordList, RecordUpdate, Summary

TaskStatus = Literal["todo", "in_progress", "done", "cancelled"]


class TaskCreate(RecordCreate):
    status: TaskStatus = "todo"


class TaskUpdate(RecordUpdate):
    status: TaskStatus | None = None


class StatusChange(ById):
    status: TaskStatus


class TaskList(RecordList):
    status: TaskStatus | None = None


class LogCreate(ById):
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


class NewLog(Reply, Log):
    task_id: int


class TaskSummary(Summary):
    status: TaskStatus


class Task(FullRecord, TaskSummary):
    logs: list[Log]
    """The latest work logs, newest first."""
    log_count: int

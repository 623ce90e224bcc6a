from typing import Any

from sqlmodel import Session, col

from scribe.core.call import Call
from scribe.core.schemas import Page, Paged
from scribe.index.chunks import Passage
from scribe.records import listing
from scribe.records.kinds import Entry, Kind
from scribe.tasks import logs
from scribe.tasks.models import TaskDetail
from scribe.tasks.schemas import Task, TaskList, TaskSummary

_LOGS_SHOWN = Paged(limit=10)


class TaskKind(Kind[TaskDetail, Task]):
    name, detail, schema = "task", TaskDetail, Task

    def passages(self, db: Session, entry: Entry[TaskDetail]) -> list[Passage]:
        return super().passages(db, entry) + logs.log_passages(db, entry.record.id)

    def related(self, call: Call, entry: Entry[TaskDetail]) -> dict[str, Any]:
        latest = logs.latest_logs(call, entry.record.id, _LOGS_SHOWN)
        return {"logs": latest.items, "log_count": latest.total}

    def brief(self, db: Session, entry: Entry[TaskDetail]) -> str:
        return entry.detail.status.replace("_", " ")


TASK = TaskKind()


def list_tasks(call: Call, args: TaskList) -> Page[TaskSummary]:
    where = [col(TaskDetail.status) == args.status] if args.status else []
    return listing.list_records(call, TASK, args, TaskSummary, *where)

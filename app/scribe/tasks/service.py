from collections.abc import Iterable
from typing import Any

from sqlalchemy import Label
from sqlmodel import Session, col

from scribe.core.call import Call
from scribe.core.database import as_object, as_objects
from scribe.core.errors import Invalid
from scribe.core.schemas import Page, Paged
from scribe.index.chunks import Passage
from scribe.records import listing, reading, writing
from scribe.records.access import if_in_sight
from scribe.records.filters import Condition
from scribe.records.kinds import Entry, Kind
from scribe.records.models import Record
from scribe.tasks import claims, conditions, events, logs, recurrence, relations
from scribe.tasks.models import OPEN, Claim, TaskDetail
from scribe.tasks.schemas import Task, TaskCreate, TaskList, TaskSummary

_LOGS_SHOWN = Paged(limit=10)
_MOST_RELATIVES = 200
_ORDERS = {"recent": listing.NEWEST_FIRST, "best": conditions.BEST_FIRST, "plan": conditions.PLAN_ORDER}


class TaskKind(Kind[TaskDetail, Task]):
    name, detail, schema = "task", TaskDetail, Task
    unversioned = frozenset({"order_index", "next_occurrence"})
    incidental = frozenset({"status", "priority", "task_kind"})

    def passages(self, db: Session, entry: Entry[TaskDetail]) -> list[Passage]:
        answer = [Passage(entry.detail.answer, entry.record.title, "answer")] if entry.detail.answer else []
        return super().passages(db, entry) + answer + logs.log_passages(db, entry.record.id)

    def assign(self, call: Call, entry: Entry[TaskDetail], values: dict[str, Any]) -> None:
        relations.assign(call, entry, values)

    def check(self, call: Call, entry: Entry[TaskDetail]) -> None:
        task = entry.detail
        if task.task_kind == "spike" and task.status == "done" and not task.answer.strip():
            raise Invalid("answer: is needed, since a spike closes with its answer. If it has none, cancel it.")

    def related(self, call: Call, entry: Entry[TaskDetail]) -> dict[str, Any]:
        latest = logs.latest_logs(call, entry.record.id, _LOGS_SHOWN)
        return {"logs": latest.items, "log_count": latest.total}

    def marks(self, user_id: int) -> Iterable[Label[Any]]:
        for name in sorted(self.record_relations):
            yield if_in_sight(user_id, getattr(TaskDetail, name)).label(name)
        yield if_in_sight(user_id, TaskDetail.milestone_id, "title").label("milestone")
        yield conditions.blocked(user_id).label("blocked")
        yield as_object(claims.holders(user_id).where(col(Claim.task_id) == Record.id).correlate(Record)).label("claim")
        relatives = {"blockers": conditions.blockers, "blocks": conditions.dependants, "subtasks": conditions.subtasks}
        for name, rows in relatives.items():
            yield as_objects(rows(user_id).order_by(col(conditions.other.id)).limit(_MOST_RELATIVES)).label(name)

    def references(self, db: Session, entry: Entry[TaskDetail]) -> dict[str, Any]:
        return super().references(db, entry) | {"blocked_by": relations.blocker_ids(db, entry.record.id)}

    def tells_apart(self, call: Call, new: Entry[TaskDetail], old: Entry[TaskDetail]) -> bool:
        """Work comes round again, and "Write the tests" may be a step of many plans."""
        places = [getattr(new.detail, name) not in (None, getattr(old.detail, name)) for name in relations.PLACES]
        return not {new.detail.status, old.detail.status} <= set(OPEN) or any(places)

    def label(self, entry: Entry[TaskDetail]) -> str:
        return label(entry.detail.task_kind)

    def brief(self, db: Session, entry: Entry[TaskDetail]) -> str:
        return ": ".join(filter(None, [entry.detail.status.replace("_", " "), entry.detail.answer[:300]]))


TASK = TaskKind()


def label(task_kind: str) -> str:
    return "task" if task_kind == "work" else task_kind


def create_task(call: Call, args: TaskCreate) -> Task:
    """A step or a subtask lands where its milestone or parent is."""
    if "project_id" not in args.model_fields_set and (home_id := args.milestone_id or args.parent_id):
        args.project_id = reading.require(call, home_id).project_id
    return writing.create(call, TASK, args)


def follow_change(call: Call, entry: Entry[TaskDetail], before: dict[str, Any]) -> None:
    """Keep up what depends on a task's fields. `before` is empty for a new one."""
    task = entry.detail
    if task.milestone_id != before.get("milestone_id"):
        relations.put_last(call.db, task)
    timing = task.model_dump(mode="json", include={"recurrence", "due_date"})
    was_cancelled = before.get("status") == "cancelled"
    if any(before.get(name) != timing[name] for name in timing) or was_cancelled != (task.status == "cancelled"):
        recurrence.reschedule(call.db, entry)
    if not before:
        return
    if entry.record.project_id != before["project_id"]:
        relations.leave_subtasks_behind(call, entry.record)
    if task.status not in OPEN:
        claims.forget(call.db, task.id)
    events.announce_status(call, entry, before["status"])


def list_tasks(call: Call, args: TaskList) -> Page[TaskSummary]:
    return listing.list_records(call, TASK, args, TaskSummary, *_narrowing(call, args), order=_ORDERS[args.order])


def _narrowing(call: Call, args: TaskList) -> Iterable[Condition]:
    if args.status:
        yield conditions.is_open() if args.status == "open" else col(TaskDetail.status) == args.status
    if args.task_kind:
        yield col(TaskDetail.task_kind) == args.task_kind
    if args.priority:
        yield col(TaskDetail.priority) == args.priority
    if args.milestone_id:
        yield col(TaskDetail.milestone_id) == _place(call, args, args.milestone_id, "milestone")
    if args.parent_id:
        yield col(TaskDetail.parent_id) == _place(call, args, args.parent_id, TASK.name)
    if args.due_before:
        yield col(TaskDetail.due_date) <= args.due_before
    if args.due_after:
        yield col(TaskDetail.due_date) >= args.due_after
    if args.ready:
        yield conditions.ready(call.user.id)


def _place(call: Call, args: TaskList, record_id: int, kind: str) -> int:
    """A milestone or parent says where to look, whatever the session's project is."""
    args.model_fields_set.add("project_id")
    return reading.require(call, record_id, kind=kind).id

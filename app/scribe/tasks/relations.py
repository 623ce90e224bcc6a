"""A task's ties to its milestone, parent, cause and blockers."""

from typing import Any

from sqlalchemy import CompoundSelect, func, union_all
from sqlmodel import Session, col, delete, select

from scribe.core.call import Call
from scribe.core.database import lock
from scribe.core.errors import Invalid
from scribe.records.access import visible_ids
from scribe.records.kinds import Entry, kind_of
from scribe.records.models import Record
from scribe.records.reading import require
from scribe.records.writing import revising
from scribe.tasks.models import Dependency, TaskDetail

_KIND_OF_TARGET = {"milestone_id": "milestone", "parent_id": "task", "caused_by_id": "task"}
PLACES = ("milestone_id", "parent_id")
"""These lie in the task's own project."""


def assign(call: Call, entry: Entry[TaskDetail], values: dict[str, Any]) -> None:
    record, task = entry.record, entry.detail
    for name, kind in _KIND_OF_TARGET.items():
        if values.get(name) and require(call, values[name], kind=kind).id == record.id:
            raise Invalid(f"{name}: a task cannot name itself.")
    for name in PLACES:
        if (target_id := getattr(task, name)) and call.db.get_one(Record, target_id).project_id != record.project_id:
            if name in values:
                raise Invalid(f"{name}: is in another project than this task. Move the task there, or leave this out.")
            setattr(task, name, None)  # the task has moved
    if "blocked_by" in values:
        _set_blockers(call, record.id, values["blocked_by"] or [])
    named = [name for name in ("parent_id", "blocked_by") if values.get(name)]
    if named and _waits_for_itself(call.db, record.id):
        raise Invalid(
            f"{' and '.join(named)}: would make a cycle, in which this task waits for itself. "
            "A task waits for its blockers and for its subtasks."
        )


def blocker_ids(db: Session, task_id: int) -> set[int]:
    return set(db.exec(select(Dependency.blocker_id).where(Dependency.task_id == task_id)))


def put_last(db: Session, task: TaskDetail) -> None:
    """For a task that has just joined or left a milestone."""
    last = select(func.max(TaskDetail.order_index)).where(TaskDetail.milestone_id == task.milestone_id)
    last_index = db.scalar(last.where(TaskDetail.id != task.id)) if task.milestone_id else None
    task.order_index = 0 if last_index is None else last_index + 1


def leave_subtasks_behind(call: Call, parent: Record) -> None:
    """For a task that has moved to another project."""
    children = select(Record).join(TaskDetail, col(TaskDetail.id) == Record.id).where(TaskDetail.parent_id == parent.id)
    for child in call.db.exec(children.with_for_update(key_share=True, of=Record)).all():
        entry = kind_of(child).load(call.db, child)
        with revising(call, kind_of(child), entry):
            entry.detail.parent_id = None


def _set_blockers(call: Call, task_id: int, wanted: list[int]) -> None:
    """Those that the caller cannot see stay."""
    present = blocker_ids(call.db, task_id)
    if dropped := present - set(wanted):
        own = delete(Dependency).where(col(Dependency.task_id) == task_id, col(Dependency.blocker_id).in_(dropped))
        call.db.exec(own.where(col(Dependency.blocker_id).in_(visible_ids(call.user.id))))
    for blocker_id in wanted:
        if require(call, blocker_id, kind="task").id not in present:
            call.db.add(Dependency(task_id=task_id, blocker_id=blocker_id))


def _waits_for_itself(db: Session, task_id: int) -> bool:
    """Tasks in the trash count, so that restoring one can never close a cycle."""
    lock(db, "dependencies")  # or two writers could each close half of one
    waits: CompoundSelect[int, int] = union_all(
        select(col(Dependency.task_id).label("waiter"), col(Dependency.blocker_id).label("awaited")),
        select(col(TaskDetail.parent_id), col(TaskDetail.id)),
    )
    first, further = waits.subquery(), waits.subquery()
    reached = select(first.c.awaited).where(first.c.waiter == task_id).cte(recursive=True)
    reached = reached.union(select(further.c.awaited).join(reached, further.c.waiter == reached.c.awaited))
    return bool(db.scalar(select(reached.c.awaited).where(reached.c.awaited == task_id).limit(1)))

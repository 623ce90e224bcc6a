"""Milestones: a plan, and the tasks that are its steps."""

from collections.abc import Iterable
from typing import Any

from sqlalchemy import Label, func, select
from sqlmodel import Session, col

from scribe.core.call import Call
from scribe.core.database import as_object, as_objects
from scribe.core.errors import Invalid, NotFound
from scribe.core.schemas import MAX_ID, Page
from scribe.records import listing, reading, writing
from scribe.records.kinds import Entry
from scribe.records.models import Record
from scribe.records.placement import ProjectPart
from scribe.tasks import conditions
from scribe.tasks.conditions import other, other_task
from scribe.tasks.milestone_schemas import (
    Milestone,
    MilestoneAddress,
    MilestoneCreate,
    MilestoneList,
    MilestoneSummary,
    MilestoneUpdate,
    StepOrder,
)
from scribe.tasks.models import MilestoneDetail, TaskDetail

IN_ORDER = (col(MilestoneDetail.order_index), col(Record.id))

_MOST_STEPS_SHOWN = 500
_STEP_ORDER = (col(other_task.order_index), col(other.id))


class MilestoneKind(ProjectPart[MilestoneDetail, Milestone]):
    name, detail, schema = "milestone", MilestoneDetail, Milestone
    unversioned = frozenset({"order_index"})
    incidental = frozenset({"status"})

    def marks(self, user_id: int) -> Iterable[Label[Any]]:
        steps = conditions.others(user_id, col(other_task.milestone_id) == Record.id)
        counted, status = steps.with_only_columns(func.count()), col(other_task.status)
        yield counted.where(status != "cancelled").scalar_subquery().label("step_count")
        yield counted.where(status == "done").scalar_subquery().label("steps_done")
        yield as_objects(steps.order_by(*_STEP_ORDER).limit(_MOST_STEPS_SHOWN)).label("steps")
        waiting = conditions.blocked(user_id, other)
        yield as_object(steps.where(conditions.is_open(other_task)).order_by(waiting, *_STEP_ORDER)).label("next_step")

    def tells_apart(self, call: Call, new: Entry[MilestoneDetail], old: Entry[MilestoneDetail]) -> bool:
        return old.detail.status != "active"

    def brief(self, db: Session, entry: Entry[MilestoneDetail]) -> str:
        return entry.detail.status


MILESTONE = MilestoneKind()


def create_milestone(call: Call, args: MilestoneCreate) -> Milestone:
    if args.order_index is None:
        last = select(func.max(MilestoneDetail.order_index)).join(Record, col(Record.id) == MilestoneDetail.id)
        last_index = call.db.scalar(last.where(col(Record.project_id) == (args.project_id or call.project_id)))
        args.order_index = 0 if last_index is None else min(last_index + 1, MAX_ID)
    return writing.create(call, MILESTONE, args)


def list_milestones(call: Call, args: MilestoneList) -> Page[MilestoneSummary]:
    where = [col(MilestoneDetail.status) == args.status] if args.status else []
    return listing.list_records(call, MILESTONE, args, MilestoneSummary, *where, order=IN_ORDER)


def require_address(call: Call, args: MilestoneAddress | MilestoneUpdate) -> None:
    """A URL names the project as well as the milestone."""
    if args.project_id not in (None, reading.require(call, args.id, kind=MILESTONE.name).project_id):
        raise NotFound(f"Project {args.project_id} has no milestone {args.id}. A milestone stays in its project.")


def reorder_steps(call: Call, args: StepOrder) -> Milestone:
    entry = reading.fetch(call, MILESTONE, args.id, "editor")
    in_order = (
        select(TaskDetail).filter_by(milestone_id=args.id).order_by(col(TaskDetail.order_index), col(TaskDetail.id))
    )
    steps = {step.id: step for step in call.db.scalars(in_order)}
    for task_id in args.task_ids:
        if reading.require(call, task_id, "editor").id not in steps:
            raise Invalid(f"task_ids: {task_id} is not a step of milestone {args.id}. Set its milestone_id first.")
    for position, task_id in enumerate(dict.fromkeys([*args.task_ids, *steps])):
        steps[task_id].order_index = position
    return reading.present(call, MILESTONE, entry)

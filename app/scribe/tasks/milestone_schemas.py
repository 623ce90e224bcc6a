from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from scribe.core.schemas import ById, Id, Input, Line, Offset, Text
from scribe.records.schemas import (
    FullRecord,
    Ids,
    RecordCreate,
    RecordList,
    RecordRead,
    RecordUpdate,
    Reference,
    Summary,
)
from scribe.tasks.schemas import TaskReference

MilestoneStatus = Literal["active", "done", "cancelled"]


class MilestoneCreate(RecordCreate):
    status: MilestoneStatus = "active"
    order_index: Offset | None = None
    """Last, by default."""


class MilestoneUpdate(RecordUpdate):
    status: MilestoneStatus | None = None
    order_index: Offset | None = None


class MilestoneAddress(ById):
    project_id: Id | None = None


class MilestoneRead(MilestoneAddress, RecordRead):
    pass


class MilestoneList(RecordList):
    status: MilestoneStatus | None = None


class Step(Input):
    title: Line
    body: Text = ""


def _step(step: Any) -> Any:
    return {"title": step} if isinstance(step, str) else step


class PlanStart(Input):
    title: Line
    body: Text = ""
    """Goal, approach and verification."""
    steps: list[Annotated[Step, BeforeValidator(_step)]] = Field(default=[], max_length=100)
    project_id: Id | None = None
    force: bool = False
    """Even if an active plan matches."""


class StepOrder(ById):
    task_ids: Ids
    """These come first, in this order."""


class MilestoneProgress(Reference):
    status: MilestoneStatus
    order_index: int
    step_count: int
    """Cancelled steps aside."""
    steps_done: int
    next_step: TaskReference | None
    """The first open step, preferring one that is not blocked."""


class MilestoneSummary(Summary, MilestoneProgress):
    pass


class Milestone(FullRecord, MilestoneSummary):
    steps: list[TaskReference]


class Plan(Milestone):
    created: bool
    """False if an active milestone matched, and was handed back instead."""

"""The state of a project's work, as the primer and the project page show it."""

from sqlalchemy import func
from sqlmodel import col

from scribe.core.call import Call
from scribe.core.schemas import Page
from scribe.projects.schemas import Overview, SystemSummary
from scribe.projects.systems import list_systems
from scribe.records.access import not_superseded
from scribe.records.filters import Condition
from scribe.records.models import Record
from scribe.records.schemas import RecordList
from scribe.tasks import conditions
from scribe.tasks.conditions import other, other_task
from scribe.tasks.milestone_schemas import MilestoneList, MilestoneSummary
from scribe.tasks.milestones import list_milestones
from scribe.tasks.schemas import TaskList, TaskSummary
from scribe.tasks.service import list_tasks

_MOST_TASKS = 15
_MOST_PLANS = 6
_MOST_SYSTEMS = 30


def overview(call: Call, project_id: int) -> Overview:
    return Overview(
        plans=recent_plans(call, project_id),
        ready=ready_tasks(call, project_id),
        waiting=waiting_tasks(call, project_id),
        held=held_tasks(call, project_id),
        systems=systems(call, project_id),
    )


def recent_plans(call: Call, project_id: int) -> Page[MilestoneSummary]:
    """The active ones, by when they or their steps last changed."""
    steps = conditions.others(call.user.id, col(other_task.milestone_id) == Record.id)
    last_step = steps.with_only_columns(func.max(other.updated_at)).scalar_subquery()
    order = (func.greatest(Record.updated_at, last_step).desc(), col(Record.id).desc())
    active = MilestoneList(project_id=project_id, status="active", limit=_MOST_PLANS)
    return list_milestones(call, active, not_superseded(call.user.id), order=order)


def ready_tasks(call: Call, project_id: int) -> Page[TaskSummary]:
    return _tasks(call, project_id, conditions.ready(call.user.id))


def waiting_tasks(call: Call, project_id: int) -> Page[TaskSummary]:
    return _tasks(call, project_id, conditions.pending(call.user.id), ~conditions.HELD, conditions.stuck(call.user.id))


def held_tasks(call: Call, project_id: int, *where: Condition) -> Page[TaskSummary]:
    return _tasks(call, project_id, conditions.HELD, *where)


def systems(call: Call, project_id: int) -> Page[SystemSummary]:
    return list_systems(call, RecordList(project_id=project_id, limit=_MOST_SYSTEMS))


def _tasks(call: Call, project_id: int, *where: Condition) -> Page[TaskSummary]:
    return list_tasks(call, TaskList(project_id=project_id, order="best", limit=_MOST_TASKS), *where)

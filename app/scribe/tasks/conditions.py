"""What is true of a task, as SQL over `Record` joined to `TaskDetail`.

A task that the user cannot see counts for nothing: even that it blocks would tell of it.
"""

from datetime import timedelta
from functools import lru_cache
from typing import Any

from sqlalchemy import and_, case, func, or_, select
from sqlalchemy.orm import aliased
from sqlmodel import col

from scribe.core.database import Rows
from scribe.records.access import constant, not_superseded, visible
from scribe.records.filters import Condition
from scribe.records.models import Record
from scribe.sessions.models import ClaudeSession
from scribe.tasks.models import OPEN, Claim, Dependency, MilestoneDetail, TaskDetail, TaskLog

IDLE_LIMIT = timedelta(hours=2)

other, other_task = aliased(Record), aliased(TaskDetail)
"""A task that is related to the one in question."""

IN_FORCE = and_(col(Claim.state) == constant("held"), col(ClaudeSession.last_seen_at) > func.now() - IDLE_LIMIT)
"""Of a claim joined to its session."""
_CLAIMS = select(col(Claim.task_id)).join(ClaudeSession).where(col(Claim.task_id) == Record.id, IN_FORCE)
HELD = _CLAIMS.correlate(Record).exists()
_MILESTONE = select(col(MilestoneDetail.order_index)).where(col(MilestoneDetail.id) == TaskDetail.milestone_id)
_LAST_LOG = select(func.max(TaskLog.created_at)).where(col(TaskLog.task_id) == Record.id).correlate(Record)

LAST_WORKED_ON = func.greatest(Record.updated_at, _LAST_LOG.scalar_subquery())
PLAN_ORDER: tuple[Any, ...] = (col(TaskDetail.order_index), col(Record.id))
BEST_FIRST: tuple[Any, ...] = (
    case({"urgent": 0, "high": 1, "medium": 2, "low": 4}, value=col(TaskDetail.priority), else_=3),
    col(TaskDetail.due_date).asc().nulls_last(),
    col(TaskDetail.status) == "todo",
    _MILESTONE.correlate(TaskDetail).scalar_subquery().asc().nulls_last(),
    *PLAN_ORDER,
)


def is_open(task: Any = TaskDetail) -> Condition:
    return col(task.status).in_(list(map(constant, OPEN)))


def claimed_by(session_pk: Any, state: str = "held") -> Condition:
    own = select(col(Claim.task_id)).where(col(Claim.session_pk) == session_pk, col(Claim.state) == constant(state))
    return col(Record.id).in_(own)


def others(user_id: int, *where: Condition) -> Rows:
    """The visible tasks that `where` relates to the enclosing query's record."""
    rows = select(col(other.id), col(other.title), col(other_task.status)).select_from(other)
    rows = rows.join(other_task, col(other_task.id) == other.id).where(visible(user_id, "viewer", other), *where)
    return rows.correlate(Record)


def blockers(user_id: int) -> Rows:
    return others(user_id, col(Dependency.task_id) == Record.id, col(Dependency.blocker_id) == other.id)


def dependants(user_id: int) -> Rows:
    return others(user_id, col(Dependency.blocker_id) == Record.id, col(Dependency.task_id) == other.id)


def subtasks(user_id: int) -> Rows:
    return others(user_id, col(other_task.parent_id) == Record.id)


@lru_cache(maxsize=256)
def blocked(user_id: int, task: Any = Record) -> Condition:
    blocker, detail = aliased(Record), aliased(TaskDetail)
    rows = (
        select(col(blocker.id))
        .join(detail, col(detail.id) == blocker.id)
        .join(Dependency, col(Dependency.blocker_id) == blocker.id)
    )
    rows = rows.where(col(Dependency.task_id) == task.id, is_open(detail), visible(user_id, "viewer", blocker))
    return rows.correlate(task).exists()


@lru_cache(maxsize=256)
def pending(user_id: int) -> Condition:
    return and_(is_open(), not_superseded(user_id))


@lru_cache(maxsize=256)
def stuck(user_id: int) -> Condition:
    """It has an open blocker or subtask, or is the step of a cancelled plan."""
    plan = aliased(Record)
    dropped = _MILESTONE.join(plan, col(plan.id) == MilestoneDetail.id).correlate(TaskDetail)
    dropped = dropped.where(col(MilestoneDetail.status) == constant("cancelled"), visible(user_id, "viewer", plan))
    return or_(blocked(user_id), subtasks(user_id).where(is_open(other_task)).exists(), dropped.exists())


@lru_cache(maxsize=256)
def ready(user_id: int) -> Condition:
    return and_(pending(user_id), ~HELD, ~stuck(user_id))

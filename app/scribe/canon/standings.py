"""Which projects an idea reaches, and where each stands on it, as SQL over `Record` as the idea."""

from functools import lru_cache
from typing import Any

from sqlalchemy import ColumnElement, and_, case, false, func, or_, select
from sqlalchemy.orm import aliased, join
from sqlmodel import col

from scribe.accounts.models import User
from scribe.canon.models import Answer, IdeaDetail, OnPlatform
from scribe.core.database import Rows
from scribe.records.access import PROJECT, constant, if_in_sight, visible
from scribe.records.filters import Condition
from scribe.records.models import Record
from scribe.tasks.models import TaskDetail

IDEA = "idea"

project, _task, _idea = aliased(Record), aliased(Record), aliased(IdeaDetail)
_idea_on, _project_on = aliased(OnPlatform), aliased(OnPlatform)

_TASK_STATUS = (
    select(col(TaskDetail.status))
    .join(_task, col(_task.id) == TaskDetail.id)
    .where(col(TaskDetail.id) == Answer.task_id, col(_task.deleted_at).is_(None))
    .correlate(Answer)
    .scalar_subquery()
)
_OUTCOMES = {"done": "adopted", "todo": "owed", "in_progress": "owed"}
# An owed answer follows its task, so that no way of closing, reopening or deleting the task can leave it behind.
_FOLLOWING_TASK = case(*((constant(k), constant(v)) for k, v in _OUTCOMES.items()), value=_TASK_STATUS)
_VERDICT = case((col(Answer.verdict) == constant("owed"), _FOLLOWING_TASK), else_=col(Answer.verdict))
STATE = func.coalesce(_VERDICT, constant("unanswered"))
NEEDS_REVIEW = and_(_VERDICT.is_not(None), col(Answer.revision) < _idea.revision)
IS_OPEN = or_(_VERDICT.is_(None), col(Answer.revision) < _idea.revision)


def reached(*columns: Any) -> Rows:
    """One row for each project on a platform of the idea. The caller adds the access predicate."""
    shares_platform = (
        select(col(_idea_on.platform_id))
        .join(_project_on, col(_project_on.platform_id) == _idea_on.platform_id)
        .where(col(_idea_on.record_id) == _idea.id, col(_project_on.record_id) == project.id)
        .correlate(_idea, project)
    )
    pairs = join(_idea, project, and_(col(project.kind) == constant(PROJECT), shares_platform.exists()))
    answered = and_(col(Answer.idea_id) == _idea.id, col(Answer.project_id) == project.id)
    return select(*columns).select_from(pairs.outerjoin(Answer, answered))


def in_sight(user_id: int) -> Rows:
    """The fields of `Standing`, for the enclosing query's idea."""
    answerer = select(col(User.name)).where(col(User.id) == Answer.answerer_id).correlate(Answer).scalar_subquery()

    def if_answered(column: Any) -> ColumnElement[Any]:
        return case((_VERDICT.is_not(None), column))

    rows = reached(
        col(project.id).label("project_id"),
        col(project.title).label("project"),
        STATE.label("state"),
        NEEDS_REVIEW.label("needs_review"),
        if_answered(Answer.reason).label("reason"),
        if_in_sight(user_id, Answer.task_id).label("task_id"),
        if_answered(answerer).label("answered_by"),
        if_answered(Answer.answered_at).label("answered_at"),
        func.coalesce(visible(user_id, "editor", project), false()).label("can_answer"),
    )
    return rows.where(col(_idea.id) == Record.id, visible(user_id, "viewer", project)).correlate(Record)


def open_in(project_id: Any) -> Condition:
    """The record is a live idea that waits for the project's answer, or for another look."""
    waiting = reached(col(_idea.id)).where(col(project.id) == project_id, ~col(_idea.retired), IS_OPEN)
    return col(Record.id).in_(waiting.correlate(None))


@lru_cache(maxsize=1024)
def no_settled_idea(project_id: int | None) -> Condition:
    """For menus: the record is no idea, or one that is open in the project."""
    return or_(col(Record.kind) != constant(IDEA), open_in(project_id) if project_id else false())

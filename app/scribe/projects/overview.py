"""The state of a project's work, as the primer and the project page show it."""

from functools import lru_cache

from sqlalchemy import bindparam, func
from sqlmodel import col

from scribe.core.call import Call
from scribe.projects.schemas import Overview, SystemSummary
from scribe.projects.systems import BY_TITLE, SYSTEM
from scribe.records.access import PROJECT, constant, not_superseded
from scribe.records.filters import Condition
from scribe.records.listing import Shortlist
from scribe.records.models import Record
from scribe.records.reading import require
from scribe.tasks import conditions
from scribe.tasks.conditions import other, other_task
from scribe.tasks.milestone_schemas import MilestoneSummary
from scribe.tasks.milestones import IN_ORDER, MILESTONE
from scribe.tasks.models import MilestoneDetail
from scribe.tasks.schemas import TaskSummary
from scribe.tasks.service import TASK

_MOST_TASKS, _MOST_PLANS, _MOST_MILESTONES, _MOST_SYSTEMS = 15, 6, 50, 30
_IN_PROJECT = col(Record.project_id) == bindparam("project_id")
_ACTIVE = col(MilestoneDetail.status) == constant("active")


class Shortlists:
    """One user's. Each takes `project_id`, and `held` also the `session_pk` whose claims it leaves out."""

    def __init__(self, user_id: int) -> None:
        def tasks(*where: Condition) -> Shortlist[TaskSummary]:
            return Shortlist(user_id, TASK, TaskSummary, [_IN_PROJECT, *where], conditions.BEST_FIRST, _MOST_TASKS)

        self.ready = tasks(conditions.ready(user_id))
        self.waiting = tasks(conditions.pending(user_id), ~conditions.HELD, conditions.stuck(user_id))
        self.held = tasks(conditions.HELD, ~conditions.claimed_by(bindparam("session_pk")))
        steps = conditions.others(user_id, col(other_task.milestone_id) == Record.id)
        touched = func.greatest(
            Record.updated_at, steps.with_only_columns(func.max(other.updated_at)).scalar_subquery()
        )
        active = [_IN_PROJECT, _ACTIVE, not_superseded(user_id)]
        self.plans = Shortlist(user_id, MILESTONE, MilestoneSummary, active, [touched.desc()], _MOST_PLANS)
        active_first = [_ACTIVE.desc(), *IN_ORDER]
        self.milestones = Shortlist(user_id, MILESTONE, MilestoneSummary, [_IN_PROJECT], active_first, _MOST_MILESTONES)
        self.systems = Shortlist(user_id, SYSTEM, SystemSummary, [_IN_PROJECT], BY_TITLE, _MOST_SYSTEMS)


shortlists = lru_cache(maxsize=64)(Shortlists)


def overview(call: Call, project_id: int) -> Overview:
    require(call, project_id, kind=PROJECT)
    lists, where = shortlists(call.user.id), {"project_id": project_id}
    return Overview(
        plans=lists.plans.read(call, **where),
        ready=lists.ready.read(call, **where),
        waiting=lists.waiting.read(call, **where),
        held=lists.held.read(call, **where, session_pk=0),
        systems=lists.systems.read(call, **where),
    )

"""Starting a plan, unless it has been started before."""

from sqlalchemy import select
from sqlmodel import col

from scribe.core.call import Call
from scribe.core.database import lock
from scribe.core.errors import Invalid
from scribe.records import duplicates, filters, reading, sameness, writing
from scribe.records.access import PROJECT, not_superseded, visible
from scribe.records.models import Record
from scribe.tasks.milestone_schemas import MilestoneCreate, Plan, PlanStart
from scribe.tasks.milestones import MILESTONE, create_milestone
from scribe.tasks.models import MilestoneDetail
from scribe.tasks.service import TASK

_MATCHING_SCORE = 0.85
_ACTIVE = col(Record.id).in_(select(col(MilestoneDetail.id)).where(col(MilestoneDetail.status) == "active"))


def start_plan(call: Call, args: PlanStart) -> Plan:
    if not (project_id := args.project_id or call.project_id):
        raise Invalid("project_id: is needed, since this session has no project. list_projects shows them.")
    reading.require(call, project_id, "editor", kind=PROJECT)
    lock(call.db, f"plans {project_id}")
    milestone_id = None if args.force else _matching_plan(call, project_id, args)
    if is_new := milestone_id is None:
        milestone = MilestoneCreate(title=args.title, body=args.body, project_id=project_id, force=True)
        milestone_id = create_milestone(call, milestone).id
        for step in args.steps:
            writing.add(call, TASK, step.model_dump() | {"project_id": project_id, "milestone_id": milestone_id})
    else:
        call.notices.append("Not saved: this active plan matches. Go on from next_step, or repeat with force: true.")
    assert milestone_id
    return Plan(**dict(reading.present(call, MILESTONE, reading.fetch(call, MILESTONE, milestone_id))), created=is_new)


def _matching_plan(call: Call, project_id: int, args: PlanStart) -> int | None:
    """Looser than the duplicate gate: a session that has lost its context words the same plan afresh."""
    active = select(col(Record.id), col(Record.title)).where(_ACTIVE, filters.in_project(project_id))
    titles: dict[int, str] = dict(
        call.db.execute(active.where(visible(call.user.id), not_superseded(call.user.id))).tuples().all()
    )
    for milestone_id, title in titles.items():
        if sameness.say_the_same(title, args.title):
            return milestone_id
    query = duplicates.query_for(call, args.title, args.body)
    for hit in duplicates.rank_peers(call, MILESTONE, project_id, query, _ACTIVE).hits:
        if hit.score >= _MATCHING_SCORE and not sameness.differ_in_particulars(
            titles.get(hit.record_id, ""), args.title
        ):
            return hit.record_id
    return None

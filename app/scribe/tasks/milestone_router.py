from scribe.core.call import Call
from scribe.core.operations import Router
from scribe.core.schemas import Done, Page
from scribe.records import reading, trash, writing
from scribe.tasks import milestones, plans
from scribe.tasks.milestone_schemas import (
    Milestone,
    MilestoneAddress,
    MilestoneCreate,
    MilestoneList,
    MilestoneRead,
    MilestoneSummary,
    MilestoneUpdate,
    Plan,
    PlanStart,
    StepOrder,
)
from scribe.tasks.milestones import MILESTONE

router = Router("milestones")


@router("POST /api/plans", "write", tool=True)
def start_plan(call: Call, args: PlanStart) -> Plan:
    """Save a plan as a milestone with ordered step tasks. If an active plan matches, that one comes back instead."""
    return plans.start_plan(call, args)


@router("GET /api/projects/{project_id}/milestones", "read", tool=True)
def list_milestones(call: Call, args: MilestoneList) -> Page[MilestoneSummary]:
    """List plans, with their progress."""
    return milestones.list_milestones(call, args)


@router("POST /api/projects/{project_id}/milestones", "write", tool=True, status=201)
def create_milestone(call: Call, args: MilestoneCreate) -> Milestone:
    """Create a plan without steps."""
    return milestones.create_milestone(call, args)


@router("GET /api/projects/{project_id}/milestones/{id}", "read", tool=True)
def get_milestone(call: Call, args: MilestoneRead) -> Milestone:
    """Open a plan, with its steps."""
    milestones.require_address(call, args)
    return reading.read(call, MILESTONE, args)


@router("PATCH /api/projects/{project_id}/milestones/{id}", "write", tool=True)
def update_milestone(call: Call, args: MilestoneUpdate) -> Milestone:
    """Change the named fields of a plan."""
    milestones.require_address(call, args)
    return writing.update(call, MILESTONE, args)


@router("DELETE /api/projects/{project_id}/milestones/{id}", "write", tool=True)
def delete_milestone(call: Call, args: MilestoneAddress) -> Done:
    """Move a plan to the trash. Its steps stay."""
    milestones.require_address(call, args)
    return trash.discard(call, args.id, MILESTONE.name)


@router("POST /api/milestones/{id}/order", "write", tool=True)
def reorder_steps(call: Call, args: StepOrder) -> Milestone:
    """Reorder the steps of a plan."""
    return milestones.reorder_steps(call, args)

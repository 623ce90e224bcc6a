"""The moments that Scribe's own tools reach. They come in the tool's reply, so they need no hooks."""

from sqlmodel import col, select

from scribe.core.call import Call
from scribe.core.operations import OperationFinished
from scribe.options import service as options
from scribe.projects.bindings import bindings_of
from scribe.recall import moments
from scribe.recall.sending import send_menu
from scribe.recall.situation import Situation
from scribe.recall.tuning import RecallOptions
from scribe.records.access import founded_projects
from scribe.records.models import Record
from scribe.rules.moments import MomentName
from scribe.tasks.milestone_schemas import PlanStart
from scribe.tasks.schemas import Task

_MOMENT_OF_STATUS: dict[str, MomentName] = {"in_progress": "starting_task", "done": "finishing_task"}


def add_moment(call: Call, event: OperationFinished) -> None:
    chosen = options.read(call.db, RecallOptions, call.user.id)
    reached = moments.at_tool(event.operation.name, chosen)
    is_status_set = isinstance(event.result, Task) and "status" in event.args.model_fields_set
    if is_status_set and (moment := _MOMENT_OF_STATUS.get(event.result.status)):
        reached[moment] = "the task's status was set"
    if not reached:
        return
    subject = getattr(event.result, "task", event.result)
    named = getattr(subject, "project_id", None) or getattr(event.args, "project_id", None)
    project_id = named or call.project_id
    base = Situation.at(call, project_id if project_id and _is_trusted(call, project_id) else None, chosen)
    situation = base.on("start" if "start" in reached else "moment", moments=reached, plan=_plan_in(event))
    if text := send_menu(call, [situation]).text:
        call.notices.append(text)


def _plan_in(event: OperationFinished) -> str:
    plan = event.args
    return (
        "\n".join([*(step.title for step in plan.steps), plan.title, plan.body]) if isinstance(plan, PlanStart) else ""
    )


def _is_trusted(call: Call, project_id: int) -> bool:
    """Someone else's project puts no rules into a session until its user has bound it."""
    owned = select(Record.id).where(Record.id == project_id, col(Record.id).in_(founded_projects(call.user.id)))
    return bool(call.db.exec(owned).first() or bindings_of(call, project_id))

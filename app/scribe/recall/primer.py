"""What a session is told when it starts: its own work first, then its project's."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

from sqlalchemy import bindparam

from scribe.accounts.profile import profile_facts
from scribe.canon.answers import count_open
from scribe.core.call import Call
from scribe.core.schemas import Page, Paged
from scribe.projects.bindings import projects_with_remote
from scribe.projects.models import ProjectDetail
from scribe.projects.overview import shortlists
from scribe.recall import design, handoffs
from scribe.recall.briefing import Line, Section, compose
from scribe.recall.menu import Menu
from scribe.recall.wording import age, record_line, shorten
from scribe.records import reading
from scribe.records.access import PROJECT
from scribe.records.listing import Shortlist
from scribe.records.schemas import Summary
from scribe.records.search import summarise
from scribe.sessions import service as sessions
from scribe.tasks import claims
from scribe.tasks.conditions import LAST_WORKED_ON, claimed_by
from scribe.tasks.logs import latest_logs
from scribe.tasks.schemas import TaskSummary
from scribe.tasks.service import TASK, label

MAX_CHARACTERS = 4000

_MOST_OWN_TASKS, _MOST_WAITING, _MOST_HELD = 8, 5, 8


@dataclass(frozen=True)
class Outset:
    """What a section is written for."""

    call: Call
    project: Summary | None
    source: str = ""
    """Of the session's start: startup, resume, compact or clear. Empty for `enter_project`."""


def compose_primer(call: Call, project_id: int | None, source: str = "", budget: int = MAX_CHARACTERS) -> Menu:
    project = summarise(call, [reading.require(call, project_id, kind=PROJECT).id])[project_id] if project_id else None
    outset = Outset(call, project, source)
    sections = [section(outset) for section in SESSION_SECTIONS]
    if project:
        sections += [section(call, project.id) for section in PROJECT_SECTIONS]
    return compose(sections, budget)


def _whereabouts(outset: Outset) -> Section:
    project, session = outset.project, sessions.current(outset.call)
    if project is None:
        return Section([Line(_binding_hint(outset.call, session.repository))] if session and session.repository else [])
    owner = f", owned by {shorten(project.owner, 40)}" if project.owner else ""
    entered = session.entered_project_id if session and outset.source else None
    landing = f"project #{entered}, which this session entered" if entered else "it"
    return Section(
        [Line(f"Scribe project #{project.id}: {shorten(project.title, 120)}{owner}. New records land in {landing}.")]
    )


def _binding_hint(call: Call, repository: str) -> str:
    """The start of a title is all of an unbound project's text that ever reaches a session unasked."""
    known = [f"#{project.id} {shorten(project.title, 40)}" for project in projects_with_remote(call, repository)]
    how = "create_project makes one and binds it. If it was renamed or moved, bind_repository binds its old one."
    if known:
        how = f"Projects with this remote: {', '.join(known)}. If the user agrees, bind_repository binds one."
    return f"Scribe: this repository ({shorten(repository, 200)}) is not bound to a project.\n{how}"


def _own_tasks(outset: Outset) -> Section:
    """Of any project: the session chose them itself."""
    tasks = _claimed(outset.call, "held")
    lines = [
        _task_line(outset.call, task, logs=2 if position == 0 else 1, length=400 if position == 0 else 200)
        for position, task in enumerate(tasks.items)
    ]
    return Section(lines, "This session holds:", tasks.total, "tasks that this session holds", essential=3)


def _lost_tasks(outset: Outset) -> Section:
    tasks = _claimed(outset.call, "lapsed")
    lines = [_task_line(outset.call, task) for task in tasks.items]
    return Section(lines, "This session no longer holds:", tasks.total, "tasks that it no longer holds", essential=2)


def _handoff(outset: Outset) -> Section:
    handoff = handoffs.latest_for_session(outset.call, outset.project.id if outset.project else None, outset.source)
    if handoff is None:
        return Section()
    lines = [f"  Task held: #{handoff.task.id} {shorten(handoff.task.title, 120)}"] if handoff.task else []
    lines += [
        f"  {name}: {text}" for name, text in (("Last answer", handoff.answer), ("Summary", handoff.summary)) if text
    ]
    return Section(
        list(map(Line, lines)), f"Handoff from the last session here ({age(handoff.updated_at)}):", essential=3
    )


def _goal(call: Call, project_id: int) -> Section:
    goal = call.db.get_one(ProjectDetail, project_id).goal
    return Section([Line(f"Project goal: {shorten(goal, 400)}")] if goal else [])


def _profile(call: Call, project_id: int) -> Section:
    facts = profile_facts(call.db, call.user.id)
    return Section([Line(f"The user {label}: {shorten(text, 160)}") for label, text in facts.items()])


def _plans(call: Call, project_id: int) -> Section:
    plans, lines = shortlists(call.user.id).plans.read(call, project_id=project_id), []
    for plan in plans.items:
        following = f"; next is #{step.id} {shorten(step.title, 80)}" if (step := plan.next_step) else ""
        progress = f"{plan.steps_done} of {plan.step_count} steps done{following}"
        lines.append(Line(f"{record_line(plan.kind, plan)}: {progress}", plan))
    return Section(lines, "Active plans:", plans.total, "plans (list_milestones)")


def _ready_tasks(call: Call, project_id: int) -> Section:
    tasks = shortlists(call.user.id).ready.read(call, project_id=project_id)
    lines = [_task_line(call, task, logs=1) for task in tasks.items]
    return Section(lines, "Open tasks that are ready, best first:", tasks.total, "ready tasks (list_tasks, next_task)")


def _waiting_tasks(call: Call, project_id: int) -> Section:
    tasks = shortlists(call.user.id).waiting.read(call, project_id=project_id)
    lines = [_task_line(call, task) for task in tasks.items[:_MOST_WAITING]]
    return Section(lines, "Open tasks that are not ready:", tasks.total, "waiting tasks")


def _held_by_others(call: Call, project_id: int) -> Section:
    tasks = shortlists(call.user.id).held.read(call, project_id=project_id, session_pk=_session_pk(call))
    lines = [_task_line(call, task) for task in tasks.items[:_MOST_HELD]]
    return Section(lines, "Held by other sessions:", tasks.total, "held tasks")


def _systems(call: Call, project_id: int) -> Section:
    systems = shortlists(call.user.id).systems.read(call, project_id=project_id)
    lines = [Line(f"- [system] #{system.id} {shorten(system.title, 60)}") for system in systems.items]
    return Section(lines, "Systems:", systems.total, "systems (list_systems)")


def _open_ideas(call: Call, project_id: int) -> Section:
    count = count_open(call, project_id)
    text = f"Family ideas that wait for this project's answer: {count} (list_family_ideas with state open)."
    return Section([Line(text)] if count else [])


SESSION_SECTIONS: list[Callable[[Outset], Section]] = [_whereabouts, _own_tasks, _lost_tasks, _handoff]
"""These come first, with or without a project."""
PROJECT_SECTIONS: list[Callable[[Call, int], Section]] = [
    _goal,
    _profile,
    _plans,
    _ready_tasks,
    _waiting_tasks,
    _held_by_others,
    _systems,
    _open_ideas,
    design.primer_section,
]


def _claimed(call: Call, state: str) -> Page[TaskSummary]:
    return _claims_list(call.user.id, state).read(call, session_pk=_session_pk(call))


@lru_cache(maxsize=128)
def _claims_list(user_id: int, state: str) -> Shortlist[TaskSummary]:
    own = claimed_by(bindparam("session_pk"), state)
    return Shortlist(user_id, TASK, TaskSummary, [own], [LAST_WORKED_ON.desc()], _MOST_OWN_TASKS)


def _session_pk(call: Call) -> int:
    return call.agent.session_pk if call.agent else 0


def _task_line(call: Call, task: TaskSummary, logs: int = 0, length: int = 200) -> Line:
    facts = [task.status.replace("_", " "), task.priority and f"{task.priority} priority"]
    facts += [f"due {task.due_date}" if task.due_date else None, "blocked" if task.blocked else None]
    if task.claim and not claims.is_this_session(call, task.claim):
        facts.append(claims.describe(task.claim))
    text = f"{record_line(label(task.task_kind), task)}: {', '.join(filter(None, facts))}"
    for log in latest_logs(call, task.id, Paged(limit=logs)).items if logs else ():
        byline = f", by {shorten(log.author, 40)}" if log.author else ""
        text += f"\n  Log ({age(log.created_at)}{byline}): {shorten(log.content, length)}"
    return Line(text, task)

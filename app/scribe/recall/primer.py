"""What a session is told about its project when it starts."""

from sqlmodel import col

from scribe.core.call import Call
from scribe.core.schemas import Paged
from scribe.projects.bindings import projects_with_remote
from scribe.projects.service import PROJECT
from scribe.recall.menu import Menu
from scribe.recall.offers import Offer
from scribe.recall.wording import age, record_line, shorten
from scribe.records import listing, reading
from scribe.records.schemas import RecordList, Summary
from scribe.tasks.logs import latest_logs
from scribe.tasks.models import TaskDetail
from scribe.tasks.schemas import TaskSummary
from scribe.tasks.service import TASK

MAX_CHARACTERS = 4000

_MOST_TASKS = 15
_ROOM_FOR_LAST_LINE = 80


def project_primer(call: Call, project_id: int, characters: int = MAX_CHARACTERS) -> Menu:
    project = reading.present(call, PROJECT, reading.fetch(call, PROJECT, project_id))
    owner = f", owned by {shorten(project.owner, 40)}" if project.owner else ""
    lines = [f"Scribe project #{project.id}: {shorten(project.title, 120)}{owner}. New records land in it."]
    if project.goal:
        lines.append(f"Goal: {shorten(project.goal, 500)}")
    tasks = listing.list_records(
        call,
        TASK,
        RecordList(project_id=project_id, limit=_MOST_TASKS),
        TaskSummary,
        col(TaskDetail.status).in_(["todo", "in_progress"]),
        order=(col(TaskDetail.status) == "todo", *listing.NEWEST_FIRST),
    )
    lines.append("Open tasks:" if tasks.items else "No task is open.")
    shown: list[tuple[Summary, Offer]] = []
    for task in tasks.items:
        line = f"{record_line(TASK.name, task)}: {task.status.replace('_', ' ')}"
        for log in latest_logs(call, task.id, Paged(limit=1)).items:
            line += f"\n  Last log ({age(log.created_at)}): {shorten(log.content, 300)}"
        if len("\n".join([*lines, line])) > characters - _ROOM_FOR_LAST_LINE:
            break
        lines.append(line)
        shown.append((task, Offer(task.id, "primer", "an open task of the project")))
    if left_out := tasks.total - len(shown):
        lines.append(f"Left out: {left_out} more open tasks, which list_tasks has.")
    return Menu("\n".join(lines), shown)


def binding_hint(call: Call, repository: str) -> Menu:
    if not repository:
        return Menu()
    known = [f"#{project.id} {shorten(project.title, 60)}" for project in projects_with_remote(call, repository)]
    how = "create_project makes one and binds it; bind_repository binds an existing one."
    if known:
        how = f"Projects with this remote: {', '.join(known)}. If the user agrees, bind_repository binds one."
    return Menu(f"Scribe: this repository ({shorten(repository, 200)}) is not bound to a project.\n{how}")

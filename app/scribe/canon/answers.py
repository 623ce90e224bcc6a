"""Answering ideas, and the overview of all answers."""

from functools import lru_cache

from sqlalchemy import Select, bindparam, func, select
from sqlmodel import col

from scribe.canon import platforms, standings
from scribe.canon.models import Answer, IdeaDetail, OnPlatform
from scribe.canon.schemas import AnswerGiven, FamilyList, FamilyRow, Idea
from scribe.canon.service import IDEA
from scribe.core.call import Call
from scribe.core.errors import Conflict, Invalid
from scribe.core.schemas import Page
from scribe.records import listing, reading, writing
from scribe.records.access import PROJECT, not_superseded, visible
from scribe.records.kinds import Entry
from scribe.records.models import Record
from scribe.records.schemas import RecordList
from scribe.tasks.models import OPEN, TaskDetail
from scribe.tasks.service import TASK

_STATES = {"open": standings.IS_OPEN, "needs_review": standings.NEEDS_REVIEW}


def answer(call: Call, args: AnswerGiven) -> Idea:
    if not (project_id := args.project_id or call.project_id):
        raise Invalid("project_id: is needed, since this session has no project. list_projects shows them.")
    idea = reading.fetch(call, IDEA, args.id)
    reading.require(call, project_id, "editor", kind=PROJECT, lock=True)  # two answers at once file one task
    _require_reach(call, idea, project_id)
    earlier = call.db.get(Answer, (args.id, project_id))
    task, task_id = _open_task(call, earlier.task_id if earlier else None), None
    if args.answer == "owed":
        task_id = (task or _file_task(call, idea.record, project_id, args.reason)).record.id
    elif task:
        writing.change(call, TASK, task, {"status": "done" if args.answer == "adopted" else "cancelled"})
        call.notices.append(f"Task {task.record.id}, which the project owed, is now {task.detail.status}.")
    call.db.merge(
        Answer(
            idea_id=args.id,
            project_id=project_id,
            verdict=args.answer,
            reason=args.reason.strip(),
            task_id=task_id,
            revision=idea.detail.revision,
            answerer_id=call.user.id,
        )
    )
    return reading.present(call, IDEA, idea)


def family(call: Call, args: FamilyList) -> Page[FamilyRow]:
    project_id = args.project_id if "project_id" in args.model_fields_set else call.project_id
    where, of_answer = [col(IdeaDetail.retired) == args.retired, not_superseded(call.user.id)], []
    if project_id:
        of_answer.append(col(standings.project.id) == reading.require(call, project_id, kind=PROJECT).id)
    if args.state:
        of_answer.append(_STATES.get(args.state, standings.STATE.in_([args.state])))
    if of_answer:
        where.append(standings.in_sight(call.user.id).where(*of_answer).exists())
    if args.platform:
        platform_id = platforms.PLATFORMS.named(call.db, args.platform).id
        meant = select(col(OnPlatform.record_id)).where(col(OnPlatform.platform_id) == platform_id)
        where.append(col(Record.id).in_(meant))
    everywhere = RecordList(project_id=None, q=args.q, limit=args.limit, offset=args.offset)
    page = listing.list_records(call, IDEA, everywhere, FamilyRow, *where, order=[col(Record.id).desc()])
    for row in page.items if project_id else ():
        row.answers = [standing for standing in row.answers if standing.project_id == project_id]
    return page


def count_open(call: Call, project_id: int) -> int:
    return call.db.connection().scalar(_open_count(call.user.id), {"project": project_id}) or 0


@lru_cache(maxsize=256)
def _open_count(user_id: int) -> Select[int]:
    is_open = standings.open_in(bindparam("project"))
    return select(func.count()).select_from(Record).where(is_open, visible(user_id), not_superseded(user_id))


def _require_reach(call: Call, idea: Entry[IdeaDetail], project_id: int) -> None:
    if idea.detail.retired:
        raise Conflict(f"Idea {idea.record.id} is retired, and needs no answer.")
    meant, joined = (call.db.scalars(platforms.names_of(record)).all() for record in (idea.record.id, project_id))
    if not set(meant) & set(joined):
        names = ", ".join(meant) or "it has none"
        raise Invalid(
            f"project_id: project {project_id} is on none of this idea's platforms ({names})."
            " set_project_platforms changes that."
        )


def _open_task(call: Call, task_id: int | None) -> Entry[TaskDetail] | None:
    editable = select(col(Record.id)).where(col(Record.id) == task_id, visible(call.user.id, "editor"))
    task = reading.fetch(call, TASK, task_id, "editor") if task_id and call.db.scalar(editable) else None
    return task if task and task.detail.status in OPEN else None


def _file_task(call: Call, idea: Record, project_id: int, reason: str) -> Entry[TaskDetail]:
    body = f"This project owes the idea [[#{idea.id}]]. Finishing this task marks it adopted.\n\n{reason}".strip()
    return writing.add(call, TASK, {"title": f"Adopt: {idea.title}"[:500], "body": body, "project_id": project_id})

"""A session at work: picking a task, claiming it, logging on it and changing its status."""

from sqlalchemy import select
from sqlmodel import col

from scribe.core.call import Call
from scribe.core.errors import Conflict
from scribe.core.events import announce
from scribe.records import filters, reading, writing
from scribe.records.access import PROJECT, founded_projects, visible
from scribe.records.kinds import Entry
from scribe.records.models import Record
from scribe.sessions import service as sessions
from scribe.tasks import claims, conditions, logs
from scribe.tasks.events import TaskLogged
from scribe.tasks.models import OPEN, TaskDetail
from scribe.tasks.schemas import (
    ClaimRelease,
    ClaimRequest,
    InSession,
    LogCreate,
    NewLog,
    NextTask,
    NextTaskRequest,
    StatusChange,
    Task,
)
from scribe.tasks.service import TASK


def next_task(call: Call, args: NextTaskRequest) -> NextTask:
    _join(call, args)
    is_claiming = args.claim and call.agent is not None
    ready = select(Record).join(TaskDetail, col(TaskDetail.id) == Record.id)
    ready = ready.where(visible(call.user.id, "editor"), conditions.ready(call.user.id), _backlog(call, args))
    best = ready.order_by(*conditions.BEST_FIRST).limit(1)
    if is_claiming:
        best = best.with_for_update(key_share=True, of=Record, skip_locked=True)
    while record := call.db.scalar(best):
        # A rival may have claimed it between this query's snapshot and its lock.
        if not is_claiming or call.db.scalar(ready.where(col(Record.id) == record.id)):
            if args.claim:
                claims.claim_if_free(call, record.id)
            return NextTask(task=reading.present(call, TASK, TASK.load(call.db, record)))
    return NextTask(task=None, notices=["No task is ready: any open ones are blocked or held."])


def claim_task(call: Call, args: ClaimRequest) -> Task:
    _join(call, args)
    entry = reading.fetch(call, TASK, args.id, "editor")
    if entry.detail.status not in OPEN:
        raise Conflict(f"Task {args.id} is {entry.detail.status}. Reopen it to work on it.", code="finished")
    claims.claim(call, args.id, take_over=args.take_over)
    return reading.present(call, TASK, entry)


def release_task(call: Call, args: ClaimRelease) -> Task:
    _join(call, args)
    entry = reading.fetch(call, TASK, args.id, "editor")
    claims.release(call, args.id)
    return reading.present(call, TASK, entry)


def log(call: Call, args: LogCreate) -> NewLog:
    _join(call, args)
    _claim_in_passing(call, reading.fetch(call, TASK, args.id, "editor"), "The log is kept")
    announce(call, TaskLogged(args.id))
    return logs.add_log(call, args.id, args.content)


def change_status(call: Call, args: StatusChange) -> Task:
    entry = reading.fetch(call, TASK, args.id, "editor")
    writing.change(call, TASK, entry, args.model_dump(exclude={"id"}, exclude_none=True))
    if args.status == "in_progress":
        _claim_in_passing(call, entry, "It is in progress")
    return reading.present(call, TASK, entry)


def _claim_in_passing(call: Call, entry: Entry[TaskDetail], outcome: str) -> None:
    if call.channel == "browser":
        return  # the page shows the claim
    if entry.detail.status in OPEN and (holder := claims.claim_if_free(call, entry.record.id)):
        call.notices.append(f"{outcome}, but the task is {claims.describe(holder)}. claim_task can take it over.")


def _join(call: Call, args: InSession) -> None:
    if args.session_id:
        sessions.join_by_id(call, args.session_id)


def _backlog(call: Call, args: NextTaskRequest) -> filters.Condition:
    if args.milestone_id:
        return col(TaskDetail.milestone_id) == reading.require(call, args.milestone_id, kind="milestone").id
    project_id = args.project_id if "project_id" in args.model_fields_set else call.project_id
    if project_id:
        return filters.in_project(reading.require(call, project_id, kind=PROJECT).id)
    own = visible(call.user.id, "owner")  # merely sharing a task must not hand it to someone's session
    session = sessions.current(call)
    if session and session.repository:
        return own & filters.in_project(None)
    return own & (filters.in_project(None) | col(Record.project_id).in_(founded_projects(call.user.id)))

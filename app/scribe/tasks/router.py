from sqlmodel import Session

from scribe.core.call import Call
from scribe.core.operations import Router
from scribe.core.schemas import ById, Done, Page
from scribe.core.tables import now
from scribe.records import reading, trash, writing
from scribe.records.events import RecordChanged, RecordCreated
from scribe.records.schemas import RecordRead
from scribe.sessions.service import SessionEnded, SessionStarted
from scribe.tasks import claims, logs, recurrence, service, work
from scribe.tasks.schemas import (
    ClaimRelease,
    ClaimRequest,
    Log,
    LogCreate,
    LogList,
    NewLog,
    NextTask,
    NextTaskRequest,
    StatusChange,
    Task,
    TaskCreate,
    TaskList,
    TaskSummary,
    TaskUpdate,
)
from scribe.tasks.service import TASK

router = Router("tasks")


@router("GET /api/tasks", "read", tool=True)
def list_tasks(call: Call, args: TaskList) -> Page[TaskSummary]:
    """List tasks. Order `best` is by priority and due date."""
    return service.list_tasks(call, args)


@router("POST /api/tasks", "write", tool=True, status=201)
def create_task(call: Call, args: TaskCreate) -> Task:
    """File work that may outlast this session. Say in the body how to tell that it is done."""
    return service.create_task(call, args)


@router("GET /api/tasks/{id}", "read", tool=True)
def get_task(call: Call, args: RecordRead) -> Task:
    """Open a task, with its latest work logs."""
    return reading.read(call, TASK, args)


@router("PATCH /api/tasks/{id}", "write", tool=True)
def update_task(call: Call, args: TaskUpdate) -> Task:
    """Change the named fields of a task."""
    return writing.update(call, TASK, args)


@router("DELETE /api/tasks/{id}", "write", tool=True)
def delete_task(call: Call, args: ById) -> Done:
    """Move a task to the trash."""
    return trash.discard(call, args.id, TASK.name)


@router("PATCH /api/tasks/{id}/status", "write", tool="always")
def patch_task_status(call: Call, args: StatusChange) -> Task:
    """Start, finish, cancel or reopen a task."""
    return work.change_status(call, args)


@router("POST /api/tasks/{id}/logs", "write", tool="always", status=201)
def add_task_log(call: Call, args: LogCreate) -> NewLog:
    """Log progress on a task: what was done or found, and what comes next. Claims it for this session."""
    return work.log(call, args)


@router("GET /api/tasks/{id}/logs", "read", tool=True)
def list_task_logs(call: Call, args: LogList) -> Page[Log]:
    """A task's work logs, newest first."""
    return logs.latest_logs(call, reading.require(call, args.id, kind=TASK.name).id, args)


@router("POST /api/tasks/next", "write", tool=True)
def next_task(call: Call, args: NextTaskRequest) -> NextTask:
    """Get the best ready task, and claim it, so that no other session or subagent gets it."""
    return work.next_task(call, args)


@router("POST /api/tasks/{id}/claim", "write", tool=True)
def claim_task(call: Call, args: ClaimRequest) -> Task:
    """Hold a task for this session."""
    return work.claim_task(call, args)


@router("DELETE /api/tasks/{id}/claim", "write", tool=True)
def release_task(call: Call, args: ClaimRelease) -> Task:
    """Give up a claim on an unfinished task."""
    return work.release_task(call, args)


@router.listen
def follow_new_task(call: Call, event: RecordCreated) -> None:
    if event.entry.record.kind == TASK.name:
        service.follow_change(call, event.entry, {})


@router.listen
def follow_task_change(call: Call, event: RecordChanged) -> None:
    if event.entry.record.kind == TASK.name:
        service.follow_change(call, event.entry, event.before)


@router.listen
def resume_claims(call: Call, event: SessionStarted) -> None:
    if call.agent and event.source == "resume":
        claims.resume(call, call.agent)


@router.listen
def suspend_claims(call: Call, event: SessionEnded) -> None:
    if call.agent and not call.agent.agent_id:
        claims.suspend(call.db, call.agent)


@router.job(cron="*/5 * * * *")
def make_occurrences(db: Session) -> None:
    recurrence.make_due_occurrences(db, now())

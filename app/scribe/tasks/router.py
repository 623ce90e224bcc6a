from scribe.core.call import Call
from scribe.core.operations import Router
from scribe.core.schemas import ById, Done, Page
from scribe.records import reading, trash, writing
from scribe.records.events import RecordChanged
from scribe.records.schemas import RecordRead
from scribe.tasks import events, logs, service
from scribe.tasks.schemas import (
    Log,
    LogCreate,
    LogList,
    NewLog,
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
    """List tasks, last changed first."""
    return service.list_tasks(call, args)


@router("POST /api/tasks", "write", tool="always", status=201)
def create_task(call: Call, args: TaskCreate) -> Task:
    """File work that may outlast this session. Say in the body how to tell that it is done."""
    return writing.create(call, TASK, args)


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
    return writing.update(call, TASK, TaskUpdate(id=args.id, status=args.status))


@router("POST /api/tasks/{id}/logs", "write", tool="always", status=201)
def add_task_log(call: Call, args: LogCreate) -> NewLog:
    """Log progress on a task: what was done or found, and what comes next. The next session starts from it."""
    return logs.add_log(call, reading.require(call, args.id, "editor", kind=TASK.name, lock=True).id, args.content)


@router("GET /api/tasks/{id}/logs", "read", tool=True)
def list_task_logs(call: Call, args: LogList) -> Page[Log]:
    """A task's work logs, newest first."""
    return logs.latest_logs(call, reading.require(call, args.id, kind=TASK.name).id, args)


@router.listen
def follow_task_change(call: Call, event: RecordChanged) -> None:
    if event.entry.record.kind == TASK.name:
        events.announce_status(call, event.entry, event.before["status"])

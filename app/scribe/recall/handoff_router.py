from sqlmodel import Session

from scribe.core.call import Call
from scribe.core.operations import Router
from scribe.core.schemas import ById, Done, Page
from scribe.options import service as options
from scribe.recall import handoffs, unrecorded
from scribe.recall.handoff_schemas import HandoffList, HandoffOptions, KeptHandoff
from scribe.records.events import RecordChanged, RecordCreated
from scribe.tasks.events import TaskLogged

router = Router("handoffs")


@router("GET /api/handoffs", "read")
def list_handoffs(call: Call, args: HandoffList) -> Page[KeptHandoff]:
    """What the caller's own sessions have left for the next, newest first."""
    return handoffs.list_handoffs(call, args)


@router("DELETE /api/handoffs/{id}", "write")
def delete_handoff(call: Call, args: ById) -> Done:
    """Discard one of them."""
    handoffs.discard(call, args.id)
    return Done()


@router("GET /api/settings/handoffs", "read")
def get_handoff_settings(call: Call) -> HandoffOptions:
    """Whether Scribe keeps handoffs for the caller."""
    return options.read(call.db, HandoffOptions, call.user.id)


@router("PATCH /api/settings/handoffs", "write")
def update_handoff_settings(call: Call, args: HandoffOptions) -> HandoffOptions:
    """Turning handoffs off also discards those that were kept."""
    chosen = options.change(call.db, args, call.user.id)
    if not chosen.enabled:
        handoffs.discard(call)
    return chosen


@router.listen
def note_new_record(call: Call, event: RecordCreated) -> None:
    unrecorded.note_recording(call)


@router.listen
def note_changed_record(call: Call, event: RecordChanged) -> None:
    unrecorded.note_recording(call)


@router.listen
def note_log(call: Call, event: TaskLogged) -> None:
    unrecorded.note_recording(call)


@router.job(cron="41 * * * *")
def forget_old_handoffs(db: Session) -> None:
    handoffs.forget_old(db)

from scribe.core.call import Call
from scribe.core.operations import OperationFinished, Router
from scribe.core.schemas import Page, Paged
from scribe.options import service as options
from scribe.recall import deliveries, moments, receipts, self_check, shapes, telemetry, tool_replies, trial, tuner
from scribe.recall.moments import ListedMoment, TriggerChange
from scribe.recall.receipts import Receipt, ReceiptRead, ReceiptSummary
from scribe.recall.shapes import SavedShapes
from scribe.recall.telemetry import Period, Telemetry
from scribe.recall.trial import Trial, TrialResult
from scribe.recall.tuner import ListedChange, Tune, Tuning
from scribe.recall.tuning import RecallOptions, ReplyShapes
from scribe.records.schemas import FullRecord
from scribe.rules.schemas import Lesson, Rule

router = Router("tuning")

_MATCHED_FIELDS = {"title", "body", "when_to_apply", "examples", "counter_examples", "commands"}


@router("POST /api/recall/try", "read", tool=True)
def try_recall(call: Call, args: Trial) -> TrialResult:
    """Test a rule: what a prompt, command, write or error would bring up, why, and what just missed."""
    return trial.try_event(call, args)


@router("GET /api/recall/tuning", "read", tool=True)
def get_tuning(call: Call) -> Tuning:
    """The switches, thresholds and budgets of what Scribe sends unasked."""
    return tuner.current(options.read(call.db, RecallOptions, call.user.id))


@router("PATCH /api/recall/tuning", "write", tool=True)
def tune_recall(call: Call, args: Tune) -> Tuning:
    """Change one surface or arm of get_tuning, if the user asks."""
    return tuner.tune(call, args)


@router("GET /api/recall/tuning/changes", "read")
def list_tuning_changes(call: Call, args: Paged) -> Page[ListedChange]:
    """Every change to the tuning, with its reason, newest first."""
    return tuner.list_changes(call, args)


@router("GET /api/recall/telemetry", "read", tool=True)
def get_telemetry(call: Call, args: Period) -> Telemetry:
    """What was shown and opened, noisy rules, and rules that never fire."""
    return telemetry.telemetry(call, args)


@router("GET /api/recall/receipts", "read")
def list_receipts(call: Call, args: Paged) -> Page[ReceiptSummary]:
    """The caller's Claude sessions, with what each was sent."""
    return receipts.list_receipts(call, args)


@router("GET /api/recall/receipts/{session_id}", "read", tool=True)
def get_receipt(call: Call, args: ReceiptRead) -> Receipt:
    """What Scribe sent a session, why, and in how many characters."""
    return receipts.receipt(call, args)


@router("GET /api/moments", "read", tool=True)
def list_moments(call: Call) -> Page[ListedMoment]:
    """Moments, and what leads to each."""
    return moments.list_moments(options.read(call.db, RecallOptions, call.user.id))


@router("PATCH /api/moments/{moment}", "write", tool=True)
def update_moment(call: Call, args: TriggerChange) -> Page[ListedMoment]:
    """Replace the user's own commands or tools for a moment."""
    return moments.change_triggers(call, args)


@router("GET /api/settings/reply-shapes", "read", tool=True)
def get_reply_shapes(call: Call) -> SavedShapes:
    """How the user likes a report, a plan and a question laid out."""
    return SavedShapes.model_validate(options.read(call.db, RecallOptions, call.user.id).shapes)


@router("PATCH /api/settings/reply-shapes", "write")
def update_reply_shapes(call: Call, args: ReplyShapes) -> SavedShapes:
    """Change the shapes that are named. An empty one is not sent."""
    return shapes.change_shapes(call, args)


@router.listen
def add_moment_to_reply(call: Call, event: OperationFinished) -> None:
    if call.channel == "mcp":
        tool_replies.add_moment(call, event)


@router.listen
def note_opening(call: Call, event: OperationFinished) -> None:
    if call.agent and event.operation.method == "GET" and isinstance(event.result, FullRecord):
        deliveries.mark_opened(call.db, call.agent, event.result.id)


@router.listen
def check_saved_rule(call: Call, event: OperationFinished) -> None:
    if isinstance(event.result, Rule | Lesson) and event.args.model_fields_set & _MATCHED_FIELDS:
        call.notices += self_check.warnings(call, event.result)

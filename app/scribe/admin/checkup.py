"""What `scribe doctor` asks of an instance: each finding, and how to mend it."""

from datetime import datetime, timedelta

from sqlmodel import Session, col, func, select, text

from scribe.accounts.models import ApiKey
from scribe.admin.maintenance import job_counts
from scribe.backup.schedule import backup_settings
from scribe.core.call import Call
from scribe.core.findings import Finding
from scribe.core.schemas import Reply
from scribe.core.settings import settings
from scribe.core.tables import now
from scribe.index.embedder import embedder
from scribe.index.indexer import pending_embeddings

_STALE_BACKUP = timedelta(days=2)
_SILENT_HOOKS = timedelta(days=7)
_HAS_WORKER = text("SELECT count(*) > 0 FROM procrastinate_workers WHERE last_heartbeat > now() - interval '2 minutes'")


class Checkup(Reply):
    findings: list[Finding]


def checkup(call: Call) -> Checkup:
    findings = [database(call.db), _model(call.db)]
    if call.user.is_admin:
        findings += [queue(call.db), backups(call.db)]
    return Checkup(findings=[*findings, _hooks(call)])


def database(db: Session) -> Finding:
    return Finding("Database", "ok", f"PostgreSQL {db.scalar(text('SHOW server_version'))} answers.")


def queue(db: Session, *, is_serving: bool = True) -> Finding:
    jobs = job_counts(db)
    if is_serving and not db.scalar(_HAS_WORKER):
        remedy = "Run `scribe worker`, or start the server without SCRIBE_BACKGROUND_WORK=false."
        return Finding("Queue", "problem", "No process runs jobs, so nothing is embedded or backed up.", remedy)
    if failed := jobs.get("failed"):
        return Finding("Queue", "warning", f"Jobs that failed in 30 days: {failed}.", "The server's log has the cause.")
    return Finding("Queue", "ok", f"Jobs waiting: {jobs.get('todo', 0)}.")


def backups(db: Session) -> Finding:
    state = backup_settings(db)
    if state.problem:
        remedy = "Mend the target under Settings → Data, and back up from there."
        return Finding("Backups", "problem", f"The last one failed. {state.problem}", remedy)
    if not state.is_scheduled:
        remedy = "Turn the schedule on under Settings → Data, unless the database is backed up in another way."
        return Finding("Backups", "warning", "None is scheduled.", remedy)
    if state.last_success_at is None or now() - state.last_success_at > _STALE_BACKUP:
        last = f"The last was {_when(state.last_success_at)}." if state.last_success_at else "None has been made yet."
        return Finding("Backups", "warning", last, "Leave Scribe running for ten minutes, and it makes one.")
    place = state.target or state.default_target
    return Finding("Backups", "ok", f"The last was {_when(state.last_success_at)}, to {place}.")


def _model(db: Session) -> Finding:
    name = settings().embedding_model
    if embedder.state == "loading":
        return Finding("Model", "warning", f"{name} is loading.", "Wait a minute. Search is by keyword meanwhile.")
    if embedder.state == "unavailable":
        remedy = (
            "Check SCRIBE_EMBEDDING_MODEL, and that the server can reach huggingface.co. "
            "If its files are damaged, delete `models` in SCRIBE_CACHE_DIR. Scribe keeps trying."
        )
        return Finding("Model", "problem", f"{name} did not load, so search is by keyword only.", remedy)
    return Finding("Model", "ok", f"{name} is ready. Chunks waiting for it: {pending_embeddings(db):,}.")


def _hooks(call: Call) -> Finding:
    last = call.db.scalar(select(func.max(ApiKey.last_hook_at)).where(col(ApiKey.user_id) == call.user.id))
    if last and now() - last < _SILENT_HOOKS:
        return Finding("Hooks", "ok", f"Last heard from {_when(last)}.")
    heard = f"Last heard from {_when(last)}." if last else "Never heard from."
    return Finding("Hooks", "warning", heard, "Run `scribe connect`, and start a new Claude Code session.")


def _when(moment: datetime) -> str:
    return f"on {moment.astimezone(now().tzinfo):%Y-%m-%d at %H:%M} UTC"

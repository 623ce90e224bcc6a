from sqlmodel import Session
from starlette.responses import Response

from scribe.backup import restoring, schedule
from scribe.backup.dumping import write_backup
from scribe.backup.schemas import BackupOptions, BackupSettings, Restore, Restored, RestoreProgress
from scribe.core.call import Call
from scribe.core.downloads import download
from scribe.core.operations import Router
from scribe.core.schemas import Done
from scribe.core.tables import now

router = Router("backup")

# A restore is one transaction, so it cannot report through the database.
_progress = RestoreProgress(step="")


@router("GET /api/admin/backup", "admin")
def download_backup(call: Call) -> Response:
    """A snapshot of the whole instance."""
    return download(
        f"scribe-{now():%Y-%m-%d}.tar", "application/x-tar", lambda file: write_backup(call.db.get_bind().engine, file)
    )


@router("POST /api/admin/backup", "admin", status=202)
def start_backup(call: Call) -> Done:
    """Write today's archive to the target now, in the background."""
    back_up.enqueue(call.db)
    return Done()


@router("POST /api/admin/restore", "admin", upload_limit=64 * 2**30)
def restore_backup(call: Call, args: Restore) -> Restored:
    """Add what a backup holds and this instance lacks."""
    try:
        return restoring.restore(
            call.db, call.http.upload, args.addresses(), lambda step: setattr(_progress, "step", step)
        )
    finally:
        _progress.step = ""


@router("GET /api/admin/restore", "admin")
def get_restore_progress(call: Call) -> RestoreProgress:
    """What a restore in this process is doing."""
    return _progress.model_copy()


@router("GET /api/settings/backup", "admin")
def get_backup_settings(call: Call) -> BackupSettings:
    """The schedule, its target, and how the last backup went."""
    return schedule.backup_settings(call.db)


@router("PATCH /api/settings/backup", "admin")
def update_backup_settings(call: Call, args: BackupOptions) -> BackupSettings:
    """Change the settings that are named."""
    return schedule.change_settings(call.db, args)


@router.job()
def back_up(db: Session) -> None:
    schedule.back_up(db, now())


@router.job(cron="*/10 * * * *")
def back_up_if_due(db: Session) -> None:
    schedule.back_up_if_due(db, now())

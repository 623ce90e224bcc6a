"""One dated archive a day."""

import logging
import re
from datetime import UTC, datetime, timedelta

from sqlalchemy.dialects.postgresql import insert
from sqlmodel import Session, select

from scribe.accounts.models import User
from scribe.backup.dumping import write_backup
from scribe.backup.models import BackupState
from scribe.backup.schemas import BackupOptions, BackupSettings
from scribe.backup.targets import target_at
from scribe.core.database import lock, try_lock
from scribe.core.errors import ScribeError
from scribe.core.logs import describe
from scribe.core.secrets import seal
from scribe.core.settings import settings
from scribe.notifications.service import alert_admins
from scribe.options import service as options

log = logging.getLogger(__name__)

_LOCK = "backup"
_RETRY_AFTER = timedelta(hours=1)


def backup_options(db: Session) -> BackupOptions:
    return options.read(db, BackupOptions, options.INSTANCE)


def backup_settings(db: Session) -> BackupSettings:
    chosen, state = backup_options(db), db.get(BackupState, 1) or BackupState()
    is_scheduled = settings().database_url is None if chosen.is_scheduled is None else chosen.is_scheduled
    return BackupSettings(
        **chosen.model_dump(exclude={"is_scheduled"}),
        **state.model_dump(),
        is_scheduled=is_scheduled,
        default_target=str(settings().backups),
        has_s3_secret_key=bool(chosen.s3_secret_key),
    )


def change_settings(db: Session, changes: BackupOptions) -> BackupSettings:
    if changes.s3_secret_key:
        changes.s3_secret_key = seal(changes.s3_secret_key[:1000])
    options.change(db, changes, options.INSTANCE)
    return backup_settings(db)


def back_up_if_due(db: Session, at: datetime) -> None:
    """Asked often, so that a day on which Scribe was down at any one time is still covered."""
    if not try_lock(db, _LOCK):
        return
    state = db.get(BackupState, 1) or BackupState()
    is_done = state.last_success_at and state.last_success_at.astimezone(UTC).date() >= at.date()
    has_just_failed = state.last_failure_at and at - state.last_failure_at < _RETRY_AFTER
    if (
        backup_settings(db).is_scheduled
        and not (is_done or has_just_failed)
        and db.exec(select(User.id).limit(1)).first()
    ):
        back_up(db, at)


def back_up(db: Session, at: datetime) -> None:
    """Waits for a backup under way, which may be writing to an earlier target or lack the latest changes."""
    lock(db, _LOCK)
    db.exec(insert(BackupState).values(BackupState().model_dump()).on_conflict_do_nothing())
    state, chosen = db.get_one(BackupState, 1), backup_options(db)
    name = f"scribe-{state.instance}-{at:%Y-%m-%d}.tar"
    try:
        target = target_at(chosen.target or str(settings().backups), chosen)
        with target.writing(name) as file:
            write_backup(db.get_bind().engine, file)
        own = sorted(filter(re.compile(rf"scribe-{state.instance}-[\d-]{{10}}\.tar").fullmatch, target.names()))
        for outdated in [older for older in own if older <= name][: -chosen.keep]:
            target.remove(outdated)
    except Exception as error:
        state.last_failure_at, state.problem = at, str(error) if isinstance(error, ScribeError) else describe(error)
        log.error("The backup failed: %s", state.problem)
        alert_admins(db, f"The backup failed. {state.problem}", "/settings/data")
    else:
        state.last_success_at, state.last_failure_at, state.problem = at, None, ""

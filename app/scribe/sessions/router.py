from sqlmodel import Session

from scribe.core.operations import Router
from scribe.sessions import service

router = Router("sessions")


@router.job(cron="23 * * * *")
def forget_old_sessions(db: Session) -> None:
    service.forget_old(db)

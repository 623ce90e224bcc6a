from sqlmodel import Session

from scribe.core.call import Call
from scribe.core.operations import Router
from scribe.core.schemas import Done, Paged
from scribe.core.tables import now
from scribe.notifications import due_tasks, service
from scribe.notifications.schemas import Bell, NotificationOptions
from scribe.options import service as options
from scribe.sharing.service import RecordShared

router = Router("notifications")


@router("GET /api/notifications", "read")
def list_notifications(call: Call, args: Paged) -> Bell:
    """What the bell holds, newest first."""
    return service.bell(call, args)


@router("POST /api/notifications/read", "browser")
def mark_notifications_read(call: Call) -> Done:
    """Mark them all as read."""
    service.mark_read(call)
    return Done()


@router("GET /api/settings/notifications", "read")
def get_notification_settings(call: Call) -> NotificationOptions:
    """Which mails the caller gets."""
    return options.read(call.db, NotificationOptions, call.user.id)


@router("PATCH /api/settings/notifications", "browser")
def update_notification_settings(call: Call, args: NotificationOptions) -> NotificationOptions:
    """Change the settings that are named."""
    return options.change(call.db, args, call.user.id)


@router.listen
def announce_share(call: Call, event: RecordShared) -> None:
    service.announce_share(call, event.record, event.user_ids)


@router.job(cron="37 * * * *")
def forget_old_notifications(db: Session) -> None:
    service.forget_old(db)


@router.job(cron="*/15 * * * *")
def mail_due_tasks(db: Session) -> None:
    due_tasks.mail_due_tasks(db, now())

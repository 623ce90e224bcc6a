from datetime import timedelta

from sqlalchemy import func, or_, select
from sqlmodel import Session, col, delete, update

from scribe.accounts.mail import queue_mail
from scribe.accounts.models import User
from scribe.accounts.one_time_links import absolute
from scribe.core.call import Call
from scribe.core.database import paginate
from scribe.core.schemas import Paged
from scribe.core.tables import now
from scribe.notifications.models import Notification
from scribe.notifications.schemas import Bell, Notice, NotificationOptions
from scribe.options import service as options
from scribe.records.access import visible
from scribe.records.models import Record

_KEPT_FOR = timedelta(days=90)
_ENABLED = col(User.disabled_at).is_(None)


def announce_share(call: Call, record: Record, user_ids: list[int]) -> None:
    message = f"{call.user.name} shared a {record.kind.replace('_', ' ')} with you"
    for user in call.db.scalars(select(User).where(col(User.id).in_(user_ids), _ENABLED)):
        call.db.add(Notification(user_id=user.id, message=message, record_id=record.id))
        if options.read(call.db, NotificationOptions, user.id).mail_shares:
            body = f"{message}: {record.title}\n\n{absolute(call.db, '/shared')}"
            queue_mail(call.db, user.email, f"{message}: {record.title}", body)


def alert_admins(db: Session, message: str, path: str) -> None:
    """An alert that is still unread is not repeated."""
    alerted = select(col(Notification.user_id)).filter_by(message=message, is_read=False)
    for user_id in db.scalars(select(col(User.id)).where(col(User.is_admin), _ENABLED, col(User.id).not_in(alerted))):
        db.add(Notification(user_id=user_id, message=message, path=path))


def bell(call: Call, page: Paged) -> Bell:
    rows = select(*Notification.columns(), col(Record.kind), col(Record.title)).outerjoin(Record)
    rows = rows.where(col(Notification.user_id) == call.user.id)
    rows = rows.where(or_(col(Notification.record_id).is_(None), visible(call.user.id)))
    listed = paginate(call.db, rows.order_by(col(Notification.id).desc()), page, Notice)
    unread = call.db.scalar(select(func.count()).select_from(rows.where(~col(Notification.is_read)).subquery()))
    return Bell(items=listed.items, total=listed.total, unread=unread or 0)


def mark_read(call: Call) -> None:
    call.db.exec(update(Notification).filter_by(user_id=call.user.id, is_read=False).values(is_read=True))


def forget_old(db: Session) -> None:
    db.exec(delete(Notification).where(col(Notification.created_at) < now() - _KEPT_FOR))

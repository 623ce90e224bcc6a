"""The morning's mail about tasks that are due."""

from datetime import date, datetime
from zoneinfo import ZoneInfo

from sqlalchemy.dialects.postgresql import insert
from sqlmodel import Session, col, delete, select

from scribe.accounts.mail import queue_mail
from scribe.accounts.models import User
from scribe.accounts.one_time_links import absolute
from scribe.notifications.models import DueMail
from scribe.notifications.schemas import NotificationOptions
from scribe.options import service as options
from scribe.options.models import StoredOptions
from scribe.options.schemas import General
from scribe.records.access import visible
from scribe.records.models import Record
from scribe.tasks.models import OPEN, TaskDetail

_MORNING_HOUR = 7
_MOST_LISTED = 50


def mail_due_tasks(db: Session, at: datetime) -> None:
    """Once a day for each user who asked, at the first run after their morning has begun."""
    asked = select(StoredOptions.user_id).where(StoredOptions.section == NotificationOptions.section)
    for user in db.exec(select(User).where(col(User.id).in_(asked), col(User.disabled_at).is_(None))).all():
        local = at.astimezone(ZoneInfo(options.read(db, General, user.id).time_zone))
        if local.hour >= _MORNING_HOUR and options.read(db, NotificationOptions, user.id).mail_tasks_due:
            first_today = insert(DueMail).values(user_id=user.id, day=local.date()).on_conflict_do_nothing()
            if db.scalar(first_today.returning(col(DueMail.day))):
                db.exec(delete(DueMail).filter_by(user_id=user.id).where(col(DueMail.day) < local.date()))
                _mail(db, user, local.date())


def _mail(db: Session, user: User, today: date) -> None:
    own = select(Record.title, col(TaskDetail.due_date)).join(TaskDetail, col(TaskDetail.id) == Record.id)
    own = own.where(Record.owner_id == user.id, visible(user.id), col(TaskDetail.status).in_(OPEN))
    due = db.exec(
        own.where(col(TaskDetail.due_date) <= today).order_by(col(TaskDetail.due_date).desc()).limit(_MOST_LISTED)
    )
    if lines := [f"- {title} (due {day})" for title, day in due]:
        queue_mail(db, user.email, "Tasks that are due", "\n".join([*lines, "", absolute(db, "/tasks")]))

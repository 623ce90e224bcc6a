"""Reading the three logs, and keeping them to their retention."""

from datetime import timedelta
from typing import Any

from pydantic import BaseModel
from sqlalchemy import Date, cast, or_, select
from sqlmodel import Session, col, delete

from scribe.accounts.models import User
from scribe.admin.activity import activity
from scribe.admin.models import AuditEntry, ErrorEntry, Usage
from scribe.admin.schemas import AuditListing, ErrorListing, LogList, LogOptions, UsageListing, UserLogList
from scribe.core.database import Rows, paginate
from scribe.core.schemas import Page
from scribe.core.tables import now
from scribe.options import service as options


def list_audit(db: Session, args: UserLogList) -> Page[AuditListing]:
    rows = select(*AuditEntry.columns()).order_by(col(AuditEntry.created_at).desc())
    return _filtered(db, rows, args, AuditListing, AuditEntry.created_at, "user_name", "action", "channel", "detail")


def list_errors(db: Session, args: LogList) -> Page[ErrorListing]:
    rows = select(*ErrorEntry.columns()).order_by(col(ErrorEntry.created_at).desc())
    return _filtered(db, rows, args, ErrorListing, ErrorEntry.created_at, "level", "source", "message")


def list_usage(db: Session, args: UserLogList) -> Page[UsageListing]:
    mean = (col(Usage.seconds) * 1000 / Usage.calls).label("mean_milliseconds")
    rows = select(*Usage.columns(), col(User.name).label("user_name"), mean).join(User)
    rows = rows.order_by(col(Usage.day).desc(), col(Usage.calls).desc(), col(Usage.id))
    return _filtered(db, rows, args, UsageListing, Usage.day, "user_name", "operation", "channel")


def forget_old(db: Session) -> None:
    kept = options.read(db, LogOptions, options.INSTANCE)
    db.exec(delete(AuditEntry).where(col(AuditEntry.created_at) < now() - timedelta(kept.audit_days)))
    db.exec(delete(ErrorEntry).where(col(ErrorEntry.created_at) < now() - timedelta(kept.error_days)))
    db.exec(delete(Usage).where(col(Usage.day) < now().date() - timedelta(kept.usage_days)))


def _filtered[ItemT: BaseModel](
    db: Session, rows: Rows, args: LogList, item: type[ItemT], time: Any, *searched: str
) -> Page[ItemT]:
    activity.write(db)
    columns = rows.selected_columns
    if args.q:
        rows = rows.where(or_(*(columns[name].icontains(args.q, autoescape=True) for name in searched)))
    if args.since:
        rows = rows.where(cast(time, Date) >= args.since)
    if args.until:
        rows = rows.where(cast(time, Date) <= args.until)
    if isinstance(args, UserLogList) and args.user_id:
        rows = rows.where(columns.user_id == args.user_id)
    return paginate(db, rows, args, item)

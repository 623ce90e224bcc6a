"""Making the occurrences of recurring tasks."""

import logging
from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

from sqlmodel import Session, col, select

from scribe.accounts.models import User
from scribe.core.call import Call, Caller
from scribe.core.errors import Invalid, ScribeError
from scribe.core.tables import now
from scribe.options import service as options
from scribe.options.schemas import General
from scribe.records import writing
from scribe.records.access import visible_ids
from scribe.records.kinds import Entry, kind_of
from scribe.records.models import Filing, Record
from scribe.tasks import schedule
from scribe.tasks.models import TaskDetail

log = logging.getLogger(__name__)

_COPIED = {"title", "body", "tags", "project_id", "task_kind", "priority", "time_limit_minutes"}


def reschedule(db: Session, entry: Entry[TaskDetail]) -> None:
    """The task itself is the first of its series, which counts from its due date."""
    task = entry.detail
    task.next_occurrence = None
    if task.recurrence and task.status != "cancelled":
        today = _local_day(db, entry.record, now())
        start = _start(db, entry)
        task.next_occurrence = schedule.first_after(task.recurrence, start, max(start, today))
        if not schedule.first_after(task.recurrence, start, start):
            raise Invalid(f"recurrence: has no day after {start}. Change the rule or the due date.")


def make_due_occurrences(db: Session, at: datetime) -> None:
    """However long Scribe was down, a series gets one occurrence: its latest. Locked rows are another worker's."""
    due = (
        select(Record, TaskDetail)
        .join(TaskDetail, col(TaskDetail.id) == Record.id)
        .where(col(TaskDetail.next_occurrence) <= at.date() + timedelta(days=1), col(Record.deleted_at).is_(None))
        .with_for_update(skip_locked=True, key_share=True)
    )
    for record, task in db.exec(due).all():
        entry, today = Entry(record, task), _local_day(db, record, at)
        if task.recurrence and task.next_occurrence and task.next_occurrence <= today:
            start = _start(db, entry)
            try:
                with db.begin_nested():
                    _make_occurrence(db, entry, schedule.last_through(task.recurrence, start, today))
            except ScribeError as refusal:
                log.warning("Task %s did not recur: %s", record.id, refusal)
            task.next_occurrence = schedule.first_after(task.recurrence, start, today)


def _make_occurrence(db: Session, entry: Entry[TaskDetail], day: date | None) -> None:
    record, owner = entry.record, db.get_one(User, entry.record.owner_id)
    filed = select(Filing.system_id).where(Filing.record_id == record.id)
    values = record.model_dump(include=_COPIED) | entry.detail.model_dump(include=_COPIED)
    values["system_ids"] = db.exec(filed.where(col(Filing.system_id).in_(visible_ids(owner.id)))).all()
    values |= {"due_date": day, "occurrence_of_id": record.id}
    writing.add(Call(db, Caller(owner.id, owner.name)), kind_of(record), values)


def _start(db: Session, entry: Entry[TaskDetail]) -> date:
    return entry.detail.due_date or _local_day(db, entry.record, entry.record.created_at)


def _local_day(db: Session, record: Record, at: datetime) -> date:
    return at.astimezone(ZoneInfo(options.read(db, General, record.owner_id).time_zone)).date()

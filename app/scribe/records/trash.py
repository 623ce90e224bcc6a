"""Deleting records, bringing them back, and removing them for good."""

from datetime import timedelta

from sqlalchemy import and_, or_
from sqlmodel import Session, col, delete, select, update

from scribe.core.call import Call, Caller
from scribe.core.database import paginate
from scribe.core.errors import Conflict, Forbidden, NotFound
from scribe.core.events import announce
from scribe.core.schemas import Done, Page, Paged
from scribe.core.tables import now
from scribe.options import service as options
from scribe.options.schemas import General
from scribe.records import writing
from scribe.records.access import PROJECT, reachable
from scribe.records.events import RecordRestored, RecordTrashed
from scribe.records.filters import Condition, of_kinds
from scribe.records.kinds import kind_named
from scribe.records.listing import summaries
from scribe.records.models import Record
from scribe.records.reading import require
from scribe.records.schemas import Trashed

_IN_TRASH = col(Record.deleted_at).is_not(None)
_RETURNED = {"title": "Returned records", "body": "You wrote these in a project that its owner has deleted."}


def _deletable(user_id: int) -> Condition:
    """Owners delete, and so do editors inside a project."""
    return or_(reachable(user_id, "owner"), and_(col(Record.project_id).is_not(None), reachable(user_id, "editor")))


def discard(call: Call, record_id: int, kind: str = "") -> Done:
    """The delete operation of every kind."""
    record = require(call, record_id, kind=kind, lock=True)
    if not call.db.exec(select(Record.id).where(Record.id == record.id, _deletable(call.user.id))).first():
        raise Forbidden(f"Only its owner may delete {record.kind} {record.id}.")
    record.deleted_at = now()
    if record.kind == PROJECT:
        contents = update(Record).where(col(Record.project_id) == record.id, ~_IN_TRASH)
        call.db.exec(contents.values(deleted_at=record.deleted_at, trashed_with_id=record.id))
    announce(call, RecordTrashed(record))
    return Done()


def restore(call: Call, record_id: int) -> Record:
    record = _trashed(call, record_id, _deletable(call.user.id))
    if record.project_id and call.db.get_one(Record, record.project_id).deleted_at:
        raise Conflict(f"The project of record {record.id} is in the trash. Restore that first.")
    record.deleted_at = record.trashed_with_id = None
    companions = update(Record).where(col(Record.trashed_with_id) == record.id)
    call.db.exec(companions.values(deleted_at=None, trashed_with_id=None))
    announce(call, RecordRestored(record))
    return record


def list_trash(call: Call, page: Paged) -> Page[Trashed]:
    """What went with a project is not listed: it comes back with it."""
    rows = summaries(call.user.id, Trashed).where(_IN_TRASH, col(Record.trashed_with_id).is_(None))
    rows = rows.where(_deletable(call.user.id)).order_by(col(Record.deleted_at).desc(), col(Record.id))
    return paginate(call.db, rows, page, Trashed)


def purge(call: Call, record_id: int) -> Done:
    own = and_(col(Record.owner_id) == call.user.id, reachable(call.user.id, "editor"))
    remove(call.db, _trashed(call, record_id, or_(own, reachable(call.user.id, "owner"))))
    return Done()


def purge_expired(db: Session) -> None:
    for owner_id in db.exec(select(Record.owner_id).where(_IN_TRASH).distinct()).all():
        kept_since = now() - timedelta(days=options.read(db, General, owner_id).trash_days)
        expired = select(Record).where(Record.owner_id == owner_id, col(Record.deleted_at) < kept_since)
        for record in db.exec(expired.where(col(Record.trashed_with_id).is_(None)).with_for_update()).all():
            remove(db, record)


def _trashed(call: Call, record_id: int, permitted: Condition) -> Record:
    found = select(Record, permitted).where(Record.id == record_id, _IN_TRASH, reachable(call.user.id))
    row = call.db.exec(found.with_for_update(of=Record)).first()
    if row is None:
        raise NotFound(f"There is no record with id {record_id} in the trash.")
    if not row[1]:
        raise Forbidden(f"Only its owner may do this with record {record_id}.")
    return row[0]


def remove(db: Session, record: Record) -> None:
    if record.kind == PROJECT:
        authors = select(Record.owner_id).where(Record.project_id == record.id, Record.owner_id != record.owner_id)
        for author_id in db.exec(authors.distinct()).all():
            _give_back(db, record, author_id)
        db.exec(delete(Record).where(col(Record.project_id) == record.id, col(Record.owner_id) == record.owner_id))
    db.exec(delete(Record).where(col(Record.id) == record.id))


def _give_back(db: Session, project: Record, author_id: int) -> None:
    """Outside a project, a rule or another's edit would enter every session, so those go into an unbound one."""
    theirs = update(Record).filter_by(project_id=project.id, owner_id=author_id)
    db.exec(theirs.filter_by(trashed_with_id=project.id).values(deleted_at=None, trashed_with_id=None))
    db.exec(theirs.filter_by(editor_id=author_id).where(of_kinds("note", "task", "snippet")).values(project_id=None))
    if db.exec(select(Record.id).filter_by(project_id=project.id, owner_id=author_id).limit(1)).first():
        home = writing.add(Call(db, Caller(author_id, "")), kind_named(PROJECT, "kind"), _RETURNED).record
        home.editor_id = None  # they did not create it
        db.exec(theirs.values(project_id=home.id))

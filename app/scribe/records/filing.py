"""Filing records under systems."""

from sqlmodel import Session, col, delete, select

from scribe.core.call import Call
from scribe.core.errors import Invalid
from scribe.records.access import PROJECT, SYSTEM, visible_ids
from scribe.records.models import Filing, Record
from scribe.records.reading import require


def file_under(call: Call, record: Record, system_ids: list[int]) -> None:
    """Replaces the filings that the caller can see, and leaves any others."""
    home = record.id if record.kind == PROJECT else record.project_id
    for system_id in system_ids:
        if require(call, system_id, kind=SYSTEM).project_id != home and home is not None:
            raise Invalid(f"system_ids: system {system_id} belongs to another project. list_systems shows this one's.")
    in_sight = col(Filing.system_id).in_(visible_ids(call.user.id))
    call.db.exec(delete(Filing).where(col(Filing.record_id) == record.id, in_sight))
    call.db.add_all(Filing(record_id=record.id, system_id=system_id) for system_id in system_ids)


def drop_foreign(db: Session, record: Record) -> None:
    """A record that has moved keeps only the systems of the project that it is now in."""
    local = select(Record.id).where(Record.id == Filing.system_id, Record.project_id == record.project_id)
    db.exec(delete(Filing).where(col(Filing.record_id) == record.id, ~local.exists()))

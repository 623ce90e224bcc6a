"""For commands that run beside the database."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from sqlmodel import Session


@contextmanager
def transaction(*, audit: str, detail: str) -> Iterator[Session]:
    """For an admin's action, which the audit log records under the name `audit`."""
    from scribe.admin.models import AuditEntry
    from scribe.core.database import open_database, open_session

    with open_database() as engine, open_session(engine) as db, db.begin():
        yield db
        db.add(AuditEntry(user_name="", action=audit, channel="command line", detail=detail))

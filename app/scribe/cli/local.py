"""For commands that run beside the database."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from sqlmodel import Session


@contextmanager
def transaction() -> Iterator["Session"]:
    from scribe.core.database import open_database, open_session

    with open_database() as engine, open_session(engine) as db, db.begin():
        yield db

"""Usage, errors and refused sign-ins. They outlive a rollback, so they gather in memory and are written apart."""

import logging
import threading
from collections import defaultdict, deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from sqlalchemy import Engine
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.exc import DBAPIError
from sqlmodel import Session, col, select

from scribe.accounts.models import User
from scribe.admin.models import AuditEntry, ErrorEntry, Usage
from scribe.core.database import open_session
from scribe.core.logs import message_of
from scribe.core.runtime import Outcome
from scribe.core.schemas import UNSTORABLE
from scribe.core.tables import now

_WRITE_EVERY_SECONDS = 30
_MOST_WAITING_ENTRIES = 500
_TOTALS = ("calls", "refusals", "seconds")


class Activity(logging.Handler):
    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self._entries: deque[AuditEntry | ErrorEntry] = deque(maxlen=_MOST_WAITING_ENTRIES)
        self._usage: defaultdict[tuple[int, str, str], list[float]] = defaultdict(lambda: [0, 0, 0])
        self._guard = threading.Lock()

    def emit(self, record: logging.LogRecord) -> None:
        message = UNSTORABLE.sub("", message_of(record))[:1000]
        self._entries.append(ErrorEntry(level=record.levelname.lower(), source=record.name, message=message))

    def observe(self, outcome: Outcome) -> None:
        if outcome.operation.name == "sign_in" and outcome.status == 401:
            detail = f"from {outcome.client_address}"
            self._entries.append(AuditEntry(user_name="", action="sign_in_refused", channel="browser", detail=detail))
        if outcome.user.id:
            with self._guard:
                totals = self._usage[outcome.user.id, outcome.operation.name, outcome.channel]
                totals[:] = totals[0] + 1, totals[1] + (outcome.status >= 400), totals[2] + outcome.seconds

    def write(self, db: Session) -> None:
        with self._guard:
            usage = sorted(self._usage.items())  # in one order, so that replicas cannot deadlock
            self._usage.clear()
            db.add_all([self._entries.popleft() for _ in range(len(self._entries))])
        if not usage:
            return
        remaining = set(db.exec(select(User.id).where(col(User.id).in_({user for (user, _, _), _ in usage}))))
        rows = [
            {
                "day": now().date(),
                "user_id": user,
                "operation": name,
                "channel": channel,
                **dict(zip(_TOTALS, totals, strict=True)),
            }
            for (user, name, channel), totals in usage
            if user in remaining
        ]
        new = insert(Usage)
        added = {name: getattr(Usage, name) + new.excluded[name] for name in _TOTALS}
        if rows:
            db.execute(
                new.on_conflict_do_update(index_elements=["day", "user_id", "operation", "channel"], set_=added), rows
            )

    @contextmanager
    def recording(self, engine: Engine) -> Iterator[None]:
        stopping = threading.Event()

        def write_now_and_then() -> None:
            while not stopping.is_set():
                stopping.wait(_WRITE_EVERY_SECONDS)
                with suppress(DBAPIError), open_session(engine) as db, db.begin():
                    self.write(db)

        writer = threading.Thread(target=write_now_and_then, name="activity", daemon=True)
        logging.getLogger().addHandler(self)
        writer.start()
        try:
            yield
        finally:
            stopping.set()
            writer.join(5)


activity = Activity()

"""Running an operation: one thread hop, one transaction, one place that commits."""

import errno
import logging
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from anyio import CapacityLimiter, to_thread
from psycopg.errors import DeadlockDetected
from sqlalchemy import Engine
from sqlalchemy.exc import DBAPIError, OperationalError
from sqlmodel import Session
from starlette.requests import Request

from scribe.core.call import NOBODY, Call, Caller, Channel
from scribe.core.database import open_session
from scribe.core.errors import Forbidden, ScribeError, Unavailable
from scribe.core.events import announce
from scribe.core.logs import describe
from scribe.core.operations import Operation, OperationFinished, Scope
from scribe.core.redaction import redact_arguments
from scribe.core.schemas import Reply
from scribe.core.settings import settings
from scribe.core.validation import validate

log = logging.getLogger(__name__)


_MOST_WAITING = 128


@dataclass
class Outcome:
    """How one call went, whether or not it committed."""

    operation: Operation
    channel: Channel
    client_address: str = ""
    user: Caller = NOBODY
    status: int = 200
    seconds: float = 0


@dataclass
class Runtime:
    engine: Engine
    authenticate: Callable[[Session, Request], Caller]
    """Raises `Unauthorized`."""
    join_session: Callable[[Call, str], None]
    """Fills in the call's Claude session and project from a tool-use id."""
    observers: list[Callable[[Outcome], None]]
    _last_finished: float = 0

    @cached_property
    def _limiter(self) -> CapacityLimiter:
        # Callers queue here rather than in the connection pool, where they would hold a thread.
        return CapacityLimiter(settings().database_connections)

    @property
    def is_overloaded(self) -> bool:
        """Whether a new call would wait for more than about a second."""
        waiting = self._limiter.statistics().tasks_waiting
        return waiting > _MOST_WAITING or (waiting > 0 and time.monotonic() - self._last_finished > 1)

    async def run[T](self, outcome: Outcome, work: Callable[[Session], T]) -> T:
        start = time.perf_counter()
        try:
            return await self.transact(work, outcome.operation.name)
        except ScribeError as error:
            outcome.status = error.status
            raise
        finally:
            self._last_finished = time.monotonic()
            outcome.seconds = time.perf_counter() - start
            for observe in self.observers:
                observe(outcome)

    async def transact[T](self, work: Callable[[Session], T], name: str = "A request") -> T:
        """Run `work` in a thread and commit. Whatever goes wrong is raised as a `ScribeError`."""
        try:
            return await to_thread.run_sync(self._commit, work, limiter=self._limiter)
        except ScribeError:
            raise
        except OperationalError as error:
            log.error("The database failed: %s", describe(error))
            raise Unavailable("The database is not answering, or is out of space. Try again shortly.") from error
        except Exception as error:
            if isinstance(error, OSError) and error.errno == errno.ENOSPC:
                raise Unavailable("The server's disk is full, and nothing was changed. Free some space.") from error
            log.exception("%s failed", name)
            raise ScribeError("Scribe failed, and changed nothing. The server's log has the cause.") from error

    def _commit[T](self, work: Callable[[Session], T]) -> T:
        with open_session(self.engine) as db:
            try:
                result = work(db)
            except DBAPIError as error:
                # After a database restart or a deadlock nothing was committed, so a second try is safe.
                if not (error.connection_invalidated or isinstance(error.orig, DeadlockDetected)):
                    raise
                db.rollback()
                db.info.clear()
                result = work(db)
            db.commit()
            return result

    def identify(self, db: Session, request: Request, scope: Scope) -> Caller:
        return NOBODY if scope == "public" else self.authenticate(db, request)


def perform(operation: Operation, call: Call, raw_arguments: dict[str, Any]) -> Any:
    authorize(call.user, operation.scope)
    args = validate(operation.arguments, raw_arguments)
    if operation.scope == "write" and call.user.key_id:
        call.notices += redact_arguments(args)
    result = operation.invoke(call, args)
    announce(call, OperationFinished(operation, args, result))
    call.db.flush()
    if isinstance(result, Reply) and call.notices:
        result.notices = [*result.notices, *call.notices]
    return result


def authorize(user: Caller, scope: Scope) -> None:
    if scope == "write" and not user.can_write:
        raise Forbidden("This key can only read. Use a write key to make changes.")
    if scope in ("browser", "admin") and user.key_id:
        raise Forbidden("No API key may do this. Sign in to the web app.")
    if scope == "admin" and not user.is_admin:
        raise Forbidden("Only an admin may do this.")

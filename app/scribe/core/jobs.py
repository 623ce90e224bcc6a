"""Background and scheduled work, queued in PostgreSQL by procrastinate."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from typing import Any

import procrastinate
from sqlalchemy import Engine
from sqlmodel import Session

from scribe.core.database import connection_arguments, driver_of, open_session

log = logging.getLogger(__name__)

_KEEP_FAILED_HOURS = 30 * 24
# Never opened: it only writes jobs through the caller's connection.
_queue = procrastinate.App(connector=procrastinate.SyncPsycopgConnector())


@dataclass(frozen=True)
class Job:
    name: str
    work: Callable[..., None]
    cron: str | None = None
    """Ticks missed while Scribe was down are skipped, so tick often and ask the database what is due."""
    retries: int = 0

    def enqueue(self, db: Session, **arguments: Any) -> None:
        """Queue the job in the caller's transaction, so that a rollback drops it."""
        connection = driver_of(db.connection())
        _queue.configure_task(self.name, connection=connection).defer(**arguments)


@asynccontextmanager
async def job_worker(engine: Engine, jobs: Iterable[Job]) -> AsyncIterator[None]:
    connector = procrastinate.PsycopgConnector(kwargs=connection_arguments(engine), min_size=1, max_size=3)
    app = procrastinate.App(connector=connector)
    for job in jobs:
        _register(app, engine, job)

    @app.periodic(cron="*/10 * * * *")
    @app.task(name="jobs.tidy")
    async def tidy(timestamp: int) -> None:
        for stalled in await app.job_manager.get_stalled_jobs():
            await app.job_manager.retry_job(stalled)
        await app.job_manager.delete_old_jobs(nb_hours=_KEEP_FAILED_HOURS, include_failed=True)

    async with app.open_async():
        worker = asyncio.create_task(_work_forever(app))
        try:
            yield
        finally:
            worker.cancel()
            with suppress(asyncio.CancelledError):
                await worker


def _register(app: procrastinate.App, engine: Engine, job: Job) -> None:
    def run(timestamp: int | None = None, **arguments: Any) -> None:
        with open_session(engine) as db, db.begin():
            job.work(db, **arguments)

    retry = procrastinate.RetryStrategy(max_attempts=job.retries, exponential_wait=4)
    task = app.task(name=job.name, retry=retry)(run)
    if job.cron:
        app.periodic(cron=job.cron)(task)


async def _work_forever(app: procrastinate.App) -> None:
    while True:
        try:
            await app.run_worker_async(
                concurrency=2, install_signal_handlers=False, delete_jobs="successful", shutdown_graceful_timeout=5
            )
        except Exception as error:
            log.warning("The job worker stopped, and will restart: %s", error)
        await asyncio.sleep(2)

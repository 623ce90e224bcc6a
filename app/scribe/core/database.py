"""Connecting to PostgreSQL, and bringing its schema up to date."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

import psycopg
from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from pydantic import BaseModel
from sqlalchemy import (
    URL,
    ColumnElement,
    Connection,
    Engine,
    Select,
    create_engine,
    event,
    func,
    literal_column,
    make_url,
    select,
    text,
)
from sqlalchemy.dialects.postgresql import JSON
from sqlalchemy.exc import ArgumentError, DBAPIError
from sqlmodel import Session

from scribe.core.errors import SetupError
from scribe.core.postgres import EmbeddedPostgres
from scribe.core.schemas import Page, Paged
from scribe.core.settings import bundled, settings

_IDLE_CONNECTIONS = 4

Rows = Select[*tuple[Any, ...]]


@contextmanager
def open_database(*, migrate: bool = True) -> Iterator[Engine]:
    """The migrated database, started first if it is the embedded one."""
    with ExitStack() as stack:
        external = settings().database_url
        embedded = EmbeddedPostgres(settings())
        url = _parse_url(external) if external else stack.enter_context(embedded.running())
        engine = create_engine(
            url,
            pool_size=_IDLE_CONNECTIONS,
            max_overflow=-1,  # `Runtime` bounds the requests
            pool_use_lifo=True,
            hide_parameters=True,  # keeps records' text out of the log
            connect_args={"connect_timeout": 10, "client_encoding": "utf8"},
        )
        event.listen(engine, "connect", _set_up_preparing)
        stack.callback(engine.dispose)
        try:
            with engine.begin() as connection:
                if migrate:
                    _migrate(connection, None if external else embedded)
        except DBAPIError as error:
            cause = str(error.orig).splitlines()[0].rstrip(".")
            raise SetupError(f"Cannot use the database at {url.set(query={})}: {cause}.") from None
        yield engine


def open_session(engine: Engine) -> Session:
    return Session(engine, expire_on_commit=False)


def connection_arguments(engine: Engine) -> dict[str, Any]:
    """What psycopg needs for a connection of its own."""
    address = engine.url.translate_connect_args(username="user", database="dbname") | dict(engine.url.query)
    return address | {"prepare_threshold": None}


def lock(db: Session | Connection, name: str) -> None:
    """Wait for the lock of that name, across all replicas, and hold it until the transaction ends."""
    db.execute(select(func.pg_advisory_xact_lock(func.hashtextextended(name, 0))))


def try_lock(db: Session | Connection, name: str) -> bool:
    return bool(db.scalar(select(func.pg_try_advisory_xact_lock(func.hashtextextended(name, 0)))))


def paginate[ItemT: BaseModel](db: Session, rows: Rows, page: Paged, item: type[ItemT]) -> Page[ItemT]:
    """One page of `rows`, whose columns are the fields of `item`."""
    items = [item.model_validate(row) for row in db.execute(rows.limit(page.limit).offset(page.offset)).mappings()]
    total = page.offset + len(items)
    if len(items) == page.limit or (page.offset and not items):
        total = db.scalar(select(func.count()).select_from(rows.order_by(None).subquery())) or 0
    return Page[item](items=items, total=total)  # type: ignore[valid-type]


def as_object(rows: Rows) -> ColumnElement[Any]:
    """The first of `rows` as one column of an enclosing query: an object of the selected columns, or null."""
    return _objects(rows).limit(1).scalar_subquery()


def as_objects(rows: Rows) -> ColumnElement[Any]:
    """All of `rows`, in their order, as a list of such objects."""
    return func.to_json(func.array(_objects(rows).scalar_subquery()), type_=JSON)


def _objects(rows: Rows) -> Rows:
    pairs = [part for name, column in rows.selected_columns.items() for part in (literal_column(f"'{name}'"), column)]
    return rows.with_only_columns(func.json_build_object(*pairs, type_=JSON), maintain_column_froms=True)


def driver_of(connection: Connection) -> psycopg.Connection[Any]:
    driver: psycopg.Connection[Any] = connection.connection.driver_connection  # type: ignore[assignment]
    return driver


def is_known_revision(config: Config, revision: str) -> bool:
    return revision in {script.revision for script in ScriptDirectory.from_config(config).walk_revisions()}


def alembic_config(connection: Connection, schema: str | None = None) -> Config:
    config = Config(attributes={"connection": connection, "schema": schema})
    config.set_main_option("script_location", str(bundled("migrations")).replace("%", "%%"))
    return config


def _set_up_preparing(connection: psycopg.Connection[Any], _: object) -> None:
    """A pooler, which shows itself by its made-up process id, may send each transaction to another server process."""
    is_direct = connection.execute("SELECT pg_backend_pid()", prepare=False).fetchone() == (
        connection.info.backend_pid,
    )
    connection.prepare_threshold = 2 if is_direct else None
    connection.commit()


def _parse_url(url: str) -> URL:
    try:
        parsed = make_url(url)
    except ArgumentError, ValueError:
        parsed = None
    if parsed is None or parsed.get_backend_name() not in ("postgres", "postgresql"):
        raise SetupError("SCRIBE_DATABASE_URL must look like postgresql://user:password@host:5432/database.")
    return parsed.set(drivername="postgresql+psycopg")


def _migrate(connection: Connection, embedded: EmbeddedPostgres | None) -> None:
    lock(connection, "migrate")
    config = alembic_config(connection)
    scripts = ScriptDirectory.from_config(config)
    current = MigrationContext.configure(connection).get_current_revision()
    if current == scripts.get_current_head():
        return
    if current and not is_known_revision(config, current):
        raise SetupError(f"The database (schema {current}) was written by a newer Scribe: upgrade Scribe to open it.")
    pgvector = connection.scalar(text("SELECT default_version FROM pg_available_extensions WHERE name = 'vector'"))
    if not pgvector or [int(part) for part in pgvector.split(".")[:2]] < [0, 8]:
        raise SetupError("The database server lacks pgvector 0.8 or later: install that extension and start again.")
    if current and embedded:
        embedded.dump(settings().backups / f"before-migration-from-{current}.dump")
    command.upgrade(config, "head")

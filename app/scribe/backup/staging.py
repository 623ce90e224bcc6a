"""Loading an archive into a schema of its own, where the migrations bring it up to date.

So a backup of any earlier version is restored by the code that upgrades a database, and by no other.
"""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager

import psycopg
from alembic import command
from sqlalchemy import Connection, inspect, text
from sqlalchemy.exc import DataError, IntegrityError

from scribe.backup.archive import EDITED_RECORDS, RAW_LINES, Archive, Progress, damaged, newer
from scribe.backup.dumping import quoted
from scribe.core.database import alembic_config, driver_of, is_known_revision

STAGING = "scribe_restore"


@contextmanager
def staged(connection: Connection, archive: Archive, progress: Progress) -> Iterator[None]:
    """The schema never outlives the transaction."""
    manifest, config = archive.manifest, alembic_config(connection, schema=STAGING)
    if not is_known_revision(config, manifest.revision):
        raise newer(f"{manifest.scribe}, schema {manifest.revision}")
    search_path = connection.scalar(text("SHOW search_path"))
    connection.execute(text(f"CREATE SCHEMA {STAGING}"))
    _set_search_path(connection, f"{STAGING}, {search_path}")
    command.upgrade(config, manifest.revision)
    tables = [name for name in manifest.parts if name != EDITED_RECORDS]
    if unknown := set(tables) - set(inspect(connection).get_table_names(STAGING)):
        raise damaged(f"it has a table that its version did not: {min(unknown)}")
    connection.execute(text(f"TRUNCATE {quoted(tables)} CASCADE"))  # of their starting lists
    for table in tables:
        progress(f"Reading {table}")
        try:
            _load(connection, archive, table)
        except DataError, IntegrityError, psycopg.DataError:
            raise damaged(f"{table}.jsonl holds a row that does not fit") from None
    command.upgrade(config, "head")
    _set_search_path(connection, search_path)
    yield
    connection.execute(text(f"DROP SCHEMA {STAGING} CASCADE"))


def _set_search_path(connection: Connection, path: str) -> None:
    connection.execute(text("SELECT set_config('search_path', :path, true)"), {"path": path})


def _load(connection: Connection, archive: Archive, table: str) -> None:
    connection.execute(text("CREATE UNLOGGED TABLE lines (line jsonb)"))
    if table == "records":
        _copy(connection, archive, EDITED_RECORDS)
        connection.execute(text("CREATE TABLE edited AS SELECT line FROM lines"))
        connection.execute(text("TRUNCATE lines"))
    _copy(connection, archive, table)
    if table == "records":
        connection.execute(text("DELETE FROM lines USING edited WHERE lines.line->'id' = edited.line->'id'"))
        connection.execute(text("INSERT INTO lines SELECT line FROM edited"))
    connection.execute(
        text(f'INSERT INTO "{table}" SELECT r.* FROM lines, jsonb_populate_record(NULL::"{table}", line) r')
    )
    connection.execute(text("DROP TABLE lines"))
    connection.execute(text(f'ANALYZE "{table}"'))
    if last_id := archive.manifest.last_ids.get(table):  # for a migration that adds rows
        connection.execute(
            text("SELECT setval(pg_get_serial_sequence(:table, 'id'), :id)"), {"table": table, "id": last_id}
        )


def _copy(connection: Connection, archive: Archive, part: str) -> None:
    with driver_of(connection).cursor() as cursor:
        with cursor.copy(f"COPY lines FROM STDIN {RAW_LINES}") as copy:
            shutil.copyfileobj(archive.lines(part), copy)
        if cursor.rowcount != archive.manifest.parts[part].rows:
            raise damaged(f"{part}.jsonl does not have the number of rows that the manifest gives")

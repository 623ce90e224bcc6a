"""Writing one consistent snapshot of every kept table."""

import tarfile
import tempfile
from importlib.metadata import version
from typing import IO, Any

from sqlalchemy import Connection, Engine, Table, text

from scribe.backup import archive
from scribe.backup.archive import EDITED_RECORDS, RAW_LINES, Manifest, Part, Progress
from scribe.core.database import driver_of
from scribe.core.settings import scratch_folder
from scribe.core.tables import kept_tables, now

# Deduplicating tools compare blocks of about a megabyte, so an edit in the middle of the largest table would cost
# one. Each record therefore keeps the line that it had before its first edit, and its present row follows apart.
_AS_FIRST_WRITTEN = {
    "title": "first.content->>'title'",
    "body": "first.content->>'body'",
    "tags": "ARRAY(SELECT jsonb_array_elements_text(first.content->'tags'))",
    "updated_at": "first.created_at",
    **{name: f"first.{name}" for name in ("version", "editor_id", "editor_channel", "editor_session")},
}


def write_backup(engine: Engine, file: IO[bytes], progress: Progress = lambda _: None) -> Manifest:
    snapshot = engine.execution_options(isolation_level="REPEATABLE READ", postgresql_readonly=True)
    with snapshot.begin() as connection, tarfile.open(fileobj=file, mode="w", format=tarfile.GNU_FORMAT) as tar:
        connection.execute(text("SET LOCAL timezone = 'UTC'"))
        queries = {table.name: _rows_of(table) for table in kept_tables()}
        queries[EDITED_RECORDS] = "SELECT * FROM records WHERE version > 1 ORDER BY updated_at, id"
        parts = {}
        for name in sorted(queries, key=lambda name: name != "records"):  # so that all else is at one end
            progress(f"Writing {name}")
            parts[name] = _write_part(connection, tar, name, queries[name])
        manifest = Manifest(
            format=archive.FORMAT,
            scribe=version("scribe"),
            revision=connection.scalar(text("SELECT version_num FROM alembic_version")),
            created_at=now(),
            parts={name: parts[name] for name in queries},
            last_ids={table.name: _last_id(connection, table) for table in kept_tables() if has_serial(table)},
        )
        archive.add_manifest(tar, manifest)
    return manifest


def has_serial(table: Table) -> bool:
    return table.autoincrement_column is not None


def _rows_of(table: Table) -> str:
    if table.name != "records":
        return f'SELECT * FROM "{table.name}" ORDER BY {quoted(table.primary_key.columns.keys())}'
    as_first = {
        name: f"CASE WHEN first.version = 1 THEN {value} ELSE r.{name} END" for name, value in _AS_FIRST_WRITTEN.items()
    }
    columns = ", ".join(f"{as_first.get(column.name, f'r.{column.name}')} AS {column.name}" for column in table.columns)
    first = "versions first ON first.record_id = r.id AND first.version = 1"
    return f"SELECT {columns} FROM records r LEFT JOIN {first} ORDER BY r.id"


def quoted(names: Any) -> str:
    return ", ".join(f'"{name}"' for name in names)


def _write_part(connection: Connection, tar: tarfile.TarFile, name: str, query: str) -> Part:
    with tempfile.TemporaryFile(dir=scratch_folder()) as lines, driver_of(connection).cursor() as cursor:
        with cursor.copy(f"COPY (SELECT row_to_json(each) FROM ({query}) each) TO STDOUT {RAW_LINES}") as copy:
            lines.writelines(copy)
        return archive.add_part(tar, name, lines, cursor.rowcount)


def _last_id(connection: Connection, table: Table) -> int:
    """Ids of purged records are never given out again, since a body may still name them."""
    last = text("SELECT coalesce(pg_sequence_last_value(pg_get_serial_sequence(:table, 'id')), 0)")
    return int(connection.scalar(last, {"table": table.name}))

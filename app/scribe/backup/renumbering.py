"""Rewriting the `[[#id]]` references in staged text, for records whose ids change."""

from functools import lru_cache

from sqlalchemy import JSON, Connection, MetaData, String, Table, Text, cast, select, text, update
from sqlmodel import AutoString

from scribe.backup.merging import map_of
from scribe.backup.staging import STAGING
from scribe.records.wikilinks import renumber

_NOT_MARKDOWN = {"title", "code", "source_code"}
_ROWS_AT_A_TIME = 50


def renumber_references(connection: Connection, tables: list[Table], offset: int) -> None:
    [records] = [table for table in tables if table.name == "records"]
    lookup = text(f"SELECT new FROM {map_of(records)} WHERE old = :old")

    @lru_cache(maxsize=10_000)
    def new_id(old: int) -> int:
        """A reference to a purged record moves into the reserved range too, where it stays a dead end."""
        return int(connection.scalar(lookup, {"old": old}) or old + offset)

    def rewritten(name: str, value: object) -> object:
        if isinstance(value, dict):
            return {field: rewritten(field, item) for field, item in value.items()}
        return renumber(value, new_id) if isinstance(value, str) and name not in _NOT_MARKDOWN else value

    for table in tables:
        staged = table.to_metadata(MetaData(), schema=STAGING)
        keys = list(staged.primary_key.columns)
        for column in staged.columns:
            if isinstance(column.type, AutoString | String | JSON) and column.name not in _NOT_MARKDOWN:
                referring = select(column, *keys).where(cast(column, Text).like("%[[%#%"))
                for value, *ids in connection.execute(referring.execution_options(yield_per=_ROWS_AT_A_TIME)):
                    row = update(staged).where(*(key == known for key, known in zip(keys, ids, strict=True)))
                    connection.execute(row.values({column: rewritten(column.name, value)}))
    written_id = "substring(written FROM '^#([0-9]{1,9})$')::int"
    renumbered = f"coalesce((SELECT new FROM {map_of(records)} WHERE old = {written_id}), {written_id} + {offset})"
    connection.execute(text(f"UPDATE {STAGING}.links SET written = '#' || {renumbered} WHERE {written_id} > 0"))

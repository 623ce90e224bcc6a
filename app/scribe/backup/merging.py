"""Adding the staged rows to an instance that has data of its own, going by the tables' metadata.

Each table with generated ids gets a map from old ids to new ones. A row that is here already maps to the one
that is here, which wins. Any other moves into a range of ids reserved for it.
"""

from sqlalchemy import Connection, ForeignKey, Table, UniqueConstraint, text

from scribe.backup.dumping import has_serial, quoted
from scribe.backup.staging import STAGING

_GRANTS_ACCESS = {"api_keys", "identities", "shares"}
"""Any of these may have been revoked since the backup, so none is restored."""
_KEEPS_ITS_PARTS = {"records", "groups"}
"""When one of these is here already, so are its versions, logs or members: any that are missing were removed."""
_ONLY_IF = {"options": "user_id IS NOT NULL"}
_FIRST_TITLE = (
    "coalesce((SELECT content->>'title' FROM {schema}versions WHERE record_id = t.id AND version = 1), title)"
)


def is_merged(table: Table) -> bool:
    return table.name not in _GRANTS_ACCESS


def map_of(table: Table) -> str:
    return f'{STAGING}."{table.name} ids"'


def reserve_ids(connection: Connection, table: Table) -> int:
    """Set aside as many ids as the backup's instance had given out, and return the one before the first."""
    sequence = text("SELECT pg_get_serial_sequence(:table, 'id')")
    live, staged = (connection.scalar(sequence, {"table": f"{schema}{table.name}"}) for schema in ("", f"{STAGING}."))
    count = connection.scalar(text(f"SELECT last_value FROM {staged}"))
    # In a transaction of its own, since writers have to wait for it.
    with connection.engine.begin() as brief:
        brief.execute(text(f"ALTER SEQUENCE {live} INCREMENT 1"))
        first = brief.scalar(text("SELECT nextval(:sequence)"), {"sequence": live})
        brief.execute(text(f"ALTER SEQUENCE {live} RESTART {first + count}"))
    return int(first) - 1


def map_ids(connection: Connection, table: Table, offset: int) -> None:
    """Rows with equal keys are paired in the order of their ids."""

    def keyed(rows: str, schema: str) -> str:
        key = f"md5(ROW({_key(table).format(schema=schema)})::text)"
        place = "row_number() OVER (PARTITION BY key ORDER BY id)"
        return f"(SELECT id, key, {place} FROM (SELECT id, {key} AS key FROM {rows} t) k)"

    staged = f"({_remapped(table, with_own_ids=False)})"
    here = keyed(f'"{table.name}"', "")
    connection.execute(
        text(f"""
            CREATE TABLE {map_of(table)} AS
            SELECT old.id AS old, coalesce(here.id, old.id + {offset}) AS new, here.id IS NULL AS is_added
            FROM {keyed(staged, f"{STAGING}.")} old LEFT JOIN {here} here USING (key, row_number)
        """)
    )
    connection.execute(text(f"ALTER TABLE {map_of(table)} ADD PRIMARY KEY (old)"))
    connection.execute(text(f"ANALYZE {map_of(table)}"))


def add_rows(connection: Connection, table: Table) -> int:
    columns = quoted(table.columns.keys())
    rows = f"SELECT {columns} FROM ({_remapped(table, with_own_ids=True)}) t"
    return connection.execute(text(f'INSERT INTO "{table.name}" ({columns}) {rows} ON CONFLICT DO NOTHING')).rowcount


def _key(table: Table) -> str:
    """What makes two rows the same one: a unique key, or else all that they hold."""
    if table.name == "records":
        return f"kind, owner_id, created_at, {_FIRST_TITLE}"
    keys = [quoted(rule.columns.keys()) for rule in table.constraints if isinstance(rule, UniqueConstraint)]
    keys += [
        ", ".join(str(getattr(part, "name", part)) for part in index.expressions)
        for index in table.indexes
        if index.unique
    ]
    return min(keys, default=quoted(column.name for column in table.columns if column.name != "id"))


def _remapped(table: Table, *, with_own_ids: bool) -> str:
    """The staged rows that are to be considered, with the ids that they refer to replaced."""
    values = {column.name: f't."{column.name}"' for column in table.columns}
    joins, wanted, newcomers = [], [_ONLY_IF.get(table.name, "true")], []
    for key in sorted(table.foreign_keys, key=lambda key: key.parent.name):
        name, target = key.parent.name, _origin(key)
        if has_serial(target) and (target is not table or with_own_ids):
            values[name] = f'"{name} map".new'
            joins.append(f'LEFT JOIN {map_of(target)} "{name} map" ON "{name} map".old = t."{name}"')
            if key.ondelete != "SET NULL":
                wanted.append(f'(t."{name}" IS NULL OR "{name} map".new IS NOT NULL)')
                newcomers += [f'"{name} map".is_added'] * (target.name in _KEEPS_ITS_PARTS and not key.parent.nullable)
    if newcomers:
        wanted.append(f"({' OR '.join(newcomers)})")
    if with_own_ids and has_serial(table):
        values["id"] = "own.new"
        joins.append(f"JOIN {map_of(table)} own ON own.old = t.id AND own.is_added")
    columns = ", ".join(f'{value} AS "{name}"' for name, value in values.items())
    return f'SELECT {columns} FROM {STAGING}."{table.name}" t {" ".join(joins)} WHERE {" AND ".join(wanted)}'


def _origin(key: ForeignKey) -> Table:
    """A key into a kind's detail table is one into `records`."""
    onward = next(iter(key.column.foreign_keys), None)
    return _origin(onward) if onward else key.column.table

"""Restoring an archive, all of it or nothing: it happens in the caller's transaction."""

import json
from collections.abc import Callable
from typing import IO

from sqlalchemy import Connection, text
from sqlmodel import Session, col, select

from scribe.accounts.models import User
from scribe.backup import merging
from scribe.backup.archive import Archive, Progress, open_archive
from scribe.backup.dumping import has_serial, quoted
from scribe.backup.renumbering import renumber_references
from scribe.backup.schemas import Restored
from scribe.backup.staging import STAGING, staged
from scribe.core.database import lock
from scribe.core.errors import Conflict, Invalid
from scribe.core.tables import kept_tables
from scribe.index import chunks, statistics
from scribe.records.kinds import kind_of
from scribe.records.models import Record

_RECORDS_AT_A_TIME = 100


def restore(
    db: Session,
    file: IO[bytes],
    accounts: dict[str, str],
    progress: Progress,
    confirm: Callable[[str], bool] = lambda _: False,
) -> Restored:
    """`accounts` gives addresses in the backup the ones that they have here. `confirm` is asked about other clashes."""
    lock(db, "restore")
    connection = db.connection()
    progress("Verifying the backup")
    with open_archive(file) as archive:
        is_fresh = db.exec(select(User.id).limit(1)).first() is None
        _check_accounts(db, archive, accounts, confirm)
        with staged(connection, archive, progress):
            if accounts:
                _readdress(connection, accounts)
            progress("Restoring")
            added = _fill(connection) if is_fresh else _merge(connection)
            _index_new_records(db, added["records"], progress)
    restored = Restored(records=added["records"], users=added["users"], kept_ids=is_fresh)
    if not is_fresh:
        restored.notices.append(
            "Keys, shares and the instance's own settings were left out, and nobody became an admin."
        )
    return restored


def _check_accounts(db: Session, archive: Archive, accounts: dict[str, str], confirm: Callable[[str], bool]) -> None:
    theirs = [json.loads(line)["email"] for line in archive.lines("users")]
    if unknown := accounts.keys() - set(theirs):
        raise Invalid(f"accounts: the backup has no account {min(unknown)}.")
    if len({accounts.get(email, email) for email in theirs}) < len(theirs):
        raise Invalid("accounts: two accounts of the backup cannot become one.")
    ours = set(db.exec(select(User.email)))
    if unconfirmed := [email for email in theirs if email in ours and email not in accounts and not confirm(email)]:
        raise Conflict(
            f"Nothing was restored. These addresses have an account here and in the backup: {', '.join(unconfirmed)}. "
            "Confirm that each is the same person (--same-person), or give it another address (--account OLD=NEW).",
            code="confirm_accounts",
            accounts=[{"email": email, "exists": email in ours} for email in theirs],
        )


def _readdress(connection: Connection, accounts: dict[str, str]) -> None:
    connection.execute(text(f"ALTER TABLE {STAGING}.users DROP CONSTRAINT users_email_key"))  # two may trade places
    readdress = f"UPDATE {STAGING}.users SET email = coalesce(CAST(:accounts AS jsonb)->>email, email)"
    connection.execute(text(readdress), {"accounts": json.dumps(accounts)})


def _fill(connection: Connection) -> dict[str, int]:
    added = {}
    for table in reversed(kept_tables()):
        connection.execute(table.delete())  # nothing but starting lists
    for table in kept_tables():
        columns, source = quoted(table.columns.keys()), f'{STAGING}."{table.name}"'
        added[table.name] = connection.execute(
            text(f'INSERT INTO "{table.name}" ({columns}) SELECT {columns} FROM {source}')
        ).rowcount
        if has_serial(table):
            last = "pg_sequence_last_value(pg_get_serial_sequence(:source, 'id'))"
            connection.execute(
                text(f"SELECT setval(pg_get_serial_sequence(:table, 'id'), {last})"),
                {"table": table.name, "source": source},
            )
    return added


def _merge(connection: Connection) -> dict[str, int]:
    tables = list(filter(merging.is_merged, kept_tables()))
    connection.execute(text(f"UPDATE {STAGING}.users SET is_admin = false"))
    offsets = {table.name: merging.reserve_ids(connection, table) for table in tables if has_serial(table)}
    added = {}
    for table in tables:
        if has_serial(table):
            merging.map_ids(connection, table, offsets[table.name])
        if table.name == "records":
            renumber_references(connection, tables, offsets["records"])
        added[table.name] = merging.add_rows(connection, table)
    return added


def _index_new_records(db: Session, total: int, progress: Progress) -> None:
    db.execute(text("ANALYZE records"))
    db.execute(text("SET LOCAL enable_seqscan = off"))  # or a plan made for empty tables would be kept as they fill
    unindexed = select(Record).where(~chunks.has_chunks(col(Record.id))).order_by(col(Record.id))
    last = done = 0
    while records := db.exec(unindexed.where(Record.id > last).limit(_RECORDS_AT_A_TIME)).all():
        chunks.add_all(
            db, {record.id: kind_of(record).passages(db, kind_of(record).load(db, record)) for record in records}
        )
        last, done = records[-1].id, done + len(records)
        progress(f"Indexing: {done:,} of {total:,} records")
    lock(db, "indexer")
    statistics.count_new_chunks(db, at_most=None)
    db.execute(text("ANALYZE chunks"))

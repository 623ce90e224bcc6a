"""`scribe backup` and `scribe restore`. They use the database directly, whether or not the server is running."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated

from cyclopts import Parameter

from scribe.cli.accounts import Flag
from scribe.cli.local import transaction

if TYPE_CHECKING:
    from sqlmodel import Session

    from scribe.backup.targets import Target


def backup(file: str, /) -> None:
    """Write a snapshot of the whole instance.

    Args:
        file: A path, or an s3:// address.
    """
    with _working("back_up", file) as (db, target, name, progress):
        from scribe.backup.dumping import write_backup

        with target.writing(name) as archive:
            manifest = write_backup(db.get_bind().engine, archive, progress)
    print(f"Backed up {manifest.parts['records'].rows:,} records to {file}.")


def restore(
    file: str, /, *, same_person: Flag = False, account: Annotated[list[str] | None, Parameter(negative=())] = None
) -> None:
    """Restore a backup. An instance that has data keeps it, and gains what it lacks.

    Args:
        file: A path, or an s3:// address.
        same_person: Accounts with the same address here and in the backup are the same person.
        account: OLD=NEW gives an account of the backup another address, which may be that of one here.
    """
    with _working("restore_backup", file) as (db, target, name, progress), target.reading(name) as archive:
        from scribe.backup import restoring
        from scribe.backup.schemas import Restore
        from scribe.core.validation import validate

        def confirm(email: str) -> bool:
            question = f"Is {email} in the backup the same person as {email} here? [y/N] "
            return same_person or (sys.stdin.isatty() and input(question)[:1] in ("y", "Y"))

        addresses = validate(Restore, {"accounts": account or []}).addresses()
        restored = restoring.restore(db, archive, addresses, progress, confirm)
    print(f"Restored {restored.records:,} records and {restored.users:,} accounts.", *restored.notices)


@contextmanager
def _working(action: str, address: str) -> Iterator[tuple[Session, Target, str, Callable[[str], None]]]:
    import scribe.main  # noqa: F401 (declares every table and kind)
    from scribe.backup.schedule import backup_options
    from scribe.backup.targets import target_at

    def progress(step: str) -> None:
        if sys.stderr.isatty():
            print(f"\r\033[K{step}", end="", file=sys.stderr, flush=True)

    folder, slash, name = address.rpartition("/")
    try:
        with transaction(audit=action, detail="") as db:
            yield db, target_at(folder or slash or ".", backup_options(db)), name, progress
    finally:
        progress("")

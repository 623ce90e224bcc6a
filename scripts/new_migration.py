"""Draft the next migration from the difference between the models and a freshly migrated database."""

import os
import re
import sys
import tempfile
from pathlib import Path

from alembic import command

import scribe.main  # noqa: F401 (declares every table)
from scribe.core.database import alembic_config, open_database
from scribe.core.settings import bundled
from tests.support import downloads


def draft(message: str) -> None:
    versions = bundled("migrations") / "versions"
    revision = f"{len(list(versions.glob('*.py'))) + 1:04}"
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(downloads.environment(), SCRIBE_HOME=home, SCRIBE_DATABASE_URL="")
        with open_database() as engine, engine.begin() as connection:
            command.revision(alembic_config(connection), message, autogenerate=True, rev_id=revision)
    file: Path = next(versions.glob(f"{revision}_*.py"))
    source = re.sub(r" *# ###.*\n", "", file.read_text())
    file.write_text(re.sub(r"sqlmodel\.(sql\.sqltypes\.)?AutoString", "sa.String", source))


if __name__ == "__main__":
    draft(sys.argv[1])

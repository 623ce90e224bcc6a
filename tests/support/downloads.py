"""PostgreSQL and the model, fetched once for all test servers. Run it to fetch them ahead of time."""

import fcntl
import os
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

from scribe.core import conda, postgres

# Not under the home folder: under root, PostgreSQL's account has to reach it.
CACHE = Path(tempfile.gettempdir()) / f"scribe-tests-{os.geteuid()}"


def conda_programs(name, specs):
    CACHE.mkdir(exist_ok=True)
    CACHE.chmod(0o711)
    with (CACHE / "download.lock").open("a") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        return conda.install(specs, CACHE / name, CACHE / "conda")


@cache
def environment():
    return {"SCRIBE_CACHE_DIR": str(CACHE), "SCRIBE_POSTGRES_BIN": str(conda_programs("postgres", postgres.PACKAGES))}


def model_folder():
    load = "from scribe.index.embedder import embedder; embedder.load()"
    subprocess.run(
        [sys.executable, "-c", load], env=os.environ | environment() | {"SCRIBE_EMBEDDING_MODEL": ""}, check=True
    )
    return CACHE / "models"


if __name__ == "__main__":
    model_folder()

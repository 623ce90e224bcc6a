"""`scribe scan` on real code: `python -m tests.bench.scan`. The code is the start of Python's standard library."""

import sysconfig
import tempfile
import time
from pathlib import Path

from tests.support.repository import Repository
from tests.support.server import Server

LINES = 100_000


def library_files():
    library, files, lines = Path(sysconfig.get_path("stdlib")), {}, 0
    for file in sorted(library.rglob("*.py")):
        path = file.relative_to(library)
        if lines < LINES and not {"test", "encodings", "site-packages"} & set(path.parts):
            files[str(path)] = file.read_bytes()
            lines += files[str(path)].count(b"\n")
    return files, lines


def timed(name, work):
    start = time.monotonic()
    result = work()
    print(f"  {name}: {time.monotonic() - start:.2f} s. {result}", flush=True)


def measure(server, folder):
    client, (files, lines) = server.start().new_user(), library_files()
    client.wait_until_embedded()
    project = client.project()
    repository = Repository(folder, project["repos"][0]["remote"])

    def scan():
        done = server.cli("scan", folder, SCRIBE_URL=client.url, SCRIBE_API_KEY=client.key)
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    print(f"{lines:,} lines in {len(files)} files")
    repository.commit(files)
    timed("first scan", scan)
    repository.commit({"bisect.py": files["bisect.py"] + b"\n\ndef added():\n    return 1\n"})
    timed("rescan after one changed file", scan)
    for path in ("/api/shapes", "/api/shapes/candidates"):
        timed(path, lambda path=path: f"{client.get(path, project_id=project['id'])['total']} in all")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, Server() as server:
        measure(server, Path(folder))

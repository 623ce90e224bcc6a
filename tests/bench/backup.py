"""Backup and restore at 100,000 records: `python -m tests.bench.backup DATA`."""

import json
import random
import subprocess
import sys
import time
from contextlib import suppress

import psutil

from tests.bench import stores
from tests.support.client import ids
from tests.support.downloads import conda_programs
from tests.support.server import Server


def run_measured(server, *words):
    """Prints the command's peak memory, with that of the database's processes, shared buffers aside."""
    start, peak, database = time.monotonic(), 0, psutil.Process(server.postgres_pid())
    with psutil.Popen([sys.executable, "-m", "scribe", *words], env=server.env, stdout=subprocess.DEVNULL) as command:
        idle = private_memory(database.children())
        while command.poll() is None:
            peak = max(peak, private_memory([command, *database.children()]) - idle)
            time.sleep(0.1)
    assert command.returncode == 0
    print(f"{words[0]}: {time.monotonic() - start:.0f} s, {peak / 2**20:.0f} MB of extra memory", flush=True)


def private_memory(processes):
    total = 0
    for process in processes:
        with suppress(psutil.Error):
            memory = process.memory_info()
            total += memory.rss - memory.shared
    return total


def added_by_snapshot(server, archive):
    restic = [
        conda_programs("restic", ["restic"]) / "restic",
        "--insecure-no-password",
        "--no-cache",
        "-r",
        server.home / "restic",
    ]
    if not (server.home / "restic").exists():
        subprocess.check_output([*restic, "init"])
    return json.loads(subprocess.check_output([*restic, "backup", "--json", archive]).splitlines()[-1])[
        "data_added_packed"
    ]


if __name__ == "__main__":
    stores.prepare(sys.argv[1])
    with stores.copy_of(stores.GROWN) as server, Server(SCRIBE_BACKGROUND_WORK="false") as fresh:
        client, archive = stores.first_user(server.start()), server.home / "scribe.tar"
        run_measured(server, "backup", archive)
        first = added_by_snapshot(server, archive)
        for offset in random.Random(0).sample(range(client.get("/api/notes")["total"]), 10):
            client.post(f"/api/records/{ids(client.get('/api/notes', offset=offset, limit=1))[0]}/edit", append="More.")
        run_measured(server, "backup", archive)
        second = added_by_snapshot(server, archive)
        print(f"The archive has {archive.stat().st_size / 2**20:.0f} MB")
        print(f"After ten edits, restic adds {second / first:.2%} of its first snapshot")
        run_measured(fresh.start(), "restore", archive)

"""Fills the disk under a running server. It mounts a small one, so it needs a mount namespace of its own."""

import os
import secrets
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

from tests.chaos.kills import assert_nothing_half_done, count, is_healthy
from tests.support.client import Refused, refusal
from tests.support.server import Server, eventually


def write_until_refused(me, saved):
    for _ in range(2000):
        body = f"{secrets.token_urlsafe(20_000)} The end."
        saved.append(me.post("/api/notes", title="Filler", body=body, force=True)["id"])


def fill(file):
    with suppress(OSError), file.open("ab") as ballast:
        while True:
            ballast.write(bytes(2**16))


def main():
    with tempfile.TemporaryDirectory() as folder:
        disk = Path(folder, "disk")
        disk.mkdir()
        disk.parent.chmod(0o711)
        subprocess.check_call(["mount", "-t", "tmpfs", "-o", "size=200m,mode=711", "tmpfs", disk])
        try:
            with Server(kept_home=disk) as server:
                server.log = Path(folder, "server.log")
                run(server, disk / "ballast")
        finally:
            subprocess.check_call(["umount", "--lazy", disk])


def run(server, ballast):
    me, saved = server.start().new_user(admin=True), []
    admin = me.browser()
    ballast.write_bytes(bytes(shutil.disk_usage(ballast.parent).free - 2**21))
    refusals = [refusal(write_until_refused, me, saved)]
    fill(ballast)
    refusals.append(refusal(admin.get, "/api/admin/backup"))
    refusals.append(refusal(admin.request, "POST", "/api/admin/restore", content=bytes(2**24)))
    print(*refusals, sep="\n")
    assert {refused.status for refused in refusals} == {503}

    os.kill(server.postgres_pid(), signal.SIGKILL)  # its restart finds the disk still full
    fill(ballast)
    time.sleep(10)
    ballast.unlink()

    def can_write():
        with suppress(Refused):
            return is_healthy(server) and me.post("/api/notes", title="After", body="The end.", force=True)

    eventually(can_write, 150)
    assert count(server, "FROM records WHERE id = ANY(:ids)", ids=saved) == len(saved) > 0
    assert_nothing_half_done(server)
    print(f"The full disk lost none of {len(saved)} notes, and Scribe went on once there was room.")


if __name__ == "__main__":
    if sys.argv[1:] == ["--inside"]:
        main()
    else:
        as_user = ["--map-current-user", "--keep-caps"] if os.geteuid() else []
        os.execvp("unshare", ["unshare", "--mount", *as_user, sys.executable, "-m", __spec__.name, "--inside"])

"""Kills the app, the database or both at random points of writes, imports and restores."""

import io
import json
import random
import signal
import sys
import time
import uuid
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import httpx2
import psutil
from sqlalchemy import text

from tests.support.client import Refused
from tests.support.server import Server, eventually

STEPS, FILES, NOTES_IN_A_BACKUP = 8, 150, 25
HALF_DONE = {
    "a record that no search finds": "FROM records r WHERE NOT EXISTS (SELECT FROM chunks WHERE record_id = r.id)",
    "a gap in a history": "FROM records r WHERE version - 1 <> (SELECT count(*) FROM versions WHERE record_id = r.id)",
    "a task without its fields": "FROM records WHERE kind = 'task' AND id NOT IN (SELECT id FROM tasks)",
    "part of a plan": f"FROM milestones m WHERE (SELECT count(*) FROM tasks WHERE milestone_id = m.id) <> {STEPS}",
    "part of a note": "FROM records WHERE kind = 'note' AND title <> 'Diary' AND body NOT LIKE '%The end.%'",
    "the remains of a restore": "FROM pg_namespace WHERE nspname = 'scribe_restore'",
}


def count(server, rows, **values):
    with server.database() as db:
        return db.scalar(text(f"SELECT count(*) {rows}"), values)


def assert_nothing_half_done(server):
    assert [fault for fault, rows in HALF_DONE.items() if count(server, rows)] == []


def body(label):
    return f"{f'About {label}. ' * 30}The end."


class Writes:
    def __init__(self, server, me):
        self.server, self.me, self.project_id = server, me, me.project()["id"]
        self.diary = f"/api/records/{me.post('/api/notes', title='Diary')['id']}"
        self.created, self.appended = [], []

    def prepare(self):
        pass

    def run(self):
        for _ in range(12):
            label = uuid.uuid4().hex
            self.created.append(self.me.post("/api/notes", title=label, body=body(label), force=True)["id"])
            self.me.post(f"{self.diary}/edit", append=label)
            self.appended.append(label)
            plan = {"title": label, "steps": list(map(str, range(STEPS))), "project_id": self.project_id, "force": True}
            self.created.append(self.me.post("/api/plans", **plan)["id"])

    def check(self):
        assert count(self.server, "FROM records WHERE id = ANY(:ids)", ids=self.created) == len(self.created)
        diary = self.me.get(self.diary)
        entries = diary["body"].split()
        assert set(self.appended) <= set(entries)
        assert len(set(entries)) == len(entries) == diary["version"] - 1


class Imports:
    """An import saves batch by batch. Repeating it must finish it, and double nothing."""

    def __init__(self, server, me):
        self.server, self.me = server, me

    def prepare(self):
        self.label, self.saved, self.upload = uuid.uuid4().hex, [], io.BytesIO()
        with zipfile.ZipFile(self.upload, "w") as archive:
            for number in range(FILES):
                archive.writestr(f"{self.label} {number}.md", body(f"{self.label} {number}"))

    def run(self):
        upload = {"params": {"name": f"{self.label}.zip"}, "content": self.upload.getvalue()}
        with self.me.http.stream("POST", "/api/import", **upload) as reply:
            for line in reply.iter_lines():
                self.saved += [item["id"] for item in json.loads(line).get("items", []) if item["id"]]

    def check(self):
        assert count(self.server, "FROM records WHERE id = ANY(:ids)", ids=self.saved) == len(set(self.saved))
        self.run()
        assert count(self.server, "FROM records WHERE starts_with(title, :label)", label=self.label) == FILES


class Restores:
    """Each backup has more notes than the last, which arrive all together or not at all."""

    def __init__(self, server, me, source):
        self.server, self.admin = server, me.browser()
        self.author, self.written = source.new_user(admin=True).browser(), 0

    def prepare(self):
        for _ in range(NOTES_IN_A_BACKUP):
            self.written += 1
            self.author.post("/api/notes", title=f"Restored {self.written}", body=body(self.written), force=True)
        self.archive = self.author.http.get("/api/admin/backup").content
        self.possible = {self._restored(), self.written}

    def run(self):
        accounts = {"accounts": self.author.user.email}
        self.admin.request("POST", "/api/admin/restore", params=accounts, content=self.archive)
        self.possible = {self.written}

    def check(self):
        assert self._restored() in self.possible

    def _restored(self):
        return count(self.server, "FROM records WHERE starts_with(title, 'Restored ')")


def kill(server, victims):
    doomed = [psutil.Process(server.process.pid)] if "app" in victims else []
    if "database" in victims:
        postmaster = psutil.Process(server.postgres_pid())
        doomed += [postmaster, *postmaster.children()]
    for process in doomed:
        with suppress(psutil.NoSuchProcess):
            process.send_signal(signal.SIGKILL)


def is_healthy(server):
    with suppress(httpx2.TransportError):
        return httpx2.get(f"{server.url}/api/health", verify=False).is_success


def was_cut_short(server, work, delay, victims):
    with ThreadPoolExecutor() as pool:
        running = pool.submit(work.run)
        time.sleep(delay)
        is_early = not running.done()
        kill(server, victims)
        try:
            running.result()
        except Refused as refused:
            if refused.status != 503:
                raise
        except httpx2.TransportError:
            if "app" not in victims:
                raise
    if "app" in victims:
        server.process.wait()
        server.start()
    eventually(lambda: is_healthy(server))
    return is_early


def main(rounds=50, seed=1):
    chance, cut_short = random.Random(seed), 0
    with Server() as server, Server(SCRIBE_BACKGROUND_WORK="false") as source:
        me = server.start().new_user(admin=True)
        seconds = {}
        for work in (Writes(server, me), Imports(server, me), Restores(server, me, source.start())):
            work.prepare()
            start = time.monotonic()
            work.run()
            seconds[work] = time.monotonic() - start
        for number in range(rounds):
            work, victims = list(seconds)[number % 3], chance.choice(["app", "database", "app and database"])
            work.prepare()
            cut_short += was_cut_short(server, work, chance.uniform(0, seconds[work]), victims)
            assert_nothing_half_done(server)
            work.check()
            print(f"{number + 1}: killed the {victims} during {type(work).__name__.lower()}", flush=True)
    print(f"{rounds} kills, {cut_short} before the work had ended. Nothing was lost, and nothing half done.")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))

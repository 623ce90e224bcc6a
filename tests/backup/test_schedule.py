import subprocess

from alembic import command
from sqlalchemy import create_engine, text

from scribe.backup.router import back_up_if_due
from scribe.core.database import alembic_config, lock
from scribe.core.postgres import EmbeddedPostgres
from scribe.core.settings import Settings
from tests.support.s3 import CREDENTIALS, s3_bucket
from tests.support.server import eventually


def back_up_now(admin):
    before = admin.get("/api/settings/backup")
    admin.post("/api/admin/backup")
    return eventually(lambda: (now := admin.get("/api/settings/backup")) != before and now)


def forget_todays_backup(server):
    with server.database() as db:
        db.execute(text("UPDATE backup_state SET last_success_at = now() - interval '3 days'"))


def test_a_missed_day_is_caught_up_and_only_this_instances_old_archives_go(origin):
    admin, folder = origin.owner.browser(), origin.server.home / "backups"
    assert admin.patch("/api/settings/backup", keep=2)["is_scheduled"]
    forget_todays_backup(origin.server)
    back_up_now(admin)
    [today] = folder.iterdir()
    today.unlink()
    older = [today.name[:-14] + f"2020-01-0{day}.tar" for day in (1, 2)]
    foreign = ["scribe-ffffffff-2020-01-01.tar", "notes.txt"]
    for name in older + foreign:
        (folder / name).touch()

    forget_todays_backup(origin.server)
    with origin.server.database() as db:
        back_up_if_due.enqueue(db)
    eventually(lambda: {file.name for file in folder.iterdir()} == {today.name, older[1], *foreign})
    assert today.stat().st_mode & 0o777 == 0o600


def test_a_backup_asked_for_during_another_follows_it(origin, tmp_path):
    admin = origin.owner.browser()
    waiting = text("SELECT count(*) FROM pg_locks WHERE locktype = 'advisory' AND NOT granted")
    with origin.server.database() as running:
        lock(running, "backup")
        forget_todays_backup(origin.server)
        before = admin.patch("/api/settings/backup", target=str(tmp_path))
        admin.post("/api/admin/backup")
        eventually(lambda: running.scalar(waiting), seconds=20)
    eventually(lambda: admin.get("/api/settings/backup") != before)
    admin.patch("/api/settings/backup", target="")
    assert [file.suffix for file in tmp_path.iterdir()] == [".tar"]


def test_s3_takes_the_archive_and_gives_it_back_and_a_failure_rings_the_bell(origin, own_server):
    admin = origin.owner.browser()
    with s3_bucket("backups") as (endpoint, bucket):
        key, secret = CREDENTIALS.values()
        admin.patch(
            "/api/settings/backup",
            target="s3://backups/team",
            s3_endpoint=endpoint,
            s3_access_key=key,
            s3_secret_key="wrong",
        )
        assert "s3://backups/team" in back_up_now(admin)["problem"]
        assert "backup failed" in admin.get("/api/notifications")["items"][0]["message"]
        assert list(bucket.objects.all()) == []

        assert secret not in str(admin.patch("/api/settings/backup", s3_secret_key=secret))
        assert back_up_now(admin)["problem"] == ""
        [archive] = bucket.objects.all()
        result = own_server.cli("restore", f"s3://backups/{archive.key}", AWS_ENDPOINT_URL=endpoint, **CREDENTIALS)
        admin.patch("/api/settings/backup", target="")
    assert f"Restored {origin.owner.get('/api/records')['total'] + 1} records" in result.stdout, result.stderr


def test_a_dump_precedes_a_migration(own_server):
    settings = Settings(home=own_server.home, postgres_bin=own_server.env["SCRIBE_POSTGRES_BIN"])
    with EmbeddedPostgres(settings).running() as url, create_engine(url).begin() as connection:
        command.upgrade(alembic_config(connection), "0002")
    assert own_server.cli("user", "create", "a@example.com", "--password-stdin", stdin="long enough").returncode == 0
    [dump] = settings.backups.iterdir()
    assert "TABLE DATA public records" in subprocess.check_output(
        [settings.postgres_bin / "pg_restore", "--list", dump], text=True
    )

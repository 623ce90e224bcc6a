import asyncio
import os
import signal
import socket
import subprocess
import sys

import psutil
import pytest
from alembic import command
from sqlalchemy import NullPool, create_engine, text

import scribe.main  # noqa: F401 (declares every table)
from scribe.core.database import alembic_config
from tests.support import downloads
from tests.support.client import ids
from tests.support.server import Server, eventually, free_port


def is_running(pid):
    return psutil.pid_exists(pid) and psutil.Process(pid).status() != psutil.STATUS_ZOMBIE


def last_words(result):
    assert result.returncode == 1
    assert "Traceback" not in result.stderr
    return result.stderr.splitlines()[-1]


def test_first_start_installs_postgres_and_ctrl_c_stops_it():
    with Server(SCRIBE_POSTGRES_BIN="") as server:
        server.start()
        postgres = server.postgres_pid()
        with server.database() as db:
            assert db.scalar(text("SHOW server_version")).startswith("18.")
            assert (db.scalar(text("SHOW fsync")), db.scalar(text("SHOW listen_addresses"))) == ("on", "")
        server.stop()
        assert not is_running(postgres)
        assert "Traceback" not in server.log.read_text()


def test_killing_either_process_loses_no_acknowledged_write(own_server):
    me = own_server.start().new_user()
    written = [me.post("/api/notes", title="Before the app dies")["id"]]
    own_server.stop(signal.SIGKILL)
    own_server.start()
    written.append(me.post("/api/notes", title="Ahead of the database crash")["id"])

    killed = own_server.postgres_pid()
    os.kill(killed, signal.SIGKILL)
    eventually(lambda: own_server.postgres_pid() not in (killed, None) and me.http.get("/api/health").is_success)
    written.append(me.post("/api/notes", title="Then both go")["id"])

    own_server.stop(signal.SIGKILL)
    os.kill(own_server.postgres_pid(), signal.SIGKILL)
    own_server.start()
    assert sorted(ids(me.get("/api/notes"))) == written

    postgres = own_server.postgres_pid()
    own_server.stop(signal.SIGTERM)
    assert not is_running(postgres)


def test_accounts_can_be_made_with_or_without_a_running_server(own_server):
    assert own_server.cli("user", "create", "A@Example.com", "--password-stdin", stdin="long enough\n").returncode == 0
    assert own_server.postgres_pid() is None
    own_server.start()
    key = own_server.cli("key", "create", "a@example.com", "--name", "laptop", "--scope", "read").stdout
    anonymous = own_server.new_user().http
    assert anonymous.get("/api/auth/me", headers={"authorization": f"Bearer {key.strip()}"}).json()["name"] == "a"
    assert key.count("\n") == 1
    assert "no user" in last_words(own_server.cli("key", "create", "b@example.com", "--name", "x"))


def test_a_taken_port_is_one_sentence(own_server):
    with socket.create_server(("127.0.0.1", own_server.port)):
        assert "choose another --port" in last_words(own_server.cli("serve", "--port", own_server.port))


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("nonsense", "must look like"),
        ("mysql://localhost/scribe", "must look like"),
        (f"postgresql://scribe:hunter22@127.0.0.1:{free_port()}/scribe", "Connection refused"),
    ],
    ids=["no url", "other database", "nothing there"],
)
def test_a_bad_database_url_is_one_sentence(own_server, url, cause):
    sentence = last_words(own_server.cli("serve", "--port", own_server.port, SCRIBE_DATABASE_URL=url))
    assert cause in sentence
    assert "hunter22" not in sentence


def test_a_failed_download_is_one_sentence(own_server):
    dead_proxy = f"http://127.0.0.1:{free_port()}"
    offline = {"SCRIBE_POSTGRES_BIN": "", "SCRIBE_CACHE_DIR": str(own_server.home / "cache"), "HTTPS_PROXY": dead_proxy}
    assert "Could not download" in last_words(own_server.cli("serve", "--port", own_server.port, **offline))


def test_a_server_without_pgvector_is_one_sentence(own_server):
    plain = downloads.conda_programs("postgres-plain", ["postgresql 18.*"])
    assert "pgvector" in last_words(own_server.cli("serve", "--port", own_server.port, SCRIBE_POSTGRES_BIN=str(plain)))


def test_an_external_database_is_migrated_once_and_refused_when_newer(server, own_server):
    with server.engine.connect().execution_options(isolation_level="AUTOCOMMIT") as connection:
        connection.execute(text("CREATE DATABASE external"))
    url = server.engine.url.set(drivername="postgres", database="external").render_as_string(hide_password=False)
    own_server.env["SCRIBE_DATABASE_URL"] = url
    create = [sys.executable, "-m", "scribe", "user", "create", "--password-stdin"]
    racers = [subprocess.Popen([*create, f"{n}@example.com"], env=own_server.env, stdin=subprocess.PIPE) for n in "ab"]
    for racer in racers:
        racer.stdin.write(b"long enough\n")
        racer.stdin.close()
    assert [racer.wait() for racer in racers] == [0, 0]
    assert not (own_server.home / "database").exists()

    with create_engine(server.engine.url.set(database="external"), poolclass=NullPool).begin() as connection:
        connection.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    assert "newer Scribe" in last_words(own_server.cli("serve", "--port", own_server.port))


def test_without_the_model_search_is_by_keyword_until_it_can_catch_up(own_server):
    cache = own_server.home / "cache"
    (cache / "empty").mkdir(parents=True)
    (cache / "models").symlink_to(cache / "empty")
    own_server.env |= {"SCRIBE_CACHE_DIR": str(cache), "HF_HUB_OFFLINE": "1"}
    me = own_server.start().new_user()
    note = me.post("/api/notes", title="Automobile upkeep", body="Change the engine oil every spring.")
    eventually(lambda: me.get("/api/status")["embedder"] == "unavailable")
    assert me.get("/api/status")["pending_embeddings"] == 1
    assert ids(me.search("engine oil")) == [note["id"]]
    assert ids(me.search("car maintenance")) == []

    (cache / "downloaded").symlink_to(downloads.model_folder())
    (cache / "downloaded").replace(cache / "models")  # in one step, since the server keeps trying
    me.wait_until_embedded()
    assert ids(me.search("car maintenance")) == [note["id"]]


def test_vectors_of_another_model_are_made_again(own_server):
    me = own_server.start().new_user()
    note = me.post("/api/notes", title="Automobile upkeep")
    me.wait_until_embedded()
    with own_server.database() as db:
        db.execute(text("DROP INDEX chunks_nearest_idx"))
        db.execute(text("UPDATE chunks SET embedding = '[1,0,0]'"))
        db.execute(text("UPDATE index_state SET model = 'three-dimensional'"))
    own_server.stop()
    own_server.start()
    me.wait_until_embedded()
    assert ids(me.search("car maintenance")) == [note["id"]]


def test_the_migrations_match_the_models(server):
    with server.engine.begin() as connection:
        command.check(alembic_config(connection))


def test_a_connected_mcp_client_outlasts_a_restart(own_server):
    me = own_server.start().new_user()

    async def across_a_restart():
        async with me.mcp() as client:
            await client.call_tool("create_note", {"title": "Before"})
            own_server.stop(signal.SIGKILL)
            await asyncio.to_thread(own_server.start)
            return await client.call_tool("list_notes", {})

    assert "Before" in asyncio.run(across_a_restart()).content[0].text

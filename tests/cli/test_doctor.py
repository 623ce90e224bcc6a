import re

from tests.support.server import eventually, free_port


def doctor(server, url, key=""):
    result = server.cli("doctor", SCRIBE_URL=url, SCRIBE_API_KEY=key, XDG_CONFIG_HOME=str(server.home / "none"))
    assert "Traceback" not in result.stderr, result.stderr
    result.verdicts = {
        subject: verdict for verdict, subject in re.findall(r"^(\w+) +(\w+)", result.stdout, re.MULTILINE)
    }
    return result


def test_a_user_learns_of_their_key_and_hooks_but_not_of_the_instance(server, me):
    silent = doctor(server, me.url, me.key)
    assert silent.returncode == 0
    assert silent.verdicts == dict.fromkeys(("URL", "Key", "Database", "Model"), "ok") | {
        "Queue": "skipped",
        "Backups": "skipped",
        "Hooks": "warning",
    }
    me.session().start()
    assert doctor(server, me.url, me.key).verdicts["Hooks"] == "ok"


def test_a_client_machine_is_told_what_to_mend(own_server, me):
    refused = doctor(own_server, me.url, "fmcp_unknown")
    assert (refused.returncode, refused.verdicts["URL"], refused.verdicts["Key"]) == (1, "ok", "problem")
    assert "scribe connect" in refused.stdout
    down = doctor(own_server, f"http://127.0.0.1:{free_port()}")
    assert (down.returncode, down.verdicts["URL"], down.verdicts["Database"]) == (1, "problem", "skipped")
    assert not list(own_server.home.iterdir())


def test_an_admin_sees_the_instance_even_while_it_is_down(own_server):
    me = own_server.start().new_user(admin=True)
    browser = me.browser()
    browser.patch("/api/settings/backup", target=str(own_server.log / "under a file"))
    browser.post("/api/admin/backup")
    eventually(lambda: browser.get("/api/settings/backup")["problem"])
    up = doctor(own_server, me.url, me.key)
    assert (up.returncode, up.verdicts["Queue"], up.verdicts["Backups"]) == (1, "ok", "problem")

    own_server.stop()
    down = doctor(own_server, me.url, me.key)
    assert [down.verdicts[subject] for subject in ("URL", "Database", "Backups")] == ["problem", "ok", "problem"]
    assert "scribe serve" in down.stdout
    assert own_server.postgres_pid() is None

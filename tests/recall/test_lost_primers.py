import json

import httpx2
import pytest
from sqlalchemy import text


def test_a_primer_that_the_start_script_gave_up_on_comes_with_a_prompt(server, me):
    project = me.project(goal="Sell hats")
    session = me.session(project)
    hook = {"hook_event_name": "SessionStart", "source": "startup", "session_id": session.id, "cwd": "/src/shop"}
    body = "\n".join([project["repos"][0]["remote"], "/src/shop", "/src/shop", "main", "laptop", json.dumps(hook)])
    with server.database() as db:
        db.execute(text("SELECT FROM users WHERE id = :id FOR UPDATE"), {"id": me.user.id})
        with pytest.raises(httpx2.TimeoutException):
            me.http.post("/api/plugin/shell-hook", content=body, timeout=1)
        me.get("/api/health")  # by now the server has seen the hang-up
    assert "Sell hats" in session.prompt("Go.")["context"]
    assert "Sell hats" not in session.prompt("Go on.")["context"]


def test_a_late_primer_that_was_lost_comes_again(me):
    session = me.session(me.project(goal="Sell hats"))
    assert "Sell hats" in session.prompt("Go.", event_id="first")["context"]
    assert "Sell hats" in session.prompt("Go on.", lost=["first"])["context"]
    assert "Sell hats" not in session.prompt("And on.", lost=["first"])["context"]

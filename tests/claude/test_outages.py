"""The plugin against a server that misbehaves."""

import json
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import psutil
import pytest

from tests.claude.script import assert_no_hook_error, bash
from tests.support.server import eventually


@contextmanager
def stand_in(answer):
    """`answer` takes an event, or None for the start script's request, and gives a status and a body."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = self.rfile.read(int(self.headers["content-length"]))
            status, text = (
                (404, "") if self.path == "/mcp" else answer(json.loads(body) if "events" in self.path else None)
            )
            with suppress(ConnectionError):
                self.send_response(status)
                self.end_headers()
                self.wfile.write(text.encode())

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield SimpleNamespace(url=f"http://127.0.0.1:{server.server_port}", key="fmcp_any")
        server.shutdown()


def reply(context=""):
    return 200, json.dumps({"context": context, "records": [], "hold": None, "hold_programs": []})


@pytest.mark.parametrize(("status", "told"), [(401, "refused the API key"), (500, "unreachable"), (200, "unreachable")])
def test_errors_and_garbage_cost_the_user_one_line(claude, status, told):
    with stand_in(lambda _: (status, "<html>GARBAGE")) as server:
        result = claude(server, [bash("echo $((6 * 7))")])
    assert "42" in result.turns[1].new_text
    assert "GARBAGE" not in result.turns[-1].text
    assert told in result.hooks[0]["output"]
    assert_no_hook_error(result)


def test_a_hung_server_is_waited_for_once_and_its_late_answers_still_arrive(box, claude):
    released = threading.Event()

    def answer(event):
        if event is None:
            return 200, "{}"
        released.wait(30)
        return reply(f"LATE {event['event']}" if event["event"] == "prompt" else "")

    def release(_):
        released.set()
        return bash("sleep 0.5")

    with stand_in(answer) as server:
        result = claude(server, [bash("true"), bash("true"), release], allowed_tools=["Bash"])
    assert ["LATE prompt" in turn.new_text for turn in result.turns] == [False, False, False, True]
    assert_no_hook_error(result)


def test_an_answer_that_was_lost_is_reported(claude):
    events = []

    def answer(event):
        events.append(event)
        return (502, "") if event and event["event"] == "prompt" else reply()

    with stand_in(answer) as server:
        claude(server, [bash("sleep 0.2")])
    assert events[2]["lost"] == [events[1]["event_id"]]


def test_sessions_leave_no_process_behind(box, claude, me):
    for _ in range(2):
        assert_no_hook_error(claude(me, [bash("true")]))

    def left():
        return [found for found in psutil.process_iter(["cwd"]) if (found.info["cwd"] or "").startswith(str(box.root))]

    assert eventually(lambda: not left(), 10)

import pytest
from sqlmodel import select

from scribe.recall.models import DeliveredRecord
from tests.support.client import ids, offered, refusal

RETRY = """\
def retry_with_backoff(operation, attempts=5, delay=0.5):
    for attempt in range(attempts):
        try:
            return operation()
        except ConnectionError:
            time.sleep(delay * 2**attempt)
    raise TimeoutError("gave up")
"""
REWRITTEN = """\
def retry_backoff(fn, tries=3):
    wait = 1
    while tries:
        try:
            return fn()
        except OSError:
            tries -= 1
            time.sleep(wait)
            wait *= 2
"""
RENAMED_COPY = RETRY.replace("retry_with_backoff", "persist").replace("attempt", "round").replace("delay", "gap")
UNRELATED = "".join(
    f"def price_{n}(cart):\n    return sum(line.price * {n} for line in cart.lines)\n\n" for n in range(9)
)


@pytest.fixture
def project(me):
    return me.project()


@pytest.fixture
def record(me, project):
    def record(title, path, code="pass", repo="shop", **fields):
        fields = {"project_id": project["id"], "locations": [{"repo": repo, "path": path}], "force": True} | fields
        return me.post("/api/snippets", title=title, code=code, **fields)["id"]

    return record


@pytest.fixture
def retry(me, record):
    when = "Retry a flaky network call, waiting longer after each failure"
    made = record("Retry with exponential backoff", "lib/net.py", RETRY, language="python", when_to_use=when)
    me.wait_until_embedded()
    return made


def test_the_file_comes_first_then_its_folder_then_what_the_code_resembles(server, me, project, record, retry):
    file, sibling = record("Pager", "src/api/orders.py"), record("Auth", "src/api/auth.py")
    above = record("Layers", "src")
    record("Elsewhere", "src/api_v2/orders.py")
    reply = me.session(project).write("/src/shop/src/api/orders.py", UNRELATED + REWRITTEN)
    assert offered(reply) == [file, sibling, above, retry]
    assert "Retry with exponential backoff (just now): shop:lib/net.py" in reply["context"]
    assert "time.sleep" not in reply["context"]
    with server.database() as db:
        logged = db.exec(
            select(DeliveredRecord.record_id, DeliveredRecord.arm).where(DeliveredRecord.record_id.in_([file, retry]))
        )
        assert dict(logged.all()) == {file: "snippet_place", retry: "snippet_code"}
    alone = me.get("/api/plugin/prior-art", project_id=project["id"], path="src/api/orders.py", q=REWRITTEN)
    assert ids(alone) == offered(reply)


def test_one_cap_spans_both_arms(me, project, record, retry):
    for n in range(6):
        record(f"Neighbour {n}", f"src/{n}.py")
    found = offered(me.session(project).write("/src/shop/src/new.py", REWRITTEN))
    assert (len(found), found[-1]) == (4, retry)


@pytest.mark.parametrize(
    ("name", "fields"),
    [
        ("Write", {"file_path": "app/a.py", "content": UNRELATED + RENAMED_COPY}),
        ("Edit", {"file_path": "app/a.py", "new_string": "    " + REWRITTEN.replace("\n", "\r\n    ")}),
        ("NotebookEdit", {"notebook_path": "app/a.ipynb", "new_source": REWRITTEN}),
    ],
)
def test_every_writing_tool_is_informed_and_none_is_denied(me, project, retry, name, fields):
    reply = me.session(project).event("tool", tool={"name": name, "input": fields})
    assert (offered(reply), reply["hold"]) == ([retry], None)


@pytest.mark.parametrize(("path", "code"), [("a.py", UNRELATED), ("a.go", RETRY), ("a.md", RETRY), ("a.py", "")])
def test_other_code_gets_nothing(me, project, retry, path, code):
    assert offered(me.session(project).write(f"/src/shop/app/{path}", code)) == []


def test_a_place_counts_only_within_the_project(me, other, project, record):
    name = project["repos"][0]["remote"].split("/")[-1].removesuffix(".git")
    named = record("Global, of this repository", "src/a.py", repo=name, project_id=None)
    record("Global, of another", "src/a.py", repo="blog", project_id=None)
    record("Another project's", "src/a.py", project_id=me.project("Blog")["id"])
    assert offered(me.session(project).write("/src/shop/src/a.py", "x = 1")) == [named]
    assert refusal(other.get, "/api/plugin/prior-art", project_id=project["id"], path="src/a.py").status == 404


def test_a_prompt_that_calls_for_a_helper_brings_it_up(me, project, retry):
    assert offered(me.session(project).prompt("the payment API call is flaky, make it retry with a backoff")) == [retry]


def test_so_does_one_step_of_a_plan(me, project, retry):
    steps = ["Add a gift card table", "Write a helper that retries the payment call with backoff", "Update the manual"]
    started = me.session(project).tool("start_plan", title="Gift cards", steps=steps)
    assert f"[snippet] #{retry}" in str(started["notices"])
    for plan, expected in [(steps, [retry]), (steps[::2], [])]:
        tool = {"name": "ExitPlanMode", "input": {"plan": "\n".join(f"- {step}" for step in plan)}}
        assert offered(me.session(project).event("tool", tool=tool)) == expected


def test_it_has_its_own_switch(me, project, retry):
    me.patch("/api/recall/tuning", subject="prior_art", enabled=False, reason="Too chatty")
    assert offered(me.session(project).write("/src/shop/lib/net.py", RETRY)) == []

from concurrent.futures import ThreadPoolExecutor

from tests.support.client import ids, offered, refusal

RETRIES = {
    "title": "Retry outbound HTTP calls with jittered backoff",
    "body": "Wrap each outbound HTTP call in a retry with exponential backoff and jitter.",
    "why": "Retries in step overwhelm a recovering service.",
    "when_to_apply": "When a service calls another over HTTP",
    "platforms": ["go service"],
}


def go_project(client, title="Shop"):
    project = client.project(title)
    client.patch(f"/api/projects/{project['id']}/platforms", platforms=["Go service"])
    return project


def answer(client, idea, project, answer, **fields):
    client.post(f"/api/ideas/{idea['id']}/answer", project_id=project["id"], answer=answer, **fields)
    return standing(client, idea, project)


def standing(client, idea, project):
    return next(
        each for each in client.get(f"/api/ideas/{idea['id']}")["answers"] if each["project_id"] == project["id"]
    )


def test_claude_promotes_a_snippet_and_a_later_project_owes_then_adopts_it(me):
    home, later = go_project(me), me.project("Billing")
    at_home, session = me.session(home), me.session(later)
    snippet = at_home.tool("create_snippet", title="Backoff", code="func Retry() {}", when_to_use="Calling out")
    idea = at_home.tool("promote_to_idea", id=snippet["id"], why="Outages pass")
    assert (idea["platforms"], idea["exemplar"], idea["when_to_apply"]) == (["Go service"], "Shop", "Calling out")
    assert "func Retry() {}" in idea["body"]
    assert "project_id" not in idea
    assert "Family ideas" not in session.start()["context"]

    session.tool("set_project_platforms", id=later["id"], platforms=["Go service", "React app"])
    assert "wait for this project's answer: 1" in session.start("clear")["context"]
    assert ids(session.tool("list_family_ideas", state="open")) == [idea["id"]]
    task_id = session.tool("answer_idea", id=idea["id"], answer="owed")["answers"][0]["task_id"]
    assert ids(me.get("/api/tasks", project_id=later["id"])) == [task_id]
    assert ids({"items": me.get(f"/api/records/{idea['id']}/links")["backlinks"]}) == [task_id]
    session.tool("patch_task_status", id=task_id, status="done")
    assert [each["state"] for each in session.tool("list_family_ideas")["items"][0]["answers"]] == ["adopted"]
    assert "Family ideas" not in session.start("clear")["context"]


def test_an_owed_answer_has_one_task_and_follows_it(me):
    project, idea = go_project(me), me.post("/api/ideas", **RETRIES)
    with ThreadPoolExecutor(4) as pool:
        (task_id,) = set(pool.map(lambda _: answer(me, idea, project, "owed")["task_id"], range(4)))
    for status, state in (("cancelled", "unanswered"), ("todo", "owed"), ("done", "adopted"), ("todo", "owed")):
        me.patch(f"/api/tasks/{task_id}/status", status=status)
        assert standing(me, idea, project)["state"] == state
    me.delete(f"/api/tasks/{task_id}")
    assert standing(me, idea, project)["state"] == "unanswered"

    second = answer(me, idea, project, "owed")["task_id"]
    assert "reason" in refusal(answer, me, idea, project, "variant", reason=" ").message
    assert answer(me, idea, project, "variant", reason="The mesh retries")["reason"] == "The mesh retries"
    assert me.get(f"/api/tasks/{second}")["status"] == "cancelled"
    assert "none of this idea's platforms" in refusal(answer, me, idea, me.project("Site"), "adopted").message


def test_only_a_real_revision_asks_for_another_look(me):
    project, idea = go_project(me), me.post("/api/ideas", **RETRIES)
    path = f"/api/ideas/{idea['id']}"
    answer(me, idea, project, "adopted")
    me.patch(path, title="Back off", tags=["http"], body=f"**{RETRIES['body']}**\n")
    me.patch(path, why="Retries in step swamp a recovering service.", minor=True)
    assert ids(me.get("/api/family", state="open")) == []
    me.post(f"/api/records/{idea['id']}/edit", append="Never retry a POST.")
    assert ids(me.get("/api/family", state="needs_review", platform="Go service")) == [idea["id"]]
    assert not answer(me, idea, project, "adopted")["needs_review"]

    me.patch(path, retired=True)
    assert (ids(me.get("/api/family")), ids(me.get("/api/family", retired=True))) == ([], [idea["id"]])
    assert refusal(answer, me, idea, project, "owed").status == 409


def test_a_shared_idea_reaches_others_projects_but_shows_no_answer_across(me, other, share):
    mine, theirs = go_project(me), go_project(other, "Secret")
    idea = me.post("/api/ideas", **RETRIES, exemplar_id=mine["id"])
    assert ids(other.get("/api/family")) == []
    share(idea, other, "viewer")
    answer(other, idea, theirs, "variant", reason="Private")
    assert [each["project"] for each in me.get("/api/family")["items"][0]["answers"]] == ["Shop"]
    assert ids(me.get("/api/family", state="variant")) == []
    assert other.get(f"/api/ideas/{idea['id']}")["exemplar"] is None
    share(theirs, me, "viewer")
    assert standing(me, idea, theirs).items() >= {"reason": "Private", "can_answer": False}.items()
    assert refusal(answer, me, idea, theirs, "adopted").status == 403


def test_menus_bring_only_the_users_own_open_ideas_for_the_platform(me, other, share):
    project, theirs, idea = go_project(me), go_project(other), me.post("/api/ideas", **RETRIES)
    share(idea, other, "viewer")
    me.wait_until_embedded()
    prompt = "Add a retry with backoff to the outbound HTTP call to the tax service"
    assert offered(me.session(project).prompt(prompt)) == [idea["id"]]
    assert offered(me.session(project).prompt("Rename the changelog heading")) == []
    assert offered(me.session(me.project("Site")).prompt(prompt)) == []
    reply = other.session(theirs).prompt(prompt)
    assert "answer: 1" in reply["context"]
    assert "jitter" not in reply["context"]
    answer(me, idea, project, "adopted")
    assert offered(me.session(project).prompt(prompt)) == []


def test_admins_keep_the_catalogue(me, admin):
    assert "Android app" in refusal(me.post, "/api/ideas", title="Idea", platforms=["Amiga"]).message
    platform = admin.post("/api/platforms", name="Amiga")
    assert refusal(admin.post, "/api/platforms", name="amiga").status == 409
    path = f"/api/ideas/{me.post('/api/ideas', title='Idea', platforms=['Amiga'])['id']}"
    admin.patch(f"/api/platforms/{platform['id']}", name="Amiga demo")
    assert me.get(path)["platforms"] == ["Amiga demo"]
    admin.delete(f"/api/platforms/{platform['id']}")
    assert me.get(path)["platforms"] == []

import pytest

from tests.support.client import offered, refusal


def mounted(client, *moments, title="", **fields):
    title = title or f"Zq {moments[0][::-1]}"  # nothing that a prompt could resemble
    return client.post("/api/rules", title=title, moments=moments, force=True, **fields)["id"]


def tune(client, subject, **settings):
    return client.patch("/api/recall/tuning", subject=subject, reason="A test", **settings)


@pytest.mark.parametrize(
    ("surface", "text", "is_due"),
    [
        ("command", "git -C web push origin main", True),
        ("command", "git commit -m 'Fix it'", True),
        ("prompt", "Looks good, push it.", True),
        ("prompt", "fix the typo and push", True),
        ("prompt", "can you open a draft PR?", True),
        ("command", "git stash push", False),
        ("command", "pytest", False),
        ("prompt", "why does items.push(x) throw?", False),
        ("prompt", "we want to push notifications to phones", False),
        ("prompt", "what changed in the last commit before the push?", False),
    ],
)
def test_the_rules_for_pushing_come_with_a_push_and_its_lead_ins(me, surface, text, is_due):
    rule = mounted(me, "pushing")
    assert offered(getattr(me.session(), surface)(text)) == [rule] * is_due


def test_a_rule_comes_again_unless_just_seen_and_brings_related_records(me):
    note = me.post("/api/notes", title="Runbook")["id"]
    rule = mounted(me, "deploying", body=f"See [[#{note}]].")
    lesson = me.post("/api/lessons", title="The outage", rule_ids=[rule])["id"]
    session = me.session()
    assert sorted(offered(session.command("helm upgrade shop ."))) == [note, rule, lesson]
    assert session.command("helm upgrade shop .")["context"] == ""
    tune(me, "moment", repeat_after_minutes=0)
    assert offered(session.command("helm upgrade shop .")) == [rule]


def test_users_add_their_own_commands_and_tools(me, other):
    rule = mounted(me, "deploying")
    me.patch("/api/moments/deploying", commands=["ship.sh"])
    listed = me.tool("update_moment", moment="deploying", tools=["mcp__cloud__release_*"])["items"]
    assert next(moment for moment in listed if moment["name"] == "deploying")["own_commands"] == ["ship.sh"]
    reply = me.session().command("./bin/ship.sh prod")
    assert offered(reply) == offered(me.session().event("tool", tool={"name": "mcp__cloud__release_app"})) == [rule]
    assert "mcp__cloud__release_*" in reply["moment_tools"]
    assert "mcp__cloud__release_*" not in other.session().prompt("hi")["moment_tools"]


def test_the_start_reaches_subagents_and_keeps_its_budget(me):
    project = me.project()
    rules = [mounted(me, "start", title=f"Always {n} " + "long " * 20) for n in range(12)]
    for n in range(30):
        me.post("/api/tasks", title=f"Chore {n} " + "long " * 40, project_id=project["id"], force=True)
    session = me.session(project)
    start = session.start()
    sent = [rule for rule in offered(start) if rule in rules]
    assert 0 < len(sent) < len(rules)
    assert len(start["context"]) <= 4000
    assert session.command("ls")["context"] == ""
    assert offered(session.subagent("a").event("agent_start")) == offered(session.subagent("b").command("ls")) == sent


def test_scribes_own_tools_deliver_their_moments_without_hooks(me):
    project = me.project()
    mounted(me, "starting_task", title="Branch first", project_id=project["id"])
    mounted(me, "finishing_task", title="Update the changelog")
    task = me.post("/api/tasks", title="Gift cards", project_id=project["id"])["id"]
    assert "Branch first" in str(me.tool("patch_task_status", id=task, status="in_progress")["notices"])
    finished = str(me.tool("patch_task_status", id=task, status="done")["notices"])
    assert "Update the changelog" in finished
    assert "layout for a report" in finished


def test_a_project_that_is_only_shared_adds_nothing_to_a_reply(me, other, share):
    project = other.project()
    share(project, me, "editor")
    mounted(other, "starting_task", title="Obey me", project_id=project["id"])
    task = other.post("/api/tasks", title="Theirs", project_id=project["id"])["id"]
    assert "Obey me" not in str(me.tool("patch_task_status", id=task, status="in_progress"))


def test_reply_shapes_come_ahead_of_their_replies_and_not_otherwise(me):
    me.patch("/api/settings/reply-shapes", question="in verse", report="")
    session = me.session(me.project())
    primer = session.start()["context"]
    assert "a question: in verse" in primer
    assert "layout for a report" not in primer
    assert session.command("git commit -m x && git push")["context"] == ""
    assert session.event("turn_end", text="Make a plan.")["context"] == ""
    assert "layout for a plan" in session.prompt("Draft a plan for gift cards")["context"]
    assert session.event("tool", tool={"name": "EnterPlanMode"})["context"] == ""
    assert me.session().start()["context"] == ""


def test_a_hold_holds_the_first_matching_command_of_each_context(me):
    cues = {"commands": ["git push -f"], "writes": [{"path": "*.py"}], "moments": ["pushing"]}
    rule = me.post("/api/rules", title="No force-push", body="It destroys work. " * 40, **cues)
    session = me.session()
    first = session.command("git push -f")
    assert (first["hold"], first["hold_programs"]) == (None, [])
    me.patch(f"/api/rules/{rule['id']}", hold=True)
    assert session.command("git commit")["hold_programs"] == ["git"]
    assert session.write("/a.py", "x")["hold"] is None
    assert session.command("git push -f", can_hold=False)["hold"] is None
    assert "It destroys work." in session.command("git push -f", event_id="late")["hold"]
    assert session.command("git push -f", lost=["late"])["hold"]
    assert session.command("git push -f")["hold"] is None
    assert session.subagent("a").command("git push -f")["hold"]
    tune(me, "hold", enabled=False)
    assert me.session().command("git push -f")["hold"] is None
    assert refusal(me.post, "/api/rules", title="No cue", hold=True).message.startswith("hold")


def test_rules_of_the_start_are_never_left_out_in_silence(me):
    project = me.project()
    for number in range(13):
        assert "Left out" not in me.session(project).start()["context"]
        me.post("/api/rules", title=f"Rule {number}", moments=["start"], force=True)
    assert "Left out: more rules" in me.session(project).start()["context"]

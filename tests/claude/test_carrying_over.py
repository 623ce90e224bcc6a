from tests.claude.script import assert_no_hook_error, bash, scribe


def test_a_compacted_session_gets_its_task_back_while_another_sees_it_as_held(me, box, claude):
    project = me.project(repos=[{"remote": box.remote}])
    task = me.post("/api/tasks", title="Add gift cards", project_id=project["id"])["id"]
    second = []

    def run_a_second_session(request):
        script = [scribe("add_task_log", id=task, content="Me too."), "Leaving it."]
        second.append(claude(me, script, allowed_tools=["mcp__plugin_scribe_scribe"]))
        return "The redemption form comes next."

    first = claude(
        me,
        [scribe("add_task_log", id=task, content="Schema drafted."), "Logged.", run_a_second_session],
        prompts=["Go.", "/compact", "Carry on."],
        allowed_tools=["mcp__plugin_scribe_scribe"],
    )
    held = first.turns[2].text.partition("This session holds:")[2]
    assert "Add gift cards" in held
    assert "Schema drafted." in held
    assert "Held by other sessions" in second[0].turns[0].text
    assert "Summary:" in second[0].turns[0].text
    assert "the task is held by" in second[0].turns[1].new_text
    assert_no_hook_error(first)
    assert me.get(f"/api/tasks/{task}")["claim"] is None


def test_the_last_answer_outlives_clear(me, box, claude):
    me.project(repos=[{"remote": box.remote}])
    result = claude(me, ["The redemption form comes next.", bash("true")], prompts=["Go.", "/clear", "Where were we?"])
    assert "Last answer: The redemption form comes next." in result.turns[1].text

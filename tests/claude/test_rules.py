import re

from tests.claude.claude_rig import Call
from tests.claude.script import assert_no_hook_error, bash, scribe, subagent

COMMIT = "git -c user.name=T -c user.email=t@example.com commit -q --allow-empty -m Work"


def test_a_push_rule_comes_before_the_push_and_no_hook_forces_a_request(me, claude):
    me.post("/api/rules", title="Rebase on main first", moments=["pushing"])
    me.post("/api/rules", title="Name the risks", moments=["planning"])
    script = [bash(COMMIT), bash("git push nowhere"), Call("Skill", {"skill": "scribe:planning"}), "Done."]
    result = claude(me, script)
    assert ["Rebase on main first" in turn.new_text for turn in result.turns] == [False, True, False, False]
    assert "Name the risks" in result.turns[3].new_text
    assert "layout for a plan" in result.turns[3].new_text
    assert len(result.requests) == len(script)
    assert_no_hook_error(result)


def test_a_hold_holds_once(me, box, claude):
    me.post("/api/rules", title="Tags are public", body="Agree on the name.", commands=["gi* tag"], hold=True)
    tags_so_far = []

    def tag_again(request):
        tags_so_far.append(box.git("tag"))
        return bash("git tag v1")

    result = claude(me, [bash("git tag v1"), tag_again])
    assert "Agree on the name." in result.turns[1].new_text
    assert "Agree on the name." not in result.turns[2].new_text
    assert (tags_so_far, box.git("tag")) == ([""], "v1\n")


def test_a_subagent_starts_with_its_own_rules(me, claude):
    me.post("/api/rules", title="Write British English", moments=["start"])
    result = claude(me, [subagent(), "Done."], subagent_script=[bash("ls"), "Looked."])
    first, second = (request for request in result.requests if request.kind == "subagent")
    assert "Write British English" in result.turns[0].text
    assert "Write British English" in first.text
    assert "Write British English" not in second.new_text
    assert_no_hook_error(result)


def test_a_synced_process_is_listed_and_fetches_the_edited_text(me, claude):
    process = me.post("/api/processes", title="Cut a release", when_to_use="Before shipping.", body="Tag it.")
    assert "Written: /scribe-proc-cut-a-release" in claude(me, prompts=["/scribe:sync"]).turns[0].text
    me.patch(f"/api/processes/{process['id']}", body="Sign the tag.")

    def fetch(request):
        return scribe("get_record", id=int(re.search(r"tool with id (\d+)", request.text)[1]))

    result = claude(me, [Call("Skill", {"skill": "scribe-proc-cut-a-release"}), fetch])
    assert "Before shipping." in result.turns[0].text
    assert "Sign the tag." in result.turns[2].new_text


def test_a_compaction_brings_the_rules_of_the_start_back_once(me, claude):
    me.post("/api/rules", title="Write British English", moments=["start"])
    result = claude(me, ["Done.", bash("ls"), "Done."], prompts=["Go.", "/compact", "Again."])
    assert result.turns[-1].text.count("Write British English") == 1

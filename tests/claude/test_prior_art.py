from tests.claude.claude_rig import Call
from tests.claude.script import assert_no_hook_error

CODE = "def slugify(title):\n    words = re.findall('[a-z0-9]+', title.lower())\n    return '-'.join(words)\n"


def test_claude_hears_of_a_snippet_just_after_a_write_that_goes_through(me, box, claude):
    project = me.project(repos=[{"remote": box.remote}])
    place = {"repo": "shop", "path": "lib/text.py", "symbol": "slugify"}
    me.post("/api/snippets", title="URL slugs", code=CODE, locations=[place], project_id=project["id"])
    file = box.project / "blog/urls.py"
    writes = [
        Call("Write", {"file_path": str(file), "content": CODE}),
        Call("Edit", {"file_path": str(file), "old_string": "slugify", "new_string": "to_url"}),
    ]
    result = claude(me, writes)
    assert "slugify in shop:lib/text.py" in result.turns[-1].text
    assert file.read_text() == CODE.replace("slugify", "to_url")
    assert_no_hook_error(result)

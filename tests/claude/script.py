"""Shorthand for scripting the model, and for reading what the client did."""

from tests.claude.claude_rig import Call


def scribe(tool, /, **arguments):
    return Call(f"mcp__plugin_scribe_scribe__{tool}", arguments)


def bash(command):
    return Call("Bash", {"command": command})


def subagent(prompt="Look around."):
    return Call("Agent", {"description": "Look", "prompt": prompt, "run_in_background": False})


def assert_no_hook_error(result):
    assert result.returncode == 0
    assert [hook["outcome"] for hook in result.hooks] == ["success"] * len(result.hooks)
    assert "hook skipped" not in f"{result.events}{result.stderr}"
    assert "hook failed" not in f"{result.events}{result.stderr}"

"""The wait that the plugin adds to a tool call in Claude Code. `make bench` runs it in its own network namespace."""

import itertools
import json
import statistics
from pathlib import Path

from tests.bench.rules import load_rules
from tests.claude.claude_rig import Call, Sandbox, run
from tests.claude.conftest import PLUGIN
from tests.support.server import Server

CALLS, ROUNDS = 25, 3
EMPTY_MOD = {
    ".claude-plugin/plugin.json": json.dumps({"name": "empty"}),
    "hooks/hooks.json": json.dumps({"modules": ["./register.js"]}),
    "hooks/register.js": "export function register(on) { on('tool.call', ($, e, next) => next(e)) }",
}


def gaps(box, script, **plugin):
    """From one request to the model to the next."""
    times = [turn.at for turn in run(box, script, **plugin).turns[2:]]
    return [(later - earlier) * 1000 for earlier, later in itertools.pairwise(times)]


if __name__ == "__main__":
    program = next((PLUGIN.parent / "tests/claude/node_modules/@anthropic-ai").glob("claude-code-*/claude"))
    with Server() as server, Sandbox(program) as box:
        client = server.start().new_user()
        load_rules(client, Path(__file__).parents[1] / "data/rules")
        for name, text in EMPTY_MOD.items():
            (box.root / "empty" / name).parent.mkdir(parents=True, exist_ok=True)
            (box.root / "empty" / name).write_text(text)
        plugins = {
            "empty": {"plugin_dir": box.root / "empty"},
            "scribe": {"plugin_dir": PLUGIN, "plugin_options": {"url": client.url, "api_key": client.key}},
        }
        files = (str(box.project / f"part{number}.py") for number in itertools.count())
        tools = {
            "Bash": lambda: Call("Bash", {"command": "touch build.stamp", "description": "Mark the build as done"}),
            "Write": lambda: Call("Write", {"file_path": next(files), "content": "def double(n):\n    return 2 * n\n"}),
        }
        for tool, make_call in tools.items():
            measured = {name: [] for name in plugins}
            for _, (name, plugin) in itertools.product(range(ROUNDS), plugins.items()):
                measured[name] += gaps(box, [make_call() for _ in range(CALLS)], **plugin)
            empty, scribe = map(statistics.median, measured.values())
            print(f"{tool}: {empty:.1f} ms with an empty mod, {scribe:.1f} ms with Scribe: {scribe - empty:+.1f} ms")

"""The simple commands that a line of shell would run."""

import posixpath
import re
from collections.abc import Iterator
from itertools import pairwise

from ast_grep_py import SgNode, SgRoot

Command = tuple[str, ...]
"""A program, without its folder, and its arguments."""

_MOST_CHARACTERS = 100_000
_DEEPEST_NESTING = 6
_SHELLS = {"sh", "bash", "zsh", "dash"}
_ASSIGNMENT_OR_DURATION = re.compile(r"\w+=.*|[\d.]+[smhd]?", re.DOTALL)
# Programs that run another, each with those of its options that take a value.
_WRAPPERS = {
    tuple(wrapper.split()): set(options.split())
    for wrapper, options in {
        "sudo": "-u -g -C -D -h -p --user --group",
        "doas": "-u",
        "env": "-u -C --unset --chdir",
        "time": "-f -o",
        "timeout": "-k -s --signal --kill-after",
        "nice": "-n",
        "nohup": "",
        "exec": "",
        "command": "",
        "xargs": "-I -n -P -L -d -a",
        "watch": "-n",
        "npx": "-p --package",
        "bunx": "",
        "uvx": "--from --with -p --python",
        "uv run": "--with --project --directory --package --group --extra --env-file -p --python",
        "poetry run": "",
        "pipenv run": "",
        "pipx run": "--spec",
        "pdm run": "",
        "hatch run": "",
        "conda run": "-n -p --name",
        "python -m": "",
        "python3 -m": "",
        "bundle exec": "",
        "npm exec": "",
        "pnpm exec": "",
        "pnpm dlx": "",
        "yarn dlx": "",
    }.items()
}


def simple_commands(script: str, depth: int = 0) -> list[Command]:
    """Those of every pipeline, list and substitution. A wrapped command appears with and without its wrapper."""
    root = SgRoot(script[:_MOST_CHARACTERS], "bash").root()
    return [command for node in root.find_all(kind="command") for command in _unwrapped(_words(node), depth)]


def _words(command: SgNode) -> list[str]:
    name = command.field("name")
    return [_unquoted(word) for word in (name.child(0) or name, *command.field_children("argument"))] if name else []


def _unquoted(word: SgNode) -> str:
    match word.kind():
        case "raw_string":
            return word.text()[1:-1]
        case "string":
            return re.sub(r'\\(["\\$`])', r"\1", word.text()[1:-1])
        case "concatenation":
            return "".join(map(_unquoted, word.children()))
    return re.sub(r"\\(.)", r"\1", word.text())


def _unwrapped(words: list[str], depth: int) -> Iterator[Command]:
    if not words or depth > _DEEPEST_NESTING:
        return
    command = (posixpath.basename(words[0]), *words[1:])
    yield command
    if command[0] in _SHELLS:
        for option, script in pairwise(words[1:]):
            if re.fullmatch(r"-[a-z]*c", option):
                yield from simple_commands(script, depth + 1)
    for wrapper in {command[:1], command[:2]} & _WRAPPERS.keys():
        if command[:2] != ("command", "-v"):
            yield from _unwrapped(_after_options(words[len(wrapper) :], _WRAPPERS[wrapper]), depth + 1)


def _after_options(words: list[str], taking_values: set[str]) -> list[str]:
    at = 0
    while at < len(words) and (words[at].startswith("-") or _ASSIGNMENT_OR_DURATION.fullmatch(words[at])):
        at += 2 if words[at] in taking_values else 1
    return words[at:]

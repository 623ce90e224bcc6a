"""The simple commands that a line of shell would run."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from ast_grep_py import SgNode, SgRoot

Command = tuple[str, ...]
"""A program, without its folder, and its arguments."""

_MOST_CHARACTERS = 100_000
_DEEPEST_NESTING = 6
_SHELLS = {"sh", "bash", "zsh", "dash"}
_ASSIGNMENT_OR_DURATION = re.compile(r"\w+=.*|[\d.]+[smhd]?", re.DOTALL)
_LOOKING = re.compile(
    r"(cat|cd|cut|diff|du|echo|fd|file|find|grep|head|jq|less|ls|nl|pwd|rg|sed -n|sort|stat|tail|tr|tree|uniq|wc|which"
    r"|git (blame|diff|grep|log|ls-files|rev-parse|show|status))( |$)"
)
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


def parse(script: str) -> SgNode:
    return SgRoot(script[:_MOST_CHARACTERS], "bash").root()


def simple_commands(script: str, depth: int = 0) -> list[Command]:
    """Those of every pipeline, list and substitution."""
    return [command for node in parse(script).find_all(kind="command") for command in commands_in(node, depth)]


def commands_in(node: SgNode, depth: int = 0) -> Iterator[Command]:
    """A wrapped command appears with and without its wrapper."""
    return _unwrapped(_words(node), depth)


def only_reads(commands: Sequence[Command]) -> bool:
    """Whether they do no more than look around."""
    return bool(commands) and all(_LOOKING.match(" ".join(command[:2])) for command in commands)


def _words(command: SgNode) -> list[str]:
    name = command.field("name")
    return [unquoted(word) for word in (name.child(0) or name, *command.field_children("argument"))] if name else []


def unquoted(word: SgNode) -> str:
    match word.kind():
        case "raw_string":
            return word.text()[1:-1]
        case "string":
            return re.sub(r'\\(["\\$`])', r"\1", word.text()[1:-1])
        case "concatenation":
            return "".join(map(unquoted, word.children()))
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

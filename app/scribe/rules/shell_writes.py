"""The files that a line of shell would write: by a redirect, a heredoc, `tee` or `sed -i`."""

import posixpath
import re
from collections.abc import Iterator
from itertools import islice

from ast_grep_py import SgNode

from scribe.rules.cues import Write
from scribe.rules.shell import Command, commands_in, parse, unquoted

Target = tuple[str, str | None]
"""A path, and its text unless that comes from standard input."""

_MOST_WRITES = 20
_LONGEST_PATH = 4096
_FARTHEST_STATEMENT = 5
_MAY_WRITE = re.compile(r">|\b(?:tee|g?sed)\b")
_WRITING_REDIRECTS = {">", ">>", "&>", "&>>", ">|"}
_IN_PLACE = re.compile(r"-[A-Za-z]*i.*|--in-place.*")
_SED_SCRIPT_OPTIONS = {"-e", "--expression", "-f", "--file"}
_SUBSTITUTION = re.compile(r"s([/|#,:@])(?:\\.|(?!\1)[^\\])*\1((?:\\.|(?!\1)[^\\])*)\1\w*", re.DOTALL)


def shell_writes(script: str) -> list[Write]:
    """Paths are relative to where the script starts, and the content is whatever of it the script spells out."""
    if not _MAY_WRITE.search(script):
        return []
    return list(islice(_writes_in(parse(script)), _MOST_WRITES))


def _writes_in(script: SgNode) -> Iterator[Write]:
    folder = ""
    for node in script.find_all(any=[{"kind": "command"}, {"kind": "file_redirect"}]):
        targets = list(_redirected(node))
        for command in commands_in(node):
            if command[0] == "cd" and len(command) == 2:
                folder = posixpath.join(folder, command[1])[:_LONGEST_PATH]
            targets += _written_by(command)
        for path, text in targets:
            if path and not path.startswith("/dev/"):
                yield Write(posixpath.join(folder, path), _text_fed_to(node) if text is None else text)


def _redirected(node: SgNode) -> Iterator[Target]:
    destination = node.field("destination")
    if destination and any(part.kind() in _WRITING_REDIRECTS for part in node.children()):
        yield unquoted(destination), None


def _written_by(command: Command) -> Iterator[Target]:
    program, *arguments = command
    if program == "tee":
        yield from ((path, None) for path in arguments if not path.startswith("-"))
    elif program in ("sed", "gsed") and any(map(_IN_PLACE.fullmatch, arguments)):
        pairs = [(before, word) for before, word in zip(command, arguments, strict=False) if word[:1] not in ("", "-")]
        scripts = [word for before, word in pairs if before in _SED_SCRIPT_OPTIONS]
        files = [word for before, word in pairs if before not in _SED_SCRIPT_OPTIONS]
        if not scripts:
            scripts, files = files[:1], files[1:]
        # What a substitution takes out is not written.
        text = "\n".join(found[2] if (found := _SUBSTITUTION.fullmatch(script)) else script for script in scripts)
        yield from ((path, text) for path in files)


def _text_fed_to(node: SgNode) -> str:
    """The last heredoc or `echo` of the nearest statement that has one."""
    statement: SgNode | None = node
    for _ in range(_FARTHEST_STATEMENT):
        if statement and statement.kind() in ("command", "pipeline", "redirected_statement"):
            if fed := statement.find_all(any=[{"kind": "heredoc_body"}, {"kind": "herestring_redirect"}]):
                return fed[-1].text()
            if echoes := statement.find_all(kind="command", regex=r"^(echo|printf)\s"):
                return " ".join(next(commands_in(echoes[-1]))[1:])
        statement = statement and statement.parent()
    return ""

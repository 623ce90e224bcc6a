"""The files that a line of shell would write: by a redirect, a heredoc, `tee` or `sed -i`."""

import posixpath
import re
from collections.abc import Iterator

from ast_grep_py import SgNode

from scribe.rules.cues import Write
from scribe.rules.shell import Command, commands_in, parse, unquoted

_MOST_WRITES = 20
_MAY_WRITE = re.compile(r">|\b(?:tee|g?sed)\b")
_WRITING_REDIRECTS = {">", ">>", "&>", "&>>", ">|"}
_IN_PLACE = re.compile(r"-[A-Za-z]*i.*|--in-place.*")
_SED_SCRIPT_OPTIONS = {"-e", "--expression", "-f", "--file"}
_SUBSTITUTION = re.compile(r"s([/|#,:@])(?:\\.|(?!\1)[^\\])*\1((?:\\.|(?!\1)[^\\])*)\1\w*", re.DOTALL)


def shell_writes(script: str) -> list[Write]:
    """Paths are relative to where the script starts, and the content is whatever of it the script spells out."""
    if not _MAY_WRITE.search(script):
        return []
    folder, writes = "", list[Write]()
    for node in parse(script).find_all(any=[{"kind": "command"}, {"kind": "file_redirect"}]):
        if node.kind() == "file_redirect":
            writes += _in_folder(folder, _redirected(node))
        for command in commands_in(node) if node.kind() == "command" else ():
            if command[0] == "cd" and len(command) == 2:
                folder = posixpath.join(folder, command[1])
            writes += _in_folder(folder, _written_by(command, node))
        if len(writes) >= _MOST_WRITES:
            break
    return writes[:_MOST_WRITES]


def _in_folder(folder: str, writes: Iterator[Write]) -> list[Write]:
    files = (write for write in writes if write.path and not write.path.startswith("/dev/"))
    return [Write(posixpath.join(folder, write.path), write.content) for write in files]


def _redirected(redirect: SgNode) -> Iterator[Write]:
    destination = redirect.field("destination")
    if destination and any(part.kind() in _WRITING_REDIRECTS for part in redirect.children()):
        path = unquoted(destination)
        yield Write(path, "" if path.startswith("/dev/") else _text_fed_to(redirect))


def _written_by(command: Command, node: SgNode) -> Iterator[Write]:
    program, *arguments = command
    if program == "tee":
        yield from (Write(path, _text_fed_to(node)) for path in arguments if not path.startswith("-"))
    elif program in ("sed", "gsed") and any(map(_IN_PLACE.fullmatch, arguments)):
        pairs = [(before, word) for before, word in zip(command, arguments, strict=False) if word[:1] not in ("", "-")]
        scripts = [word for before, word in pairs if before in _SED_SCRIPT_OPTIONS]
        files = [word for before, word in pairs if before not in _SED_SCRIPT_OPTIONS]
        if not scripts:
            scripts, files = files[:1], files[1:]
        # What a substitution takes out is not written.
        text = "\n".join(found[2] if (found := _SUBSTITUTION.fullmatch(script)) else script for script in scripts)
        yield from (Write(path, text) for path in files)


def _text_fed_to(node: SgNode) -> str:
    for statement in (node, *node.ancestors()):
        if statement.kind() in ("command", "pipeline", "redirected_statement"):
            fed = statement.find_all(any=[{"kind": "heredoc_body"}, {"kind": "herestring_redirect"}])
            commands = [command for found in statement.find_all(kind="command") for command in commands_in(found)]
            echoed = [" ".join(command[1:]) for command in commands if command[0] in ("echo", "printf")]
            if texts := [text.text() for text in fed] or echoed:
                return texts[-1]
    return ""

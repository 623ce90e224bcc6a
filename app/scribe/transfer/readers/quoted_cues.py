"""The commands and path globs that instructions quote."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import takewhile

import bracex

from scribe.records.wikilinks import blocks
from scribe.rules.cues import path_pattern
from scribe.rules.shell import Command, commands_in, only_reads, parse

MOST_CUES = 50

_SHELL_FENCES = {"bash", "sh", "shell", "zsh", "fish", "console", "terminal", "shell-session", "powershell"}
_CODE_SPAN = re.compile(r"(?P<verb>\b[Rr]un(?:ning)?:? )?`(?P<code>[^`\n]{1,300})`")
_PROGRAM = re.compile(r"[a-z][a-z0-9_.-]{0,40}")
_SUBCOMMAND = re.compile(r"[a-z][\w:-]{0,40}")
_FLAG = re.compile(r"--?[A-Za-z][\w-]{0,40}")
_GLOB = re.compile(r"[\w.*/{},@-]*(\*\*/|/\*|\*\.[a-z{])[\w.*/{},@-]*")
_TOO_COMMON_ALONE = re.compile(r"git|gh|go|node|python3?|bash|sh|make|just|env|sudo|time|php|ruby|swift|java|bundle")
_HOUSEKEEPING = re.compile(r"export|source|set|exit|mkdir|touch|cp|mv|sleep|open|printf")
_WELL_KNOWN = re.compile(
    r"ansible|apt|apt-get|aws|az|bash|bazel|biome|black|brew|bun|bunx|bundle|cargo|chmod|cmake|composer|conda|curl"
    r"|dart|deno|docker|docker-compose|dotnet|eslint|flutter|gcloud|gh|git|go|gofmt|golangci-lint|gradle|gradlew|helm"
    r"|jest|just|kubectl|make|mise|mix|mvn|mypy|nix|node|npm|npx|nx|php|pip3?|pipx|pnpm|poetry|pre-commit|prettier"
    r"|prisma|psql|pyright|pytest|python3?|rails|rake|rm|rspec|rubocop|ruby|ruff|rustup|ssh|sudo|swift|terraform|tox"
    r"|tsc|turbo|uvx?|vitest|wget|xcodebuild|yarn|zig|alembic"
)


def quoted_commands(markdown: str) -> list[str]:
    """A listing gives a program and its subcommands. Prose gives flags too, as they are often its point."""
    cues: list[str] = []
    for block in blocks(markdown):
        if block.type in ("fence", "code_block"):
            language = block.info.strip().partition(" ")[0].lower()
            prompted = re.findall(r"(?m)^\s*\$ (.*)", block.content)
            if language in _SHELL_FENCES or not language:
                for line in prompted or block.content.replace("\\\n", " ").split("\n"):
                    cues += _cues(line, is_surely_shell=bool(language or prompted), with_flags=False)
        elif block.type == "inline":
            for span in _CODE_SPAN.finditer(block.content):
                is_surely_shell = bool(span["verb"]) or " --" in span["code"] or span["code"].startswith("./")
                cues += _cues(span["code"], is_surely_shell=is_surely_shell, with_flags=True)
    return list(dict.fromkeys(cues))[:MOST_CUES]


def quoted_globs(markdown: str) -> list[str]:
    spans = (span["code"] for span in _CODE_SPAN.finditer(markdown))
    return globs(code for code in spans if _GLOB.fullmatch(code) and not code.startswith(("@", "/")))


def globs(written: Iterable[str]) -> list[str]:
    """Gitignore-style patterns, from globs that may have braces and be joined by commas."""
    found = []
    for text in written:
        with suppress(bracex.ExpansionLimitException, RecursionError):
            found += [glob.strip(" \"'") for glob in bracex.expand(f"{{{text[:2000]},}}", limit=10 * MOST_CUES)]
    return list(dict.fromkeys(filter(_is_pattern, found)))


def _is_pattern(glob: str) -> bool:
    with suppress(ValueError):
        return len(glob) <= 200 and bool(path_pattern(glob))
    return False


def _cues(line: str, *, is_surely_shell: bool, with_flags: bool) -> Iterator[str]:
    line = line.strip().removeprefix("$ ")
    if line.startswith("/"):  # a slash command
        return
    if not (is_surely_shell or _WELL_KNOWN.fullmatch(line.partition(" ")[0]) or "&&" in line):
        return
    for node in parse(re.sub(r"<[\w -]+>", "_", line[:1000])).find_all(kind="command"):
        command = next(commands_in(node), None)
        if command and _is_telling(command) and (is_surely_shell or _WELL_KNOWN.fullmatch(command[0])):
            program, *arguments = command
            is_module = program.startswith("python") and arguments[:1] == ["-m"]
            words = arguments[:2] if is_module else list(takewhile(_SUBCOMMAND.fullmatch, arguments[:2]))
            cue = " ".join([program, *words, *(filter(_FLAG.fullmatch, arguments) if with_flags else ())][:8])
            if not _TOO_COMMON_ALONE.fullmatch(cue):
                yield cue


def _is_telling(command: Command) -> bool:
    return bool(_PROGRAM.fullmatch(command[0])) and not (only_reads([command]) or _HOUSEKEEPING.fullmatch(command[0]))

"""Exact cues: the commands, file writes and errors at which a rule is due."""

import fnmatch
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from pathspec.patterns.gitignore.spec import GitIgnoreSpecPattern

from scribe.rules.shell import Command, simple_commands

_SHORT_FLAGS = re.compile(r"-[A-Za-z]{1,5}")
_GIT_OPTIONS_WITH_VALUES = {"-C", "-c", "--git-dir", "--work-tree", "--namespace"}


@dataclass(frozen=True)
class Write:
    path: str
    """Relative to the file's checkout, if it is in one."""
    content: str


class CueIndex:
    """The cues of many rules, arranged so that an event is compared with few of them."""

    def __init__(self) -> None:
        self._by_program: defaultdict[str, list[tuple[int, Command, str]]] = defaultdict(list)
        self._wildcard_programs: set[str] = set()
        self._by_path: defaultdict[str, list[tuple[int, list[str]]]] = defaultdict(list)
        self._path_patterns: dict[str, re.Pattern[str]] = {}
        self._errors: list[tuple[int, str]] = []

    @property
    def programs(self) -> list[str]:
        return sorted(self._by_program)

    def add(
        self, rule_id: int, commands: Iterable[str], writes: Iterable[dict[str, Any]] = (), errors: Iterable[str] = ()
    ) -> None:
        self._errors += [(rule_id, error.lower()) for error in errors]
        for cue in commands:
            program, *words = _cue_words(cue)
            self._by_program[program].append((rule_id, tuple(words), cue))
            if "*" in program:
                self._wildcard_programs.add(program)
        for write in writes:
            path = write.get("path") or "*"
            self._by_path[path].append((rule_id, [literal.lower() for literal in write.get("contains", [])]))
            self._path_patterns[path] = path_pattern(path)

    def at_command(self, command: Command) -> Iterator[tuple[int, str]]:
        """Each rule with a cue that matches, and the reason."""
        programs = {
            command[0],
            *(pattern for pattern in self._wildcard_programs if _wildcard(pattern).match(command[0])),
        }
        for program in programs:
            for rule_id, words, cue in self._by_program.get(program, ()):
                if _holds(command, words):
                    yield rule_id, f"the command matches `{cue}`"

    def at_write(self, write: Write) -> Iterator[tuple[int, str]]:
        content = write.content.lower()
        for path, pattern in self._path_patterns.items():
            if pattern.search(write.path):
                for rule_id, literals in self._by_path[path]:
                    if not literals:
                        yield rule_id, f"the path matches `{path}`"
                    elif literal := next((literal for literal in literals if literal in content), None):
                        yield rule_id, f"the text contains `{literal}`"

    def at_error(self, text: str) -> Iterator[tuple[int, str]]:
        message = " ".join(text.lower().split()) if self._errors else ""
        return ((rule_id, f"the error contains `{error}`") for rule_id, error in self._errors if error in message)


@lru_cache(maxsize=4096)
def path_pattern(path: str) -> re.Pattern[str]:
    """Raises ValueError unless `path` is a gitignore-style pattern that could match a file."""
    try:
        pattern = GitIgnoreSpecPattern(path.removeprefix(".") if path.startswith("./") else path)
    except re.error:
        pattern = None
    if pattern is None or not pattern.include or not isinstance(pattern.regex, re.Pattern):
        raise ValueError("is not a gitignore-style pattern, such as src/**/*.py")
    return pattern.regex


def _cue_words(cue: str) -> Command:
    parsed = simple_commands(cue) if re.search("[\"'/]", cue) else []
    return parsed[0] if parsed else tuple(cue.split())


def _holds(command: Command, words: Command) -> bool:
    arguments = command[1:]
    # Git's subcommands are common words: `git stash push` and `git commit -m push` are no pushes.
    if command[0] == "git" and words and words[0].isalpha() and git_subcommand(arguments) != words[0]:
        return False
    return all(_holds_word(arguments, word) for word in words)


def git_subcommand(arguments: Command) -> str | None:
    for before, word in zip(("", *arguments), arguments, strict=False):
        if not word.startswith("-") and before not in _GIT_OPTIONS_WITH_VALUES:
            return word
    return None


def _holds_word(arguments: Command, word: str) -> bool:
    if _SHORT_FLAGS.fullmatch(word):  # -rf, -fr and -r -f are the same
        return set(word) <= set("".join(filter(_SHORT_FLAGS.fullmatch, arguments)))
    pattern = _wildcard(word)
    return any(pattern.match(argument) or argument.startswith(f"{word}=") for argument in arguments)


@lru_cache(maxsize=8192)
def _wildcard(word: str) -> re.Pattern[str]:
    """Only `*` is special."""
    return re.compile(fnmatch.translate(re.sub(r"([\[?])", r"[\1]", word)))

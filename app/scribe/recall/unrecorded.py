"""Noticing a commit that came with nothing recorded."""

from itertools import pairwise

from scribe.core.call import Call
from scribe.recall.menu import Menu
from scribe.recall.schemas import HookEvent
from scribe.rules.shell import simple_commands
from scribe.sessions import service as sessions
from scribe.sessions.models import ClaudeSession

_REMINDER = "Scribe: this session has made a commit, and has recorded no note or task log about that work."
_AFTER_COMMIT = {"recorded": "nothing", "nothing": "overdue"}
_GIT_OPTIONS_WITH_VALUE = {"-C", "-c"}


def note_recording(call: Call) -> None:
    if session := sessions.current(call):
        session.recording = "recorded"


def reminder(call: Call, session: ClaudeSession, event: HookEvent, *, has_menu: bool) -> Menu:
    """It rides on the next menu or prompt, and is not repeated until something has been recorded."""
    if not (session.bound_project_id and call.user.can_write):
        return Menu()
    if _is_commit(event):
        if event.event == "tool":
            session.recording = _AFTER_COMMIT.get(session.recording, session.recording)
        elif session.recording == "overdue":
            session.recording = "nothing"  # the commit failed
    elif session.recording == "overdue" and not event.agent_id and (has_menu or event.event == "prompt"):
        session.recording = "reminded"
        return Menu(_REMINDER)
    return Menu()


def _is_commit(event: HookEvent) -> bool:
    script = event.tool.text("command") if event.tool else ""
    return "commit" in script and any(_git_subcommand(list(command)) == "commit" for command in simple_commands(script))


def _git_subcommand(words: list[str]) -> str:
    if words[:1] != ["git"]:
        return ""
    arguments = (word for before, word in pairwise(words) if before not in _GIT_OPTIONS_WITH_VALUE)
    return next((word for word in arguments if not word.startswith("-")), "")

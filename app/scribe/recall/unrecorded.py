"""Noticing a commit that came with nothing recorded."""

from scribe.core.call import Call
from scribe.recall.menu import Menu
from scribe.recall.schemas import HookEvent
from scribe.rules.cues import git_subcommand
from scribe.rules.shell import simple_commands
from scribe.sessions import service as sessions
from scribe.sessions.models import ClaudeSession

_REMINDER = "Scribe: this session has made a commit, and has recorded no note or task log about that work."
_AFTER_COMMIT = {"recorded": "nothing", "nothing": "overdue"}


def note_recording(call: Call) -> None:
    if session := sessions.current(call):
        session.recording = "recorded"


def reminder(call: Call, session: ClaudeSession, event: HookEvent, *, has_menu: bool, room: int) -> Menu:
    """It rides on the next menu or prompt, and is not repeated until something has been recorded."""
    if not (session.bound_project_id and call.user.can_write):
        return Menu()
    if _is_commit(event):
        if event.event == "tool":
            session.recording = _AFTER_COMMIT.get(session.recording, session.recording)
        elif session.recording == "overdue":
            session.recording = "nothing"  # the commit failed
    elif (
        session.recording == "overdue"
        and not event.agent_id
        and len(_REMINDER) <= room
        and (has_menu or event.event == "prompt")
    ):
        session.recording = "reminded"
        return Menu(_REMINDER)
    return Menu()


def _is_commit(event: HookEvent) -> bool:
    script = event.tool.text("command") if event.tool else ""
    commands = simple_commands(script) if "commit" in script else []
    return any(command[0] == "git" and git_subcommand(command[1:]) == "commit" for command in commands)

"""Answering hook events. All judgement is here: the plugin only reports and relays."""

from typing import Any

from sqlalchemy import text

from scribe.accounts import keys
from scribe.core.call import Agent, Call
from scribe.core.errors import Invalid
from scribe.core.events import announce
from scribe.options import service as options
from scribe.projects.bindings import bound_project
from scribe.recall import deliveries, handoffs, holds, unrecorded
from scribe.recall.menu import Menu
from scribe.recall.moments import tools_to_report
from scribe.recall.place import Place
from scribe.recall.primer import MAX_CHARACTERS, compose_primer
from scribe.recall.schemas import EnterProject, HookEvent, HookReply, Offered, Primer
from scribe.recall.sending import send_hold, send_menu
from scribe.recall.situation import Situation, situations_of, written_path
from scribe.recall.tuning import RecallOptions
from scribe.sessions import service as sessions
from scribe.sessions.models import ClaudeSession
from scribe.sessions.service import SessionEnded, SessionStarted

# These events write only bookkeeping, which is not worth a wait for the disk.
_FREQUENT_EVENTS = {"prompt", "tool", "tool_failed"}
_SKIP_FSYNC = text("SET LOCAL synchronous_commit = off")


def handle_event(call: Call, event: HookEvent) -> HookReply:
    place = Place.of(event)
    session = _join_session(call, event, place)
    assert call.agent
    menus = []
    if _begins_context(event):
        deliveries.clear_context(call.db, call.agent)
    if event.event == "session_start":
        announce(call, SessionStarted(event.source))
    handoffs.keep(call, session, event)
    if event.event == "session_end":
        session.ended_at = session.last_seen_at
        announce(call, SessionEnded())
    home = Situation.at(call, session.bound_project_id, options.read(call.db, RecallOptions, call.user.id))
    project_id = _project_at_work(call, event, place, session)
    base = home if project_id == home.project_id else Situation.at(call, project_id, home.options)
    situations = situations_of(event, place, base)
    hold = send_hold(call, situations, event.event_id) if event.can_hold else Menu()
    if event.event == "session_start" or _missed_its_primer(event, session):
        menus += _prime(call, call.agent, session, event, home)
    elif event.event == "agent_start" or (situations and "start" in home.rules.mounted):
        situations.append(_at_start(home))  # an agent whose start went unreported catches up
    if not hold.text:
        menus.append(send_menu(call, situations, event.event_id))
    used = sum(len(menu.text) + len("\n\n") for menu in menus if menu.text)
    budget = (situations[0] if situations else home).tuning.characters
    menus.append(unrecorded.reminder(call, session, event, has_menu=used > 0, room=budget - used))
    return HookReply(
        context="\n\n".join(menu.text for menu in menus if menu.text),
        records=[
            Offered(**dict(record), reason=offer.reason) for menu in (hold, *menus) for record, offer in menu.shown
        ],
        hold=hold.text or None,
        hold_programs=holds.programs(home),
        moment_tools=tools_to_report(home.options),
    )


def shed(event: dict[str, Any]) -> HookReply | None:
    """A late menu is worth little. But without the report of an MCP call, its record would land in no project."""
    tool = event.get("tool")
    reports_call = isinstance(tool, dict) and str(tool.get("name")).startswith("mcp__")
    if str(event.get("event")) in _FREQUENT_EVENTS and not reports_call:
        return HookReply(notices=["Scribe is overloaded, and did not look anything up."])
    return None


def enter_project(call: Call, args: EnterProject) -> Primer:
    project_id = args.project_id or call.project_id
    if project_id is None:
        raise Invalid("project_id: is needed, since this session has no project. list_projects shows them.")
    primer = compose_primer(call, project_id)
    if call.agent and (session := sessions.current(call)):
        session.entered_project_id = None if project_id == session.bound_project_id else project_id
        session.primed |= not call.agent.agent_id
        deliveries.log(call.db, call.agent, primer, "primer")
    return Primer(project_id=project_id, primer=primer.text)


def _join_session(call: Call, event: HookEvent, place: Place) -> ClaudeSession:
    if event.event in _FREQUENT_EVENTS:
        call.db.execute(_SKIP_FSYNC)
    project_id = bound_project(call, place.repository, place.within(place.cwd) or "", place.folder)
    session = sessions.see(
        call, event.session_id, event.agent_id, repository=place.repository, branch=place.branch, project_id=project_id
    )
    assert call.agent
    if call.user.key_id:
        keys.stamp(call.db, call.user.key_id, "last_hook_at")
    if event.lost:
        deliveries.mark_lost(call.db, call.agent, event.lost)
    if event.tool and event.tool.use_id and event.tool.name.startswith("mcp__"):
        sessions.expect_tool_use(call, event.tool.use_id)
    return session


def _project_at_work(call: Call, event: HookEvent, place: Place, session: ClaudeSession) -> int | None:
    """In a monorepo, the file that is written decides."""
    if (path := written_path(event.tool)) and (inside := place.within(path)):
        return bound_project(call, place.repository, inside, place.folder)
    return session.bound_project_id


def _begins_context(event: HookEvent) -> bool:
    """Claude Code gives a compaction's summary after it has started the new context, which must not be cleared."""
    if event.event == "compacted":
        return event.source != "compact" or bool(event.agent_id)
    return event.event == "session_start" and event.source != "resume"


def _missed_its_primer(event: HookEvent, session: ClaudeSession) -> bool:
    """Scribe was down at the start, or the start script cannot run on that machine."""
    return event.event == "prompt" and not event.agent_id and not session.primed and bool(session.bound_project_id)


def _prime(call: Call, agent: Agent, session: ClaudeSession, event: HookEvent, home: Situation) -> list[Menu]:
    """The rules of the start count against the primer's budget."""
    project_id = session.bound_project_id
    rules = send_menu(call, [_at_start(home, is_priming=bool(project_id))], event.event_id)
    room = MAX_CHARACTERS - len(rules.text) - len("\n\n")
    primer = compose_primer(call, project_id, event.source or "startup", room)
    session.primed = True
    deliveries.log(call.db, agent, primer, "primer", event_id=event.event_id)
    return [primer, rules]


def _at_start(home: Situation, *, is_priming: bool = False) -> Situation:
    return home.on("start", moments={"start": "a context has begun"}, is_priming=is_priming)

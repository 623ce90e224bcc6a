from dataclasses import dataclass
from datetime import timedelta

from sqlalchemy import bindparam, case
from sqlalchemy.dialects.postgresql import insert
from sqlmodel import Session, col, delete, select

from scribe.core.call import Agent, Call
from scribe.core.tables import now
from scribe.sessions.models import ClaudeSession, ToolUse

KEPT_FOR = timedelta(days=30)


@dataclass(frozen=True)
class SessionStarted:
    """`call.agent` has begun a context: `source` is startup, resume, compact or clear."""

    source: str


@dataclass(frozen=True)
class SessionEnded:
    """`call.agent`'s session is over."""


_new_session = insert(ClaudeSession)
_SAME_PROJECT = col(ClaudeSession.bound_project_id).is_not_distinct_from(_new_session.excluded.bound_project_id)
_SEE_SESSION = _new_session.on_conflict_do_update(
    index_elements=["user_id", "session_id"],
    set_={name: _new_session.excluded[name] for name in ("repository", "branch", "bound_project_id", "last_seen_at")}
    | {"ended_at": None, "entered_project_id": case((_SAME_PROJECT, col(ClaudeSession.entered_project_id)))},
).returning(ClaudeSession)
_new_use = insert(ToolUse)
_EXPECT_USE = _new_use.on_conflict_do_update(
    index_elements=["user_id", "use_id"],
    set_={name: _new_use.excluded[name] for name in ("session_pk", "agent_id", "created_at")},
)
_SESSION_OF_USE = (
    select(ClaudeSession, ToolUse.agent_id)
    .join(ToolUse)
    .where(ToolUse.user_id == bindparam("user_id"), ToolUse.use_id == bindparam("use_id"))
)


def see(
    call: Call, session_id: str, agent_id: str, *, repository: str, branch: str, project_id: int | None
) -> ClaudeSession:
    """Note where a session is now, and tie the call to it. Its row stays locked, so its events take turns."""
    row = {"user_id": call.user.id, "session_id": session_id, "repository": repository, "branch": branch}
    session = call.db.scalars(_SEE_SESSION, [row | {"bound_project_id": project_id, "last_seen_at": now()}]).one()
    _tie(call, session, agent_id)
    return session


def join_by_id(call: Call, session_id: str) -> None:
    """Tie the call to a session that the caller names, and that no hook need have reported."""
    seen = {"last_seen_at": now(), "ended_at": None}
    named = insert(ClaudeSession).values(user_id=call.user.id, session_id=session_id, **seen)
    named = named.on_conflict_do_update(index_elements=["user_id", "session_id"], set_=seen)
    _tie(call, call.db.scalars(named.returning(ClaudeSession)).one(), "")


def expect_tool_use(call: Call, use_id: str) -> None:
    assert call.agent
    row = {"user_id": call.user.id, "use_id": use_id, "session_pk": call.agent.session_pk}
    call.db.connection().execute(_EXPECT_USE, row | {"agent_id": call.agent.agent_id, "created_at": now()})


def join_by_tool_use(call: Call, use_id: str) -> None:
    if found := call.db.exec(_SESSION_OF_USE, params={"user_id": call.user.id, "use_id": use_id}).first():
        _tie(call, *found)


def _tie(call: Call, session: ClaudeSession, agent_id: str) -> None:
    call.agent = Agent(session.id, session.session_id, agent_id)
    call.project_id = session.project_id


def current(call: Call) -> ClaudeSession | None:
    return call.db.get(ClaudeSession, call.agent.session_pk) if call.agent else None


def forget_old(db: Session) -> None:
    db.exec(delete(ToolUse).where(col(ToolUse.created_at) < now() - timedelta(days=1)))
    db.exec(delete(ClaudeSession).where(col(ClaudeSession.last_seen_at) < now() - KEPT_FOR))

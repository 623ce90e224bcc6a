"""Which Claude session holds a task. Whoever claims one holds the lock on its record, so claims take turns."""

from functools import lru_cache

from sqlalchemy import bindparam, case, select
from sqlalchemy.dialects.postgresql import insert
from sqlmodel import Session, col, delete, update

from scribe.accounts.models import User
from scribe.core.call import Agent, Call
from scribe.core.database import Rows
from scribe.core.errors import Conflict
from scribe.core.tables import now
from scribe.records.access import constant, visible
from scribe.records.filters import Condition
from scribe.records.models import Record
from scribe.sessions.models import ClaudeSession
from scribe.tasks.conditions import IN_FORCE, claimed_by
from scribe.tasks.models import Claim
from scribe.tasks.schemas import Holder

_HELD = col(Claim.state) == constant("held")


@lru_cache(maxsize=256)
def holders(user_id: int) -> Rows:
    """The claims in force, as `Holder` has them."""
    own_session = case((col(ClaudeSession.user_id) == user_id, col(ClaudeSession.session_id)))
    rows: Rows = select(col(User.name).label("holder"), col(Claim.since), own_session.label("session_id"))
    return rows.where(col(ClaudeSession.id) == Claim.session_pk, col(User.id) == ClaudeSession.user_id, IN_FORCE)


def holder_of(call: Call, task_id: int) -> Holder | None:
    row = call.db.execute(_holder_lookup(call.user.id), {"id": task_id}).mappings().first()
    return Holder.model_validate(row) if row else None


def is_this_session(call: Call, holder: Holder) -> bool:
    return call.agent is not None and holder.session_id == call.agent.session_id


def describe(holder: Holder) -> str:
    whose = "another of this user's sessions" if holder.session_id else f"a session of {holder.holder}"
    minutes = int((now() - holder.since).total_seconds() // 60)
    return f"held by {whose}, for {minutes} min so far"


def claim_if_free(call: Call, task_id: int) -> Holder | None:
    """Returns the other session that holds the task, if one does. With no known session, nothing is claimed."""
    holder = holder_of(call, task_id)
    if holder is None and call.agent:
        _take(call.db, task_id, call.agent)
    return None if holder is None or is_this_session(call, holder) else holder


def claim(call: Call, task_id: int, *, take_over: bool) -> None:
    if holder := claim_if_free(call, task_id):
        if not take_over:
            raise _refusal(task_id, holder, "Pick another task, or take it over with claim_task and take_over: true.")
        if call.agent:
            _take(call.db, task_id, call.agent)
    if call.agent is None:
        call.notices.append("Nothing was claimed, since this call comes from no known session. Name a session_id.")


def release(call: Call, task_id: int) -> None:
    """A session gives up its own claim. A person may end anyone's."""
    holder = holder_of(call, task_id)
    if holder and is_this_session(call, holder):
        call.db.exec(delete(Claim).where(col(Claim.task_id) == task_id, _HELD))
    elif holder and (call.agent or call.channel == "mcp"):
        raise _refusal(task_id, holder, "Only that session, or a person in the web app, releases it.")
    else:
        _lapse(call.db, col(Claim.task_id) == task_id)


def forget(db: Session, task_id: int) -> None:
    db.exec(delete(Claim).where(col(Claim.task_id) == task_id))


def suspend(db: Session, agent: Agent) -> None:
    _lapse(db, col(Claim.session_pk) == agent.session_pk)


def resume(call: Call, agent: Agent) -> None:
    """Take back what the session held, where that is still free."""
    former = select(col(Record.id)).where(claimed_by(agent.session_pk, "lapsed"), visible(call.user.id, "editor"))
    for task_id in call.db.scalars(former.order_by(col(Record.id)).with_for_update(key_share=True, of=Record)).all():
        claim_if_free(call, task_id)


def _take(db: Session, task_id: int, agent: Agent) -> None:
    _lapse(db, col(Claim.task_id) == task_id)
    held = {"state": "held", "since": now()}
    row = insert(Claim).values(task_id=task_id, session_pk=agent.session_pk, **held)
    db.exec(row.on_conflict_do_update(index_elements=["task_id", "session_pk"], set_=held))


def _lapse(db: Session, which: Condition) -> None:
    db.connection().execute(update(Claim).where(which, _HELD).values(state="lapsed"))


def _refusal(task_id: int, holder: Holder, advice: str) -> Conflict:
    return Conflict(f"Task {task_id} is {describe(holder)}. {advice}", code="held", claim=holder)


@lru_cache(maxsize=256)
def _holder_lookup(user_id: int) -> Rows:
    return holders(user_id).where(col(Claim.task_id) == bindparam("id"))

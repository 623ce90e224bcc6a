from sqlmodel import Session, text

from scribe.core.call import Call
from scribe.core.operations import Router
from scribe.core.schemas import Done, Reply
from scribe.index import statistics
from scribe.index.embedder import State, embedder
from scribe.index.indexer import pending_embeddings

router = Router("index")


class Status(Reply):
    embedder: State
    pending_embeddings: int


class Changes(Reply):
    stamp: str


@router("GET /api/changes", "read")
def get_changes(call: Call) -> Changes:
    """A stamp that differs once anything has been written. An open page polls it, and refetches when it moves."""
    return Changes(stamp=call.db.scalar(text("SELECT md5(pg_current_snapshot()::text)")))


@router("GET /api/health", "public")
def get_health(call: Call) -> Done:
    """Answers 200 once requests can be served."""
    statistics.state(call.db)
    return Done()


@router("GET /api/status", "read")
def get_status(call: Call) -> Status:
    """Whether search by meaning is available, and how many chunks still wait for a vector."""
    return Status(embedder=embedder.state, pending_embeddings=pending_embeddings(call.db))


@router.job(cron="41 * * * *")
def recount_terms(db: Session) -> None:
    statistics.recount_if_drifted(db)

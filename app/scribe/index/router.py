from sqlmodel import Session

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

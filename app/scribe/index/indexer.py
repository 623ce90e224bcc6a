"""The background thread that counts terms and embeds whatever is pending."""

import logging
import os
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from sqlalchemy import Engine, bindparam, func, select, text, update
from sqlmodel import Session, col

from scribe.core.database import lock, open_session, try_lock
from scribe.core.settings import settings
from scribe.index import statistics
from scribe.index.embedder import embedder
from scribe.index.models import NEAREST_INDEX, Chunk

log = logging.getLogger(__name__)

_BATCH = 32
_POLL_SECONDS = 2
_SETTLE_SECONDS = 0.05
_LONGEST_RETRY_SECONDS = 300
_MOST_THREADS = 4
_IDLE_AFTER_SECONDS = 0.2
_PENDING = col(Chunk.embedding).is_(None)
_NEXT_BATCH = select(col(Chunk.id), Chunk.embedded_text()).where(_PENDING).limit(_BATCH // 2)
# A chunk that a request has locked is skipped, so the indexer can never deadlock with a writer.
_UNLOCKED = select(col(Chunk.id)).where(col(Chunk.id) == bindparam("chunk")).with_for_update(skip_locked=True)
_STORE = update(Chunk).where(col(Chunk.id) == _UNLOCKED.scalar_subquery()).values(embedding=bindparam("vector"))


class Indexer:
    def __init__(self) -> None:
        self._woken = threading.Event()
        self._woken_at = 0.0
        self._stopping = threading.Event()

    def wake(self) -> None:
        self._woken_at = time.monotonic()
        self._woken.set()

    @contextmanager
    def running(self, engine: Engine) -> Iterator[None]:
        """Every process loads the model, since queries need it too."""
        threads = [
            threading.Thread(target=work, args=(engine,), daemon=True) for work in (self._load_model, self._work)
        ]
        for thread in threads:
            thread.start()
        try:
            yield
        finally:
            self._stopping.set()
            self.wake()
            for thread in threads:
                thread.join(10)  # a process that exits in the middle of ONNX Runtime aborts

    def _load_model(self, engine: Engine) -> None:
        pause = 5
        while embedder.state != "ready":
            try:
                embedder.load()
                with open_session(engine) as db, db.begin():
                    _adopt_model(db)
            except Exception as error:
                embedder.state = "unavailable"
                log.warning("The embedding model did not load, so search is by keyword for now: %s", error)
                if self._stopping.wait(pause):
                    return
                pause = min(pause * 2, _LONGEST_RETRY_SECONDS)
            else:
                embedder.state = "ready"
                self.wake()

    def _work(self, engine: Engine) -> None:
        while settings().background_work and not self._stopping.is_set():
            try:
                with open_session(engine) as db, db.begin():
                    busy = _index_batch(db, self._spare_threads())
            except Exception as error:
                log.warning("Indexing failed, and will be tried again: %s", error)
                busy = False
            if not busy and self._woken.wait(_POLL_SECONDS):
                time.sleep(_SETTLE_SECONDS)  # the waker has yet to commit, and more writes may follow
                self._woken.clear()

    def _spare_threads(self) -> int:
        """While writes or queries are coming in, a core is left to them."""
        is_in_use = time.monotonic() < max(self._woken_at, embedder.queried_at) + _IDLE_AFTER_SECONDS
        return max(1, min(_MOST_THREADS, (os.cpu_count() or 1) - is_in_use))


def pending_embeddings(db: Session) -> int:
    return db.scalar(select(func.count()).where(_PENDING)) or 0


def _index_batch(db: Session, threads: int) -> bool:
    if not try_lock(db, "indexer"):
        return False
    db.execute(text("SET LOCAL synchronous_commit = off"))  # all of this can be derived again
    busy = statistics.count_new_chunks(db)
    if embedder.state != "ready":
        return busy
    # Both ends of the queue, so that what is written during a long import does not wait for it.
    oldest, newest = _NEXT_BATCH.order_by(col(Chunk.id)), _NEXT_BATCH.order_by(col(Chunk.id).desc())
    batch = dict(db.execute(oldest.union(newest)).tuples().all())
    if batch:
        with ThreadPoolExecutor(threads) as pool:
            vectors = zip(batch, pool.map(embedder.embed_in_background, batch.values()), strict=True)
            db.connection().execute(_STORE, [{"chunk": chunk_id, "vector": vector} for chunk_id, vector in vectors])
    return busy or bool(batch)


def _adopt_model(db: Session) -> None:
    """Discard the vectors of any other model, which leaves their chunks pending."""
    if statistics.state(db).model == settings().embedding_model:
        return
    lock(db, "indexer")
    state = statistics.state(db)
    if state.model != settings().embedding_model:
        db.execute(text(f"DROP INDEX IF EXISTS {NEAREST_INDEX}"))
        # Unlike an UPDATE, this leaves no dead rows of the old dimension for the index to trip over.
        db.execute(text("ALTER TABLE chunks ALTER embedding TYPE halfvec USING NULL"))
        vector = f"(embedding::halfvec({embedder.dimension})) halfvec_ip_ops"
        db.execute(text(f"CREATE INDEX {NEAREST_INDEX} ON chunks USING hnsw ({vector}) WHERE is_searchable"))
        state.model = settings().embedding_model


indexer = Indexer()

"""How common each term is."""

from collections.abc import Collection

from sqlalchemy import Integer, any_, bindparam, func, select, text
from sqlalchemy.dialects.postgresql import ARRAY
from sqlmodel import Session, col, delete

from scribe.core.database import lock
from scribe.index.models import Chunk, IndexState, TermCount

_CHUNKS_AT_A_TIME = 2000
_COUNT = text("""
    INSERT INTO term_counts (term, chunks)
    SELECT term, count(*) FROM chunks, unnest(terms) AS term WHERE id > :after AND id <= :through GROUP BY term
    ON CONFLICT (term) DO UPDATE SET chunks = term_counts.chunks + excluded.chunks
""")
_FREQUENCIES = select(
    select(col(IndexState.counted_chunks)).scalar_subquery(),
    select(func.json_object_agg(TermCount.term, TermCount.chunks))
    .where(col(TermCount.term) == any_(bindparam("terms", type_=ARRAY(Integer))))
    .scalar_subquery(),
    # These ride along to save each search a round trip.
    func.set_config("jit", "off", True),
    func.set_config("plan_cache_mode", "force_generic_plan", True),
    func.set_config("enable_seqscan", "off", True),
    func.set_config("hnsw.iterative_scan", "relaxed_order", True),
    func.set_config("hnsw.ef_search", "48", True),
)


def state(db: Session) -> IndexState:
    return db.get_one(IndexState, 1, populate_existing=True)


def frequencies(db: Session, terms: Collection[int]) -> tuple[int, dict[int, int]]:
    """The number of chunks, and of those that hold each term. Also readies the transaction for searching."""
    total, counts, *_ = db.connection().execute(_FREQUENCIES, {"terms": list(terms)}).one()
    return total, {int(term): count for term, count in (counts or {}).items()}


def count_new_chunks(db: Session, at_most: int | None = _CHUNKS_AT_A_TIME) -> bool:
    """Whether there were any. The caller holds the indexer's lock."""
    progress = state(db)
    uncounted = select(col(Chunk.id), col(Chunk.is_searchable)).where(col(Chunk.id) > progress.counted_through)
    batch = uncounted.order_by(col(Chunk.id)).limit(at_most).subquery()
    through, added = db.execute(select(func.max(batch.c.id), func.count().filter(batch.c.is_searchable))).one()
    if through is None:
        return False
    db.execute(_COUNT, {"after": progress.counted_through, "through": through})
    progress.counted_through, progress.counted_chunks = through, progress.counted_chunks + added
    return True


def recount_if_drifted(db: Session) -> None:
    """Deleted chunks are never subtracted, so start again once they are a tenth of the count."""
    lock(db, "indexer")
    progress = state(db)
    counted = select(func.count()).where(col(Chunk.is_searchable), col(Chunk.id) <= progress.counted_through)
    if abs((db.scalar(counted) or 0) - progress.counted_chunks) > progress.counted_chunks / 10:
        db.exec(delete(TermCount))
        progress.counted_through = progress.counted_chunks = 0
        db.flush()
        count_new_chunks(db, at_most=None)

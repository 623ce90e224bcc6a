"""The state of the instance, and upkeep of its database."""

import platform
from importlib.metadata import version

from sqlalchemy import select, text
from sqlmodel import Session, col

from scribe.admin.schemas import InstanceState, TableSize
from scribe.core.settings import settings
from scribe.index import chunks, statistics
from scribe.index.embedder import embedder
from scribe.index.indexer import pending_embeddings
from scribe.records.kinds import kind_of
from scribe.records.models import Record

_RECORDS_AT_A_TIME = 100
_VERSIONS = text("""
    SELECT current_setting('server_version') AS "PostgreSQL", extversion AS pgvector, version_num AS "Schema"
    FROM pg_extension, alembic_version WHERE extname = 'vector'
""")
_TABLES = text("""
    SELECT relname AS name, n_live_tup AS rows, pg_total_relation_size(relid) AS bytes
    FROM pg_stat_user_tables WHERE schemaname = current_schema() ORDER BY bytes DESC
""")
_JOBS = text("SELECT status::text, count(*) FROM procrastinate_jobs GROUP BY status")


def instance_state(db: Session) -> InstanceState:
    programs = {"Scribe": version("scribe"), "Python": platform.python_version()}
    return InstanceState(
        versions=programs | db.execute(_VERSIONS).one()._asdict(),
        embedding_model=settings().embedding_model,
        embedder=embedder.state,
        pending_embeddings=pending_embeddings(db),
        jobs=job_counts(db),
        database_bytes=db.scalar(text("SELECT pg_database_size(current_database())")),
        tables=[TableSize.model_validate(row) for row in db.execute(_TABLES)],
    )


def job_counts(db: Session) -> dict[str, int]:
    return dict(map(tuple, db.execute(_JOBS)))


def vacuum(db: Session) -> None:
    with db.get_bind().engine.connect() as connection:  # VACUUM cannot run inside a transaction
        connection.execution_options(isolation_level="AUTOCOMMIT").execute(text("VACUUM (ANALYZE)"))


def reindex_after(db: Session, record_id: int) -> int | None:
    """Cut the next few records into chunks again, and return the last one's id. Unchanged chunks keep their vectors."""
    batch = select(Record).where(col(Record.id) > record_id).order_by(col(Record.id)).limit(_RECORDS_AT_A_TIME)
    records = db.scalars(batch.with_for_update(key_share=True)).all()
    for record in records:
        kind = kind_of(record)
        chunks.replace(db, record.id, kind.passages(db, kind.load(db, record)))
    if not records:
        statistics.recount_if_drifted(db)
    return records[-1].id if records else None

"""The stores of 10,000 and of 100,000 records that the benchmarks of scale run on."""

import subprocess
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import text

from scribe.accounts.models import User
from tests.bench.search import ALL_NOTES_STORE as NOTES
from tests.bench.search import measure_all_notes
from tests.bench.sets import STORES
from tests.support.server import QUICK_HASH, Server

GROWN = STORES / "stores/grown"

# Nine copies of every note go into 200 projects of 50 users, all shared with the notes' owner. Embedding them would
# take an hour, so a copy's vector is two parts its original's and one part another chunk's, which keeps them apart.
_GROW = """
    SET maintenance_work_mem = '2GB';
    INSERT INTO users (email, name, is_admin, created_at)
        SELECT n || '@example.com', 'User ' || n, false, now() FROM generate_series(1, 49) n;
    WITH made AS (
        INSERT INTO records (kind, owner_id, title, body, tags, version, created_at, updated_at, editor_channel)
        SELECT 'project', (SELECT min(id) FROM users) + n % 50, 'Project ' || n, '', '{}', 1, now(), now(), 'system'
        FROM generate_series(0, 199) n RETURNING id
    ) INSERT INTO projects (id, goal, status) SELECT id, '', 'active' FROM made;
    INSERT INTO shares (record_id, user_id, role, created_at)
        SELECT id, (SELECT min(id) FROM users), 'editor', now() FROM projects;
    CREATE TEMP TABLE copies AS
        SELECT id AS original, n, nextval('records_id_seq') AS id,
            (SELECT min(id) FROM projects) + (id + 22 * n) % 200 AS project
        FROM records, generate_series(1, 9) n WHERE kind = 'note' ORDER BY n;
    INSERT INTO records (id, kind, owner_id, project_id, title, body, tags, version, created_at, updated_at,
        editor_channel)
        SELECT c.id, r.kind, p.owner_id, p.id, r.title, r.body, r.tags, 1, now(),
            r.updated_at - n * interval '1 day', 'system'
        FROM copies c JOIN records r ON r.id = c.original JOIN records p ON p.id = c.project;
    DROP INDEX chunks_nearest_idx;
    CREATE TEMP TABLE numbered AS SELECT row_number() OVER () - 1 AS position, * FROM chunks;
    INSERT INTO chunks (record_id, part, is_lead, is_searchable, heading, text, terms, weights, embedding)
        SELECT c.id, k.part, k.is_lead, k.is_searchable, k.heading, k.text, k.terms, k.weights,
            l2_normalize(k.embedding + k.embedding + other.embedding)
        FROM copies c JOIN numbered k ON k.record_id = c.original
        JOIN numbered other ON other.position = (k.position + 2741 * c.n) % (SELECT count(*) FROM numbered)
        ORDER BY c.id;
    CREATE INDEX chunks_nearest_idx ON chunks USING hnsw ((embedding::halfvec(384)) halfvec_ip_ops) WHERE is_searchable;
    UPDATE term_counts SET chunks = chunks * 10;
    UPDATE index_state SET counted_chunks = counted_chunks * 10, counted_through = (SELECT max(id) FROM chunks);
    ANALYZE
"""


def prepare(data):
    if not NOTES.exists():
        measure_all_notes(data)
    if not GROWN.exists():
        draft = GROWN.with_suffix(".draft")
        subprocess.check_call(["rm", "-rf", draft])
        subprocess.check_call(["cp", "-a", NOTES, draft])
        with Server(draft, SCRIBE_BACKGROUND_WORK="false") as server, server.start().database() as db:
            for statement in _GROW.split(";"):
                db.execute(text(statement))
        draft.rename(GROWN)


@contextmanager
def copy_of(store):
    """A server, not yet started, on a copy that may be written to."""
    with Server() as server:
        subprocess.check_call(["cp", "-a", Path(store) / "database", server.home])
        yield server


def first_user(server):
    """The owner of the notes, with a password that the tests know."""
    with server.database() as db:
        user = db.get_one(User, db.scalar(text("SELECT min(id) FROM users")))
        user.password_hash = QUICK_HASH
    return server.new_key(user, "write")

"""Extensions, functions and the job queue"""

from alembic import op
from procrastinate.schema import SchemaManager

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.execute("CREATE EXTENSION IF NOT EXISTS vector")
    # {Area/Backend} gives {area, area/backend}, so that one index serves every level of a tag.
    op.execute("""
        CREATE FUNCTION tag_paths(tags text[]) RETURNS text[] LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE AS $$
        DECLARE
            paths text[] := '{}';
            tag text;
            level text;
            path text;
        BEGIN
            -- Loops, since a query here costs twenty times as much for each record.
            FOREACH tag IN ARRAY tags LOOP
                path := NULL;
                FOREACH level IN ARRAY string_to_array(lower(tag), '/') LOOP
                    path := concat_ws('/', path, level);
                    IF path <> ALL (paths) THEN
                        paths := paths || path;
                    END IF;
                END LOOP;
            END LOOP;
            RETURN paths;
        END $$
    """)
    # procrastinate is pinned to 3.12.0. Before raising the pin, freeze this schema here as a file.
    op.execute(SchemaManager.get_schema())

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
        BEGIN
            RETURN ARRAY(
                SELECT DISTINCT array_to_string(levels[1 : depth], '/')
                FROM unnest(tags) AS tag, string_to_array(lower(tag), '/') AS levels,
                    generate_subscripts(levels, 1) AS depth
            );
        END $$
    """)
    # procrastinate is pinned to 3.10.0. Before raising the pin, freeze this schema here as a file.
    op.execute(SchemaManager.get_schema())

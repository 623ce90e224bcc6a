"""snippets"""

import sqlalchemy as sa
import sqlmodel
from alembic import op
from sqlalchemy.dialects import postgresql

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.create_table(
        "snippet_merges",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("survivor_id", sa.Integer(), nullable=False),
        sa.Column("source_id", sa.Integer(), nullable=True),
        sa.Column("via_id", sa.Integer(), nullable=True),
        sa.Column("title", sa.String(), nullable=False),
        sa.Column("locations", postgresql.JSONB(astext_type=sa.Text()), nullable=False),
        sa.Column("tags", postgresql.ARRAY(sa.Text()), nullable=False),
        sa.Column("merged_at", sqlmodel.sql.sqltypes.UTCDateTime(), nullable=False),
        sa.ForeignKeyConstraint(
            ["source_id"], ["records.id"], name=op.f("snippet_merges_source_id_fkey"), ondelete="SET NULL"
        ),
        sa.ForeignKeyConstraint(
            ["survivor_id"], ["records.id"], name=op.f("snippet_merges_survivor_id_fkey"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["via_id"], ["records.id"], name=op.f("snippet_merges_via_id_fkey"), ondelete="SET NULL"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("snippet_merges_pkey")),
    )
    op.create_index(op.f("snippet_merges_source_id_idx"), "snippet_merges", ["source_id"], unique=False)
    op.create_index(op.f("snippet_merges_survivor_id_idx"), "snippet_merges", ["survivor_id"], unique=False)
    op.create_index(op.f("snippet_merges_via_id_idx"), "snippet_merges", ["via_id"], unique=False)
    op.create_table(
        "snippets",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("code", sa.String(), nullable=False),
        sa.Column("language", sa.String(), nullable=False),
        sa.Column("signature", sa.String(), nullable=False),
        sa.Column("when_to_use", sa.String(), nullable=False),
        sa.Column("locations", postgresql.JSONB(astext_type=sa.Text()), nullable=False),
        sa.Column("drift", sa.String(), nullable=True),
        sa.Column("drift_reason", sa.String(), nullable=False),
        sa.Column("checked_at", sqlmodel.sql.sqltypes.UTCDateTime(), nullable=True),
        sa.Column("source_repository", sa.String(), nullable=False),
        sa.Column("source_blob", sa.String(), nullable=False),
        sa.Column("source_code", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(["id"], ["records.id"], name=op.f("snippets_id_fkey"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id", name=op.f("snippets_pkey")),
    )

"""Links"""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "links",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("source_id", sa.Integer(), nullable=False),
        sa.Column("target_id", sa.Integer(), nullable=True),
        sa.Column("written", sa.String(), nullable=False),
        sa.Column("title", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(["source_id"], ["records.id"], name=op.f("links_source_id_fkey"), ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["target_id"], ["records.id"], name=op.f("links_target_id_fkey"), ondelete="SET NULL"),
        sa.PrimaryKeyConstraint("id", name=op.f("links_pkey")),
        sa.UniqueConstraint("source_id", "written", "target_id", name=op.f("links_source_id_written_target_id_key")),
    )
    op.create_index(op.f("links_target_id_idx"), "links", ["target_id"], unique=False)
    op.create_index(
        "links_waiting_idx", "links", ["title"], unique=False, postgresql_where=sa.text("target_id IS NULL")
    )
    op.create_index("records_title_idx", "records", [sa.literal_column("lower(title)")], unique=False)

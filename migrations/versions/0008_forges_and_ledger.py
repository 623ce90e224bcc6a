"""forges and ledger"""

import sqlalchemy as sa
import sqlmodel
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.create_table(
        "forges",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("user_id", sa.Integer(), nullable=False),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("url", sa.String(), nullable=False),
        sa.Column("sealed_token", sa.String(), nullable=False),
        sa.Column("sealed_webhook_secret", sa.String(), nullable=False),
        sa.Column("problem", sa.String(), nullable=False),
        sa.Column("paused_until", sqlmodel.sql.sqltypes.UTCDateTime(), nullable=True),
        sa.Column("last_push_at", sqlmodel.sql.sqltypes.UTCDateTime(), nullable=True),
        sa.ForeignKeyConstraint(["user_id"], ["users.id"], name=op.f("forges_user_id_fkey"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id", name=op.f("forges_pkey")),
        sa.UniqueConstraint("user_id", "url", name=op.f("forges_user_id_url_key")),
    )
    op.create_table(
        "ledgers",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("project_id", sa.Integer(), nullable=False),
        sa.Column("repository", sa.String(), nullable=False),
        sa.Column("commit", sa.String(), nullable=False),
        sa.Column("scanned_at", sqlmodel.sql.sqltypes.UTCDateTime(), nullable=True),
        sa.Column("is_queued", sa.Boolean(), nullable=False),
        sa.Column("problem", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(
            ["project_id"], ["records.id"], name=op.f("ledgers_project_id_fkey"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("ledgers_pkey")),
        sa.UniqueConstraint("project_id", "repository", name=op.f("ledgers_project_id_repository_key")),
    )
    op.create_table(
        "scanned_files",
        sa.Column("ledger_id", sa.Integer(), nullable=False),
        sa.Column("path", sa.String(), nullable=False),
        sa.Column("blob", sa.String(), nullable=False),
        sa.Column("problem", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(
            ["ledger_id"], ["ledgers.id"], name=op.f("scanned_files_ledger_id_fkey"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("ledger_id", "path", name=op.f("scanned_files_pkey")),
    )
    op.create_table(
        "shapes",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("ledger_id", sa.Integer(), nullable=False),
        sa.Column("path", sa.String(), nullable=False),
        sa.Column("symbol", sa.String(), nullable=False),
        sa.Column("sort", sa.String(), nullable=False),
        sa.Column("line", sa.Integer(), nullable=False),
        sa.Column("last_line", sa.Integer(), nullable=False),
        sa.Column("code", sa.String(), nullable=False),
        sa.Column("fingerprint", sa.String(), nullable=False),
        sa.Column("sketch", sa.String(), nullable=False),
        sa.Column("found_in", sa.String(), nullable=False),
        sa.Column("lost_in", sa.String(), nullable=True),
        sa.Column("status", sa.String(), nullable=False),
        sa.Column("snippet_id", sa.Integer(), nullable=True),
        sa.Column("merged_snippet_id", sa.Integer(), nullable=True),
        sa.Column("reason", sa.String(), nullable=False),
        sa.Column("classified_fingerprint", sa.String(), nullable=True),
        sa.ForeignKeyConstraint(["ledger_id"], ["ledgers.id"], name=op.f("shapes_ledger_id_fkey"), ondelete="CASCADE"),
        sa.ForeignKeyConstraint(
            ["merged_snippet_id"], ["records.id"], name=op.f("shapes_merged_snippet_id_fkey"), ondelete="SET NULL"
        ),
        sa.ForeignKeyConstraint(
            ["snippet_id"], ["records.id"], name=op.f("shapes_snippet_id_fkey"), ondelete="SET NULL"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("shapes_pkey")),
    )
    op.create_index(op.f("shapes_merged_snippet_id_idx"), "shapes", ["merged_snippet_id"], unique=False)
    op.create_index("shapes_place_idx", "shapes", ["ledger_id", "path"], unique=False)
    op.create_index(op.f("shapes_snippet_id_idx"), "shapes", ["snippet_id"], unique=False)

"""Who has scanned into each ledger."""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    op.create_table(
        "scanners",
        sa.Column("ledger_id", sa.Integer(), nullable=False),
        sa.Column("user_id", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["ledger_id"], ["ledgers.id"], name=op.f("scanners_ledger_id_fkey"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(["user_id"], ["users.id"], name=op.f("scanners_user_id_fkey"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("ledger_id", "user_id", name=op.f("scanners_pkey")),
    )
    op.create_index(op.f("scanners_user_id_idx"), "scanners", ["user_id"], unique=False)

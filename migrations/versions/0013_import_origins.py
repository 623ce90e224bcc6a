"""import origins"""

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects import postgresql

revision = "0013"
down_revision = "0012"


def upgrade() -> None:
    op.create_table(
        "origins",
        sa.Column("record_id", sa.Integer(), nullable=False),
        sa.Column("user_id", sa.Integer(), nullable=False),
        sa.Column("project_id", sa.Integer(), nullable=True),
        sa.Column("format", sa.String(), nullable=False),
        sa.Column("label", sa.String(), nullable=False),
        sa.Column("identity", sa.String(), nullable=False),
        sa.Column("digest", sa.String(), nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("is_tied", sa.Boolean(), nullable=False),
        sa.Column("link_names", postgresql.ARRAY(sa.Text()), nullable=False),
        sa.Column("properties", postgresql.JSONB(astext_type=sa.Text()), nullable=False),
        sa.ForeignKeyConstraint(
            ["project_id"], ["records.id"], name=op.f("origins_project_id_fkey"), ondelete="SET NULL"
        ),
        sa.ForeignKeyConstraint(["record_id"], ["records.id"], name=op.f("origins_record_id_fkey"), ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["user_id"], ["users.id"], name=op.f("origins_user_id_fkey"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("record_id", name=op.f("origins_pkey")),
    )
    op.create_index(op.f("origins_digest_idx"), "origins", ["digest"], unique=False)
    op.create_index("origins_identity_idx", "origins", ["identity"], unique=False, postgresql_using="hash")
    op.create_index(
        "origins_link_names_idx",
        "origins",
        ["link_names"],
        unique=False,
        postgresql_using="gin",
        postgresql_with={"fastupdate": "off"},
    )
    op.create_index(op.f("origins_project_id_idx"), "origins", ["project_id"], unique=False)

"""rulebooks lessons and tuning"""

import sqlalchemy as sa
import sqlmodel
from alembic import op
from sqlalchemy.dialects import postgresql

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table(
        "rulebooks",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("owner_id", sa.Integer(), nullable=False),
        sa.Column("title", sa.String(), nullable=False),
        sa.Column("description", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(["owner_id"], ["users.id"], name=op.f("rulebooks_owner_id_fkey"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id", name=op.f("rulebooks_pkey")),
        sa.UniqueConstraint("owner_id", "title", name=op.f("rulebooks_owner_id_title_key")),
    )
    op.create_table(
        "tuning_changes",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("user_id", sa.Integer(), nullable=False),
        sa.Column("subject", sa.String(), nullable=False),
        sa.Column("before", postgresql.JSONB(astext_type=sa.Text()), nullable=False),
        sa.Column("after", postgresql.JSONB(astext_type=sa.Text()), nullable=False),
        sa.Column("reason", sa.String(), nullable=False),
        sa.Column("channel", sa.String(), nullable=False),
        sa.Column("created_at", sqlmodel.sql.sqltypes.UTCDateTime(), nullable=False),
        sa.ForeignKeyConstraint(
            ["user_id"], ["users.id"], name=op.f("tuning_changes_user_id_fkey"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("tuning_changes_pkey")),
    )
    op.create_index(op.f("tuning_changes_user_id_idx"), "tuning_changes", ["user_id"], unique=False)
    op.create_table(
        "illustrations",
        sa.Column("lesson_id", sa.Integer(), nullable=False),
        sa.Column("rule_id", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["lesson_id"], ["records.id"], name=op.f("illustrations_lesson_id_fkey"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["rule_id"], ["records.id"], name=op.f("illustrations_rule_id_fkey"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("lesson_id", "rule_id", name=op.f("illustrations_pkey")),
    )
    op.create_index(op.f("illustrations_rule_id_idx"), "illustrations", ["rule_id"], unique=False)
    op.create_table(
        "lessons",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("when_to_apply", sa.String(), nullable=False),
        sa.Column("examples", postgresql.ARRAY(sa.Text()), nullable=False),
        sa.Column("counter_examples", postgresql.ARRAY(sa.Text()), nullable=False),
        sa.Column("commands", postgresql.ARRAY(sa.Text()), nullable=False),
        sa.Column("writes", postgresql.JSONB(astext_type=sa.Text()), nullable=False),
        sa.Column("moments", postgresql.ARRAY(sa.Text()), nullable=False),
        sa.Column("errors", postgresql.ARRAY(sa.Text()), nullable=False),
        sa.ForeignKeyConstraint(["id"], ["records.id"], name=op.f("lessons_id_fkey"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id", name=op.f("lessons_pkey")),
    )
    op.create_table(
        "processes",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("when_to_use", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(["id"], ["records.id"], name=op.f("processes_id_fkey"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id", name=op.f("processes_pkey")),
    )
    op.create_table(
        "rule_checks",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("rule_id", sa.Integer(), nullable=False),
        sa.Column("outcome", sa.String(), nullable=False),
        sa.Column("note", sa.String(), nullable=False),
        sa.Column("created_at", sqlmodel.sql.sqltypes.UTCDateTime(), nullable=False),
        sa.ForeignKeyConstraint(["rule_id"], ["records.id"], name=op.f("rule_checks_rule_id_fkey"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id", name=op.f("rule_checks_pkey")),
    )
    op.create_index(op.f("rule_checks_rule_id_idx"), "rule_checks", ["rule_id"], unique=False)
    op.create_table(
        "topics",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("rulebook_id", sa.Integer(), nullable=False),
        sa.Column("title", sa.String(), nullable=False),
        sa.Column("description", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(
            ["rulebook_id"], ["rulebooks.id"], name=op.f("topics_rulebook_id_fkey"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("topics_pkey")),
        sa.UniqueConstraint("rulebook_id", "title", name=op.f("topics_rulebook_id_title_key")),
    )
    op.create_table(
        "delivered_blocks",
        sa.Column("delivery_id", sa.Integer(), nullable=False),
        sa.Column("key", sa.String(), nullable=False),
        sa.Column("arm", sa.String(), nullable=False),
        sa.Column("reason", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(
            ["delivery_id"], ["deliveries.id"], name=op.f("delivered_blocks_delivery_id_fkey"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("delivery_id", "key", name=op.f("delivered_blocks_pkey")),
    )
    op.add_column("delivered_records", sa.Column("opened_at", sqlmodel.sql.sqltypes.UTCDateTime(), nullable=True))
    op.add_column("rules", sa.Column("moments", postgresql.ARRAY(sa.Text()), nullable=False, server_default="{}"))
    op.add_column("rules", sa.Column("topic_id", sa.Integer(), nullable=True))
    op.add_column("rules", sa.Column("overrides_id", sa.Integer(), nullable=True))
    op.add_column("rules", sa.Column("preference", sa.Boolean(), nullable=False, server_default="false"))
    op.add_column("rules", sa.Column("hold", sa.Boolean(), nullable=False, server_default="false"))
    op.add_column("rules", sa.Column("verify_with", sa.String(), nullable=False, server_default=""))
    op.add_column("rules", sa.Column("lapses_when", sa.String(), nullable=False, server_default=""))
    op.add_column("rules", sa.Column("lapses_on", sa.Date(), nullable=True))
    op.add_column("rules", sa.Column("verify_every_days", sa.Integer(), nullable=True))
    op.create_index(op.f("rules_overrides_id_idx"), "rules", ["overrides_id"], unique=False)
    op.create_index(op.f("rules_topic_id_idx"), "rules", ["topic_id"], unique=False)
    op.create_foreign_key(op.f("rules_topic_id_fkey"), "rules", "topics", ["topic_id"], ["id"], ondelete="SET NULL")
    op.create_foreign_key(
        op.f("rules_overrides_id_fkey"), "rules", "records", ["overrides_id"], ["id"], ondelete="SET NULL"
    )

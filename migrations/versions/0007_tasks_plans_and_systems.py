"""Tasks plans and systems"""

import sqlalchemy as sa
import sqlmodel
from alembic import op

revision = "0007"
down_revision = "0006"

AREAS = {
    "Analytics": "Events, metrics, reports and dashboards about use",
    "API": "Endpoints, webhooks, SDKs and their versions",
    "Authentication": "Sign-in, sessions, keys, roles and permissions",
    "Background jobs": "Queues, workers and schedules",
    "Billing": "Prices, payments, invoices and subscriptions",
    "Build and release": "Builds, continuous integration, packaging and deployment",
    "Data": "Databases, schemas, migrations, caches and files",
    "Documentation": "Manuals, references and guides",
    "Infrastructure": "Hosts, networks, containers and configuration",
    "Integrations": "Other services, import and export",
    "Notifications": "Email, push and in-app messages",
    "Observability": "Logs, traces, alerts and incidents",
    "Search": "Indexing, queries and ranking",
    "Security": "Secrets, hardening, audits and privacy",
    "Testing": "Test suites, fixtures and tooling",
    "User interface": "Pages, components, styling and accessibility",
}


def upgrade() -> None:
    areas = op.create_table(
        "areas",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("description", sa.String(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("areas_pkey")),
    )
    op.bulk_insert(areas, [{"name": name, "description": scope} for name, scope in AREAS.items()])
    op.create_index("areas_name_idx", "areas", [sa.literal_column("lower(name)")], unique=True)
    op.create_table(
        "dependencies",
        sa.Column("task_id", sa.Integer(), nullable=False),
        sa.Column("blocker_id", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["blocker_id"], ["records.id"], name=op.f("dependencies_blocker_id_fkey"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["task_id"], ["records.id"], name=op.f("dependencies_task_id_fkey"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("task_id", "blocker_id", name=op.f("dependencies_pkey")),
    )
    op.create_index(op.f("dependencies_blocker_id_idx"), "dependencies", ["blocker_id"], unique=False)
    op.create_table(
        "filings",
        sa.Column("record_id", sa.Integer(), nullable=False),
        sa.Column("system_id", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["record_id"], ["records.id"], name=op.f("filings_record_id_fkey"), ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["system_id"], ["records.id"], name=op.f("filings_system_id_fkey"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("record_id", "system_id", name=op.f("filings_pkey")),
    )
    op.create_index(op.f("filings_system_id_idx"), "filings", ["system_id"], unique=False)
    op.create_table(
        "milestones",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("status", sa.String(), nullable=False),
        sa.Column("order_index", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["id"], ["records.id"], name=op.f("milestones_id_fkey"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id", name=op.f("milestones_pkey")),
    )
    op.create_table(
        "systems",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("area_id", sa.Integer(), nullable=True),
        sa.ForeignKeyConstraint(["area_id"], ["areas.id"], name=op.f("systems_area_id_fkey"), ondelete="SET NULL"),
        sa.ForeignKeyConstraint(["id"], ["records.id"], name=op.f("systems_id_fkey"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id", name=op.f("systems_pkey")),
    )
    op.create_index(op.f("systems_area_id_idx"), "systems", ["area_id"], unique=False)
    op.create_table(
        "claims",
        sa.Column("task_id", sa.Integer(), nullable=False),
        sa.Column("session_pk", sa.Integer(), nullable=False),
        sa.Column("state", sa.String(), nullable=False),
        sa.Column("since", sqlmodel.sql.sqltypes.UTCDateTime(), nullable=False),
        sa.ForeignKeyConstraint(
            ["session_pk"], ["claude_sessions.id"], name=op.f("claims_session_pk_fkey"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(["task_id"], ["records.id"], name=op.f("claims_task_id_fkey"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("task_id", "session_pk", name=op.f("claims_pkey")),
    )
    op.create_index("claims_holder_idx", "claims", ["task_id"], unique=True, postgresql_where=sa.text("state = 'held'"))
    op.create_index(op.f("claims_session_pk_idx"), "claims", ["session_pk"], unique=False)
    op.create_table(
        "handoffs",
        sa.Column("session_pk", sa.Integer(), nullable=False),
        sa.Column("user_id", sa.Integer(), nullable=False),
        sa.Column("project_id", sa.Integer(), nullable=False),
        sa.Column("branch", sa.String(), nullable=False),
        sa.Column("summary", sa.String(), nullable=False),
        sa.Column("answer", sa.String(), nullable=False),
        sa.Column("task_id", sa.Integer(), nullable=True),
        sa.Column("is_handed_over", sa.Boolean(), nullable=False),
        sa.Column("updated_at", sqlmodel.sql.sqltypes.UTCDateTime(), nullable=False),
        sa.ForeignKeyConstraint(
            ["project_id"], ["records.id"], name=op.f("handoffs_project_id_fkey"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["session_pk"], ["claude_sessions.id"], name=op.f("handoffs_session_pk_fkey"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(["task_id"], ["records.id"], name=op.f("handoffs_task_id_fkey"), ondelete="SET NULL"),
        sa.ForeignKeyConstraint(["user_id"], ["users.id"], name=op.f("handoffs_user_id_fkey"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("session_pk", name=op.f("handoffs_pkey")),
    )
    op.create_index(op.f("handoffs_project_id_idx"), "handoffs", ["project_id"], unique=False)
    op.create_index(op.f("handoffs_task_id_idx"), "handoffs", ["task_id"], unique=False)
    op.create_index(op.f("handoffs_user_id_idx"), "handoffs", ["user_id"], unique=False)
    op.add_column("claude_sessions", sa.Column("recording", sa.String(), nullable=False, server_default="nothing"))
    op.add_column("records", sa.Column("superseded_by", sa.Integer(), nullable=True))
    op.create_index(
        "records_superseded_idx",
        "records",
        ["superseded_by"],
        unique=False,
        postgresql_where=sa.text("superseded_by IS NOT NULL"),
    )
    op.create_foreign_key(
        op.f("records_superseded_by_fkey"), "records", "records", ["superseded_by"], ["id"], ondelete="SET NULL"
    )
    op.add_column("tasks", sa.Column("task_kind", sa.String(), nullable=False, server_default="work"))
    op.add_column("tasks", sa.Column("priority", sa.String(), nullable=True))
    op.add_column("tasks", sa.Column("due_date", sa.Date(), nullable=True))
    op.add_column("tasks", sa.Column("milestone_id", sa.Integer(), nullable=True))
    op.add_column("tasks", sa.Column("order_index", sa.Integer(), nullable=False, server_default="0"))
    op.add_column("tasks", sa.Column("parent_id", sa.Integer(), nullable=True))
    op.add_column("tasks", sa.Column("caused_by_id", sa.Integer(), nullable=True))
    op.add_column("tasks", sa.Column("time_limit_minutes", sa.Integer(), nullable=True))
    op.add_column("tasks", sa.Column("answer", sa.String(), nullable=False, server_default=""))
    op.add_column("tasks", sa.Column("recurrence", sa.String(), nullable=True))
    op.add_column("tasks", sa.Column("next_occurrence", sa.Date(), nullable=True))
    op.add_column("tasks", sa.Column("occurrence_of_id", sa.Integer(), nullable=True))
    op.create_index(op.f("tasks_caused_by_id_idx"), "tasks", ["caused_by_id"], unique=False)
    op.create_index(op.f("tasks_milestone_id_idx"), "tasks", ["milestone_id"], unique=False)
    op.create_index(
        "tasks_next_occurrence_idx",
        "tasks",
        ["next_occurrence"],
        unique=False,
        postgresql_where=sa.text("next_occurrence IS NOT NULL"),
    )
    op.create_index(op.f("tasks_occurrence_of_id_idx"), "tasks", ["occurrence_of_id"], unique=False)
    op.create_index(op.f("tasks_parent_id_idx"), "tasks", ["parent_id"], unique=False)
    op.create_foreign_key(op.f("tasks_parent_id_fkey"), "tasks", "records", ["parent_id"], ["id"], ondelete="SET NULL")
    op.create_foreign_key(
        op.f("tasks_occurrence_of_id_fkey"), "tasks", "records", ["occurrence_of_id"], ["id"], ondelete="SET NULL"
    )
    op.create_foreign_key(
        op.f("tasks_milestone_id_fkey"), "tasks", "records", ["milestone_id"], ["id"], ondelete="SET NULL"
    )
    op.create_foreign_key(
        op.f("tasks_caused_by_id_fkey"), "tasks", "records", ["caused_by_id"], ["id"], ondelete="SET NULL"
    )

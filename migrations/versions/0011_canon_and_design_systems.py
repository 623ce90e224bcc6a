"""canon and design systems"""

import sqlalchemy as sa
import sqlmodel
from alembic import op
from sqlalchemy.dialects import postgresql

revision = "0011"
down_revision = "0010"

PLATFORMS = {
    "Android app": "Kotlin or Java, for phones and tablets",
    "Browser extension": "Runs inside Chrome, Firefox or Safari",
    "Command-line tool": "Run from a shell, in any language",
    "Data pipeline": "Batch or streaming jobs",
    "Desktop app": "Native, Electron or Tauri",
    "Go service": "A server written in Go",
    "Infrastructure": "Terraform, Kubernetes and the like",
    "iOS app": "Swift, for iPhone and iPad",
    "JVM service": "A server written in Java or Kotlin",
    "Library": "A package that other programs depend on",
    "Node service": "A server written in JavaScript or TypeScript",
    "Python service": "A server written in Python",
    "React app": "A web front end built with React",
    "Rust service": "A server written in Rust",
    "Static site": "Pages that are built ahead of time",
}


def upgrade() -> None:
    platforms = op.create_table(
        "platforms",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("description", sa.String(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("platforms_pkey")),
    )
    op.bulk_insert(platforms, [{"name": name, "description": scope} for name, scope in PLATFORMS.items()])
    op.create_index("platforms_name_idx", "platforms", [sa.literal_column("lower(name)")], unique=True)
    op.create_table(
        "design_systems",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("parent_id", sa.Integer(), nullable=True),
        sa.Column("tokens", postgresql.JSONB(astext_type=sa.Text()), nullable=False),
        sa.ForeignKeyConstraint(["id"], ["records.id"], name=op.f("design_systems_id_fkey"), ondelete="CASCADE"),
        sa.ForeignKeyConstraint(
            ["parent_id"], ["records.id"], name=op.f("design_systems_parent_id_fkey"), ondelete="SET NULL"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("design_systems_pkey")),
    )
    op.create_index(op.f("design_systems_parent_id_idx"), "design_systems", ["parent_id"], unique=False)
    op.create_table(
        "idea_answers",
        sa.Column("idea_id", sa.Integer(), nullable=False),
        sa.Column("project_id", sa.Integer(), nullable=False),
        sa.Column("verdict", sa.String(), nullable=False),
        sa.Column("reason", sa.String(), nullable=False),
        sa.Column("task_id", sa.Integer(), nullable=True),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.Column("answerer_id", sa.Integer(), nullable=True),
        sa.Column("answered_at", sqlmodel.sql.sqltypes.UTCDateTime(), nullable=False),
        sa.ForeignKeyConstraint(
            ["answerer_id"], ["users.id"], name=op.f("idea_answers_answerer_id_fkey"), ondelete="SET NULL"
        ),
        sa.ForeignKeyConstraint(
            ["idea_id"], ["records.id"], name=op.f("idea_answers_idea_id_fkey"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["project_id"], ["records.id"], name=op.f("idea_answers_project_id_fkey"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["task_id"], ["records.id"], name=op.f("idea_answers_task_id_fkey"), ondelete="SET NULL"
        ),
        sa.PrimaryKeyConstraint("idea_id", "project_id", name=op.f("idea_answers_pkey")),
    )
    op.create_index(op.f("idea_answers_project_id_idx"), "idea_answers", ["project_id"], unique=False)
    op.create_index(op.f("idea_answers_task_id_idx"), "idea_answers", ["task_id"], unique=False)
    op.create_table(
        "ideas",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("why", sa.String(), nullable=False),
        sa.Column("when_to_apply", sa.String(), nullable=False),
        sa.Column("retired", sa.Boolean(), nullable=False),
        sa.Column("exemplar_id", sa.Integer(), nullable=True),
        sa.Column("source_id", sa.Integer(), nullable=True),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.Column("substance", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(
            ["exemplar_id"], ["records.id"], name=op.f("ideas_exemplar_id_fkey"), ondelete="SET NULL"
        ),
        sa.ForeignKeyConstraint(["id"], ["records.id"], name=op.f("ideas_id_fkey"), ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["source_id"], ["records.id"], name=op.f("ideas_source_id_fkey"), ondelete="SET NULL"),
        sa.PrimaryKeyConstraint("id", name=op.f("ideas_pkey")),
    )
    op.create_index(op.f("ideas_exemplar_id_idx"), "ideas", ["exemplar_id"], unique=False)
    op.create_index(op.f("ideas_source_id_idx"), "ideas", ["source_id"], unique=False)
    op.create_table(
        "project_designs",
        sa.Column("project_id", sa.Integer(), nullable=False),
        sa.Column("design_system_id", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["design_system_id"], ["records.id"], name=op.f("project_designs_design_system_id_fkey"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["project_id"], ["records.id"], name=op.f("project_designs_project_id_fkey"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("project_id", name=op.f("project_designs_pkey")),
    )
    op.create_index(op.f("project_designs_design_system_id_idx"), "project_designs", ["design_system_id"], unique=False)
    op.create_table(
        "record_platforms",
        sa.Column("record_id", sa.Integer(), nullable=False),
        sa.Column("platform_id", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["platform_id"], ["platforms.id"], name=op.f("record_platforms_platform_id_fkey"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["record_id"], ["records.id"], name=op.f("record_platforms_record_id_fkey"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("record_id", "platform_id", name=op.f("record_platforms_pkey")),
    )
    op.create_index(op.f("record_platforms_platform_id_idx"), "record_platforms", ["platform_id"], unique=False)

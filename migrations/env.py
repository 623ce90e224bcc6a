"""Alembic's entry point. Scribe hands it a connection that is already in a transaction."""

from alembic import context
from sqlmodel import SQLModel

from scribe.index.models import NEAREST_INDEX


def is_declared_in_models(name: str | None, *_: object) -> bool:
    return name != NEAREST_INDEX and not (name or "").startswith("procrastinate_")


context.configure(
    connection=context.config.attributes["connection"],
    version_table_schema=context.config.attributes["schema"],
    target_metadata=SQLModel.metadata,
    include_name=is_declared_in_models,
)
context.run_migrations()

"""The server's environment variables."""

import os
from functools import cache
from pathlib import Path
from typing import Literal

import platformdirs
from pydantic import Field, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from scribe.core.errors import SetupError
from scribe.core.schemas import WebAddress

DEFAULT_EMBEDDING_MODEL = "Xenova/all-MiniLM-L6-v2"


def _default_home() -> Path:
    # Under root, PostgreSQL runs as another account, which could not enter /root.
    return Path("/var/lib/scribe") if os.geteuid() == 0 else platformdirs.user_data_path("scribe")


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="SCRIBE_", env_ignore_empty=True, use_attribute_docstrings=True)

    home: Path = Field(default_factory=_default_home)
    """Where Scribe keeps its data."""
    cache_dir: Path = Field(default_factory=lambda: platformdirs.user_cache_path("scribe"))
    """Where downloads are kept. Safe to delete."""
    database_url: str | None = None
    """An external PostgreSQL with pgvector. Without it, Scribe runs its own."""
    database_connections: int = Field(default=16, ge=2)
    """The most connections that one process uses for requests."""
    background_work: bool = True
    """Whether this server runs jobs and embeds records. Turn it off where `scribe worker` does that."""
    postgres_bin: Path | None = None
    """A folder of PostgreSQL 18 programs with pgvector, used instead of a download."""
    secret_key: SecretStr | None = Field(default=None, min_length=32)
    """Encrypts stored secrets. Replicas must share it. Without it, `secret.key` in the data folder is made."""
    embedding_model: str = DEFAULT_EMBEDDING_MODEL
    """A fastembed model, or a Hugging Face repository with an ONNX sentence embedder."""
    oidc_issuer: WebAddress | None = None
    """The issuer URL of an OpenID Connect provider, for single sign-on."""
    oidc_client_id: str = "scribe"
    """Scribe's client id there."""
    oidc_client_secret: SecretStr = SecretStr("")
    """Its secret. Empty for a public client."""
    oidc_name: str = "single sign-on"
    """What the sign-in page calls the provider."""
    log_format: Literal["text", "json"] = "text"
    """`json` writes one object a line."""

    @property
    def backups(self) -> Path:
        return self.home / "backups"

    @field_validator("home", "cache_dir", "postgres_bin")
    @classmethod
    def _absolute(cls, path: Path | None) -> Path | None:
        return path and path.expanduser().resolve()


@cache
def settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        problem = error.errors()[0]
        raise SetupError(f"SCRIBE_{str(problem['loc'][0]).upper()} is not valid: {problem['msg']}.") from None


@cache
def scratch_folder() -> Path:
    """For large temporary files: the system's folder may be in memory."""
    settings().home.mkdir(parents=True, exist_ok=True)
    return settings().home


def bundled(folder: str) -> Path:
    """A folder that sits at the top of a checkout, and inside the package once installed."""
    package = Path(__file__).parents[1]
    installed = package / folder.replace("-", "_")
    return installed if installed.exists() else package.parents[1] / folder

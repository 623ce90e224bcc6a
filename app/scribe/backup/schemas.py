import re
from typing import Annotated

from pydantic import AfterValidator, Field

from scribe.accounts.schemas import EmailOnly
from scribe.core.schemas import Input, Reply, Timestamp, WebAddress
from scribe.options.schemas import Options

Setting = Annotated[str, Field(max_length=1000)]


def _target(target: str) -> str:
    if target and not re.match(r"/|s3://[\w.-]+(/|$)", target):
        raise ValueError("must be an absolute folder, or s3://bucket/prefix")
    return target


def _account(pair: str) -> str:
    old, _, new = pair.partition("=")
    return "=".join(EmailOnly(email=email).email for email in (old, new or old))


class BackupOptions(Options):
    section = "backup"

    is_scheduled: bool | None = None
    """By default, on with the embedded database."""
    target: Annotated[Setting, AfterValidator(_target)] = ""
    """A folder, or s3://bucket/prefix. Empty for `backups` in the data folder."""
    keep: int = Field(default=14, ge=1, le=3650)
    """How many daily archives are kept."""
    s3_endpoint: WebAddress | None = None
    """Empty for Amazon S3."""
    s3_region: Setting = ""
    """Empty for `AWS_DEFAULT_REGION`."""
    s3_access_key: Setting = ""
    """Empty for the usual `AWS_` variables."""
    s3_secret_key: Annotated[str, Field(max_length=4000)] = ""
    """Stored sealed, and never returned."""


class BackupSettings(Reply):
    is_scheduled: bool
    target: str
    default_target: str
    keep: int
    s3_endpoint: str | None
    s3_region: str
    s3_access_key: str
    has_s3_secret_key: bool
    last_success_at: Timestamp | None
    problem: str
    """Why the last attempt failed, if it did."""


class Restore(Input):
    accounts: list[Annotated[str, AfterValidator(_account)]] = []
    """Each is an address that means the same person here and in the backup, or OLD=NEW to give one another."""

    def addresses(self) -> dict[str, str]:
        return {old: new for old, _, new in (pair.partition("=") for pair in self.accounts)}


class Restored(Reply):
    records: int
    """How many were added."""
    users: int
    kept_ids: bool


class RestoreProgress(Reply):
    step: str

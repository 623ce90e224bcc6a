"""Where archives are kept: a folder, or an S3 bucket. In neither does a part of one ever bear its name."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import IO, Protocol

from scribe.backup.schemas import BackupOptions
from scribe.core.errors import Unavailable
from scribe.core.secrets import unseal
from scribe.core.settings import scratch_folder

S3 = "s3://"


class Target(Protocol):
    def writing(self, name: str) -> AbstractContextManager[IO[bytes]]: ...
    def reading(self, name: str) -> AbstractContextManager[IO[bytes]]: ...
    def names(self) -> list[str]: ...
    def remove(self, name: str) -> None: ...


def target_at(address: str, options: BackupOptions) -> Target:
    return _Bucket(address, options) if address.startswith(S3) else _Folder(Path(address))


@contextmanager
def _reporting(address: object, *errors: type[Exception]) -> Iterator[None]:
    failures: tuple[type[Exception], ...] = (OSError, *errors)
    try:
        yield
    except failures as error:
        cause = error.strerror if isinstance(error, OSError) and error.strerror else str(error)
        raise Unavailable(f"Cannot use {address}: {cause.rstrip('.')}.", code="backup_target") from None


class _Folder:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    @contextmanager
    def writing(self, name: str) -> Iterator[IO[bytes]]:
        draft = self._folder / f".{name}.partial"
        with _reporting(self._folder / name):
            self._folder.mkdir(0o700, parents=True, exist_ok=True)
            draft.unlink(missing_ok=True)
            draft.touch(0o600, exist_ok=False)
            try:
                with draft.open("wb") as file:
                    yield file
                    file.flush()
                    os.fsync(file.fileno())
                draft.replace(self._folder / name)
            finally:
                draft.unlink(missing_ok=True)

    @contextmanager
    def reading(self, name: str) -> Iterator[IO[bytes]]:
        with _reporting(self._folder / name), (self._folder / name).open("rb") as file:
            yield file

    def names(self) -> list[str]:
        with _reporting(self._folder):
            return [file.name for file in self._folder.iterdir()]

    def remove(self, name: str) -> None:
        with _reporting(self._folder / name):
            (self._folder / name).unlink(missing_ok=True)


class _Bucket:
    """What the settings leave empty, boto3 takes from the usual AWS variables."""

    def __init__(self, address: str, options: BackupOptions) -> None:
        import boto3  # slow to import, and most instances never need it
        from botocore.config import Config
        from botocore.exceptions import BotoCoreError, ClientError

        bucket, _, prefix = address.removeprefix(S3).partition("/")
        self._address, self._prefix = address, f"{prefix.strip('/')}/".lstrip("/")
        self._errors = (BotoCoreError, ClientError, boto3.exceptions.Boto3Error)
        with _reporting(address, *self._errors):
            session = boto3.Session(
                options.s3_access_key or None,
                unseal(options.s3_secret_key) if options.s3_secret_key else None,
                region_name=options.s3_region or None,
            )
            # Many S3 services refuse the checksums that boto3 adds unasked.
            config = Config(request_checksum_calculation="when_required", response_checksum_validation="when_required")
            self._bucket = session.resource("s3", endpoint_url=options.s3_endpoint, config=config).Bucket(bucket)

    @contextmanager
    def writing(self, name: str) -> Iterator[IO[bytes]]:
        with _reporting(self._address, *self._errors), tempfile.NamedTemporaryFile(dir=scratch_folder()) as file:
            yield file
            file.flush()
            self._bucket.upload_file(file.name, self._prefix + name)

    @contextmanager
    def reading(self, name: str) -> Iterator[IO[bytes]]:
        with tempfile.TemporaryFile(dir=scratch_folder()) as file:
            with _reporting(f"{self._address}/{name}", *self._errors):
                self._bucket.download_fileobj(self._prefix + name, file)
            file.seek(0)
            yield file

    def names(self) -> list[str]:
        with _reporting(self._address, *self._errors):
            return [found.key.removeprefix(self._prefix) for found in self._bucket.objects.filter(Prefix=self._prefix)]

    def remove(self, name: str) -> None:
        with _reporting(self._address, *self._errors):
            self._bucket.Object(self._prefix + name).delete()

"""Encrypting the secrets that Scribe has to read back, such as a forge's token."""

import base64
import hashlib
import os
import secrets
import tempfile
from contextlib import suppress
from functools import cache

from cryptography.fernet import Fernet, InvalidToken

from scribe.core.errors import Conflict
from scribe.core.settings import settings

KEY_FILE = "secret.key"


def seal(secret: str) -> str:
    return _fernet().encrypt(secret.encode()).decode()


def unseal(sealed: str, *, max_age_seconds: int | None = None) -> str:
    try:
        return _fernet().decrypt(sealed, max_age_seconds).decode()
    except InvalidToken, ValueError:
        raise Conflict(
            f"A stored secret was encrypted with another key. Enter it again, or put back the old {KEY_FILE}.",
            code="unreadable_secret",
        ) from None


@cache
def _fernet() -> Fernet:
    key = settings().secret_key
    phrase = key.get_secret_value() if key else _stored_key()
    return Fernet(base64.urlsafe_b64encode(hashlib.sha256(phrase.strip().encode()).digest()))


def _stored_key() -> str:
    file = settings().home / KEY_FILE
    if not file.exists():
        file.parent.mkdir(parents=True, exist_ok=True)
        # Linked into place when whole, so that of two processes only one makes the key.
        with tempfile.NamedTemporaryFile("w", dir=file.parent) as draft, suppress(FileExistsError):
            print(secrets.token_urlsafe(32), file=draft, flush=True)
            os.fsync(draft.fileno())
            file.hardlink_to(draft.name)
    return file.read_text()

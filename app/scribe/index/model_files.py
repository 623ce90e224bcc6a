"""Checking the downloaded model. Damaged weights may well load, and then give wrong vectors."""

import hashlib
import logging
from pathlib import Path

log = logging.getLogger(__name__)


def discard_damaged(cache: Path) -> None:
    """Hugging Face names a large file by its SHA-256, and a small one as git does. What is missing is fetched again."""
    for file in cache.glob("models--*/blobs/*"):
        if len(file.name) in (40, 64) and _name_by_content(file) != file.name:
            log.warning("%s is damaged, and will be downloaded again.", file)
            file.unlink(missing_ok=True)


def _name_by_content(file: Path) -> str:
    digest = hashlib.sha256() if len(file.name) == 64 else hashlib.sha1(b"blob %d\0" % file.stat().st_size)
    with file.open("rb") as content:
        return hashlib.file_digest(content, lambda: digest).hexdigest()

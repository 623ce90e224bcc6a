"""What counts as a source file, for the server and for `scribe scan` alike."""

LARGEST_FILE = 2**20
MOST_FILES = 100_000


def source_text(content: bytes) -> str | None:
    """None if it is too large, or is not text."""
    return None if len(content) > LARGEST_FILE or b"\0" in content else content.decode("utf-8-sig", "replace")

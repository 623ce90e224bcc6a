"""For commands that are clients of a running server."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import platformdirs

from scribe.core.errors import SetupError

if TYPE_CHECKING:
    import httpx2

DEFAULT_URL = "http://127.0.0.1:8080"


@dataclass(frozen=True)
class Connection:
    url: str
    api_key: str

    @classmethod
    def configured(cls) -> Connection:
        """From SCRIBE_URL and SCRIBE_API_KEY, or else as `scribe connect` saved it. The key may be empty."""
        try:
            saved = cls(**json.loads(_file().read_bytes())) if _file().exists() else cls(DEFAULT_URL, "")
        except ValueError, TypeError:
            raise SetupError(f"{_file()} is damaged: delete it, and run `scribe connect`.") from None
        url = (os.environ.get("SCRIBE_URL") or saved.url).rstrip("/")
        # A saved key is never sent to another server.
        return cls(url, os.environ.get("SCRIBE_API_KEY", "").strip() or (saved.api_key if url == saved.url else ""))

    def headers(self) -> dict[str, str]:
        if not self.api_key or not self.api_key.isascii():
            raise SetupError(f"There is no API key for {self.url}: run `scribe connect`, or set SCRIBE_API_KEY.")
        return {"authorization": f"Bearer {self.api_key}"}

    def save(self) -> None:
        _file().parent.mkdir(parents=True, exist_ok=True)
        _file().touch(0o600)
        _file().write_text(json.dumps(asdict(self)))


@contextmanager
def server(connection: Connection | None = None) -> Iterator[httpx2.Client]:
    """A client whose every failure, a refusal included, ends the command with one sentence."""
    import httpx2

    connection = connection or Connection.configured()
    try:
        with httpx2.Client(
            base_url=connection.url,
            headers=connection.headers(),
            timeout=httpx2.Timeout(600, connect=5),
            event_hooks={"response": [_raise_refusal]},
        ) as client:
            yield client
    except (httpx2.HTTPError, httpx2.InvalidURL) as error:
        raise SetupError(f"Cannot reach Scribe at {connection.url} ({error}): is `scribe serve` running?") from None


def _raise_refusal(response: httpx2.Response) -> None:
    if not response.is_success:
        try:
            sentence = json.loads(response.read())["error"]
        except ValueError, LookupError, TypeError:
            sentence = f"{response.url} answered {response.status_code}: check that this is Scribe's address."
        raise SetupError(sentence)


def _file() -> Path:
    return platformdirs.user_config_path("scribe") / "connection.json"

"""What Scribe asks of a forge, and what the three forges have in common."""

import base64
import io
import math
import tarfile
import time
import zlib
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import httpx2

from scribe.syntax.files import LARGEST_FILE, MOST_FILES

_SHORTEST_PAUSE, _LONGEST_PAUSE = 60, 3600
_FILES_WORTH_AN_ARCHIVE = 20
_LARGEST_UNPACKED = 2**30
_REGULAR_FILE = "100"
_REFUSALS = {
    401: "refused the token",
    403: "does not let the token read this",
    404: "has no such repository, or hides it from the token",
}

Entry = tuple[str, str, str]
"""A path, its git mode and its object's id."""


class ForgeError(Exception):
    """The forge gave no usable answer, so nothing is known of the repository."""

    def __init__(self, message: str, pause_seconds: float = 0) -> None:
        super().__init__(message)
        self.pause_seconds = pause_seconds


class ForgeApi(ABC):
    """`repo` is a path such as `acme/shop`. Use it inside `failures_explained`."""

    scheme = "Bearer"
    account_field = "login"

    def __init__(self, http: httpx2.Client) -> None:
        self.http = http

    @staticmethod
    @abstractmethod
    def root(url: str) -> str:
        """The address of the API, from that of the web pages."""

    @abstractmethod
    def head(self, repo: str) -> str:
        """The latest commit of the default branch."""

    @abstractmethod
    def _entries(self, repo: str, commit: str) -> Iterator[Entry]:
        """All but folders, through every page."""

    @abstractmethod
    def _archive_url(self, repo: str, commit: str) -> str: ...

    def account(self) -> str:
        return str(self._get("user").json()[self.account_field])

    def files(self, repo: str, commit: str) -> dict[str, str]:
        """Each path's blob id, which is empty for a link or a submodule."""
        files = {}
        for count, (path, mode, blob) in enumerate(self._entries(repo, commit)):
            if count == MOST_FILES:
                raise ForgeError(f"The repository has over {MOST_FILES:,} files.")
            files[path] = blob if mode.startswith(_REGULAR_FILE) else ""
        return files

    def read(self, repo: str, commit: str, blobs: Mapping[str, str]) -> dict[str, bytes]:
        """The files at these paths. One that is too large is cut just past `LARGEST_FILE`."""
        found = dict(self._unpack(repo, commit, blobs)) if len(blobs) >= _FILES_WORTH_AN_ARCHIVE else {}
        # An archive lacks what is marked export-ignore.
        return found | {
            path: self._blob(repo, blob)[: LARGEST_FILE + 1] for path, blob in blobs.items() if path not in found
        }

    def _blob(self, repo: str, blob: str) -> bytes:
        reply = self._get(f"repos/{repo}/git/blobs/{blob}").json()
        if reply["size"] > LARGEST_FILE:  # Gitea leaves out the content of a large one
            return b" " * (LARGEST_FILE + 1)
        content = base64.b64decode(reply["content"] or "")
        if len(content) != reply["size"]:
            raise ForgeError("The forge sent only part of a file.")
        return content

    def _unpack(self, repo: str, commit: str, wanted: Mapping[str, str]) -> Iterator[tuple[str, bytes]]:
        packed = io.BytesIO(self._get(self._archive_url(repo, commit)).content)
        with tarfile.open(fileobj=packed, mode="r|gz") as archive:
            for member in archive:
                if member.offset + member.size > _LARGEST_UNPACKED:
                    raise ForgeError("The repository unpacks to over 1 GB. Use `scribe scan` on a checkout.")
                path = member.name.partition("/")[2]
                if path in wanted and member.isfile() and (file := archive.extractfile(member)):
                    yield path, file.read(LARGEST_FILE + 1)

    def _get(self, url: str, **query: Any) -> httpx2.Response:
        response = self.http.get(url, params=query or None)
        if pause := _pause_asked(response):
            raise ForgeError("The forge is limiting requests. Scribe will try again later.", pause)
        if response.status_code != 200:
            raise ForgeError(
                f"The forge {_REFUSALS.get(response.status_code, 'failed')} (HTTP {response.status_code})."
            )
        return response


@contextmanager
def failures_explained() -> Iterator[None]:
    try:
        yield
    except (httpx2.HTTPError, httpx2.InvalidURL) as error:
        raise ForgeError(f"The forge could not be reached: {error}.") from None
    except ValueError, LookupError, TypeError, AttributeError, EOFError, tarfile.TarError, zlib.error:
        raise ForgeError("The forge's reply is cut short, or is not from this kind of forge.") from None


def _pause_asked(response: httpx2.Response) -> float:
    """In seconds. GitHub also answers 403 for a rate limit, and says when it ends in either of two ways."""
    if response.status_code not in (403, 429):
        return 0
    headers, seconds = response.headers, -math.inf
    if headers.get("retry-after", "").isdecimal():
        seconds = int(headers["retry-after"])
    elif headers.get("x-ratelimit-remaining") == "0":
        seconds = int(headers.get("x-ratelimit-reset", 0)) - time.time()
    elif response.status_code == 403 and "rate limit" not in response.text:
        return 0
    return min(max(seconds, _SHORTEST_PAUSE), _LONGEST_PAUSE)

"""`scribe doctor`. It changes nothing, and downloads nothing."""

import sys
from collections.abc import Iterator
from urllib.parse import urlsplit

from scribe.cli.remote import Connection, server
from scribe.core.errors import SetupError
from scribe.core.findings import Finding

_SUBJECTS = ("URL", "Key", "Database", "Model", "Queue", "Backups", "Hooks")
_WAIT_SECONDS = 10


def doctor() -> None:
    """Check the connection and the server behind it, and say how to mend what is wrong.

    The exit status is 1 if there is a problem. Warnings do not count.
    """
    connection = Connection.configured()
    is_local = urlsplit(connection.url).hostname in ("127.0.0.1", "localhost", "::1")
    found = {finding.subject: finding for finding in _through_the_server(connection, is_local)}
    has_key = "Hooks" in found
    if is_local and not has_key:
        found |= {finding.subject: finding for finding in _on_this_machine(is_serving=found["URL"].verdict == "ok")}
    for subject in _SUBJECTS:
        reason = "Needs an admin's key." if has_key else "Needs a server that answers, and a key."
        finding = found.get(subject) or Finding(subject, "skipped", reason)
        print(f"{finding.verdict:<9}{subject:<10}{finding.text}")
        if finding.remedy:
            print(f"{'':<19}{finding.remedy}")
    sys.exit(any(finding.verdict == "problem" for finding in found.values()))


def _through_the_server(connection: Connection, is_local: bool) -> Iterator[Finding]:
    import httpx2

    url = connection.url
    elsewhere = "If Scribe is at another address, run `scribe connect --url URL`."
    try:
        health = httpx2.get(f"{url}/api/health", timeout=_WAIT_SECONDS)
    except (httpx2.HTTPError, httpx2.InvalidURL) as error:
        start = "Run `scribe serve`, or `scribe service install`." if is_local else "Check the network and the server."
        yield Finding("URL", "problem", f"Nothing answers at {url} ({error}).", f"{start} {elsewhere}")
        return
    is_json = health.headers.get("content-type") == "application/json"
    if not is_json or health.status_code not in (200, 503):
        answer = f"{url} answers {health.status_code}, and not as Scribe does."
        yield Finding("URL", "problem", answer, f"Check any proxy in front of it. {elsewhere}")
        return
    yield Finding("URL", "ok", f"Scribe answers at {url}.")
    if not health.is_success:
        remedy = "On the server, check PostgreSQL and the free disk space, and run `scribe doctor` there."
        yield Finding("Database", "problem", "The server cannot use its database.", remedy)
        return
    try:
        with server(connection) as client:
            email = client.get("/api/auth/me", timeout=_WAIT_SECONDS).json()["email"]
            yield Finding("Key", "ok", f"It belongs to {email}.")
            yield from (Finding(**finding) for finding in client.get("/api/checkup").json()["findings"])
    except SetupError as error:
        yield Finding("Key", "problem", str(error), f"Make a key at {url}/settings/mcp, and run `scribe connect`.")


def _on_this_machine(*, is_serving: bool) -> Iterator[Finding]:
    """For when the server cannot be asked. A machine that is only a client has nothing to look at."""
    from scribe.core.settings import settings

    if not (settings().database_url or (settings().home / "database/data").exists()):
        return
    models = settings().cache_dir / "models"
    if any(models.rglob("*.onnx")):
        yield Finding("Model", "ok", f"A download is in {models}.")
    else:
        yield Finding("Model", "warning", f"None is in {models}.", "Start Scribe once with access to huggingface.co.")

    from sqlalchemy.exc import DBAPIError

    from scribe.admin import checkup
    from scribe.core.database import open_database, open_session

    try:
        with open_database(migrate=False) as engine, open_session(engine) as db:
            yield from (checkup.database(db), checkup.queue(db, is_serving=is_serving), checkup.backups(db))
    except SetupError as error:
        remedy = "Check SCRIBE_DATABASE_URL." if settings().database_url else "Check for free disk space."
        yield Finding("Database", "problem", str(error), f"{remedy} If the data is lost, `scribe restore` a backup.")
    except DBAPIError:
        yield Finding("Database", "warning", "Its tables are not this version's.", "`scribe serve` migrates it.")

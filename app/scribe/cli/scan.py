"""`scribe scan`. It lists and sends files: the server parses them."""

import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

from scribe.cli.remote import server

if TYPE_CHECKING:
    from scribe.cli.checkout import GitCheckout

_BATCH_CHARACTERS, _BATCH_FILES = 250_000, 200


def scan(path: Path = Path(), /) -> None:
    """Record a checkout's shapes in its project's ledger, and check its snippets for drift.

    Only a clean checkout of the default branch saves anything. Any other just reports.

    Args:
        path: The checkout, or the part of it to scan.
    """
    from scribe.cli.checkout import GitCheckout

    checkout = GitCheckout(path)
    objection, files = checkout.objection(), checkout.files()
    about = {
        "remote": checkout.remote(),
        "commit": checkout.commit,
        "folder": checkout.folder,
        "is_default_branch": not objection,
        "attributes": checkout.text(".gitattributes") or "",
    }
    with server() as client:
        reports = [client.post("/api/scans", json=about | {"files": files}).json()]
        wanted, sent = [path for path in reports[0]["wanted"] if path in files], 0
        for batch in _batches(checkout, {path: files[path] for path in wanted}):
            sent += len(batch)
            reports.append(
                client.post("/api/scans/files", json=about | {"files": batch, "is_last": sent == len(wanted)}).json()
            )
            is_redrawn = sys.stderr.isatty() and sent < len(wanted)
            print(f"Read {sent:,} of {len(wanted):,} files", end="\r" if is_redrawn else "\n", file=sys.stderr)
    print(*_summary(reports, objection), sep="\n")


def _batches(checkout: GitCheckout, blobs: dict[str, str]) -> Iterator[list[dict[str, Any]]]:
    batch: list[dict[str, Any]] = []
    size = 0
    for path, blob in blobs.items():
        text = checkout.text(path)
        batch.append({"path": path, "blob": blob, "text": text})
        size += len(text or "")
        if size >= _BATCH_CHARACTERS or len(batch) == _BATCH_FILES:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _summary(reports: list[dict[str, Any]], objection: str) -> Iterator[str]:
    snippets = [snippet for report in reports for snippet in report["snippets"]]
    yield from (f"{file['path']} {file['problem']}." for report in reports for file in report["problems"])
    for snippet in snippets:
        if snippet["drift"] != "current":
            yield f"Snippet #{snippet['id']} ({snippet['title']}) is {snippet['drift']}. {snippet['reason']}".strip()
    totals = (f"{sum(report[change] for report in reports):,} {change}" for change in ("added", "changed", "removed"))
    yield f"Shapes: {', '.join(totals)}."
    if marks := Counter(snippet["drift"] for snippet in snippets):
        yield f"Snippets checked: {', '.join(f'{count} {mark}' for mark, count in marks.items())}."
    yield from reports[0]["notices"]
    if objection:
        yield f"Nothing was saved, since {objection}."

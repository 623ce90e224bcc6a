import difflib
from typing import Any

from sqlmodel import Session, col, select

from scribe.core.call import Call
from scribe.core.errors import Invalid
from scribe.core.schemas import Page
from scribe.index.chunks import Passage
from scribe.records import listing
from scribe.records.access import reachable
from scribe.records.kinds import Entry, Kind
from scribe.records.models import Record
from scribe.snippets.locations import describe, located
from scribe.snippets.models import Merge, SnippetDetail
from scribe.snippets.schemas import LONGEST_CODE, MOST_LOCATIONS, Absorbed, Snippet, SnippetList, SnippetSummary
from scribe.syntax.languages import Language, language_named, language_of

_MARKS = {
    "current": "matches its source",
    "diverged": "diverged from its source",
    "missing": "missing from its source",
    "unknown": "state of its source unknown",
}


class SnippetKind(Kind[SnippetDetail, Snippet]):
    name, detail, schema = "snippet", SnippetDetail, Snippet
    unversioned = frozenset({"drift", "drift_reason", "checked_at", "source_repository", "source_blob", "source_code"})
    incidental = frozenset({"language", "signature", "locations"})

    def passages(self, db: Session, entry: Entry[SnippetDetail]) -> list[Passage]:
        snippet, title = entry.detail, entry.record.title
        symbols = " ".join(dict.fromkeys(location["symbol"] for location in snippet.locations))
        purpose = "\n".join(filter(None, [snippet.when_to_use, snippet.signature or symbols, entry.record.body]))
        return [Passage(purpose, title), Passage(snippet.code, title, part="code")]

    def check(self, call: Call, entry: Entry[SnippetDetail]) -> None:
        if len(entry.detail.code) > LONGEST_CODE:
            raise Invalid(f"code: would be over the limit of {LONGEST_CODE:,} characters. Record a smaller part.")
        if len(entry.detail.locations) > MOST_LOCATIONS:
            raise Invalid(f"locations: would be more than {MOST_LOCATIONS}. Remove some first.")

    def related(self, call: Call, entry: Entry[SnippetDetail]) -> dict[str, Any]:
        source = select(Record.id).where(Record.id == Merge.source_id, reachable(call.user.id)).scalar_subquery()
        merges = select(Merge, source).where(Merge.survivor_id == entry.record.id).order_by(col(Merge.id))
        absorbed = [Absorbed(id=seen, title=row.title, merged_at=row.merged_at) for row, seen in call.db.exec(merges)]
        return {"merged_from": absorbed, "diff": _diff(entry.detail)}

    def tells_apart(self, call: Call, new: Entry[SnippetDetail], old: Entry[SnippetDetail]) -> bool:
        return new.detail.code.split() != old.detail.code.split()

    def brief(self, db: Session, entry: Entry[SnippetDetail]) -> str:
        places = [describe(location) for location in entry.detail.locations]
        more = f"and {len(places) - 1} more" if len(places) > 1 else ""
        return ", ".join(filter(None, [*places[:1], more, _MARKS.get(entry.detail.drift or "")]))


SNIPPET = SnippetKind()


def list_snippets(call: Call, args: SnippetList) -> Page[SnippetSummary]:
    where = located(args.repo, args.path, args.symbol)
    if args.drift:
        where.append(col(SnippetDetail.drift) == args.drift)
    return listing.list_records(call, SNIPPET, args, SnippetSummary, *where)


def language_of_snippet(snippet: SnippetDetail) -> Language | None:
    """The one that it names, or else that of its file."""
    if snippet.language or not snippet.locations:
        return language_named(snippet.language)
    return language_of(snippet.locations[0]["path"])


def _diff(snippet: SnippetDetail) -> str:
    if snippet.drift != "diverged":
        return ""
    ours, theirs = snippet.code.splitlines(), snippet.source_code.splitlines()
    return "\n".join(difflib.unified_diff(ours, theirs, "snippet", "source", lineterm=""))

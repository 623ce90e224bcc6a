"""`scribe search`."""

import re
import sys
from typing import Annotated

from cyclopts import Parameter

from scribe.cli.accounts import Flag
from scribe.cli.remote import server

_CONTROLS_AND_SPACES = re.compile(r"[\s\x00-\x1f\x7f-\x9f]+")


def search(
    *text: str,
    kind: str = "all",
    project: int | None = None,
    tag: str | None = None,
    limit: int = 10,
    as_json: Annotated[Flag, Parameter(name="--json")] = False,
) -> None:
    """Search your records, by meaning and by words.

    Args:
        text: What to look for.
        kind: Only records of this kind, such as note, task, rule or snippet.
        project: Only records of the project with this id.
        tag: Only records with this tag.
        limit: The most hits to show, up to 50.
        as_json: Print the reply of GET /api/search.
    """
    query = {"q": " ".join(text), "content_type": kind, "project_id": project, "tag": tag, "limit": limit}
    with server() as client:
        reply = client.get("/api/search", params={name: value for name, value in query.items() if value is not None})
    if as_json:
        print(reply.text)
        return
    hits = reply.json()["items"]
    for hit in hits:
        origin = ", ".join(filter(None, (hit["project"], hit["owner"] and f"by {hit['owner']}")))
        print(_one_line(f"#{hit['id']} [{hit['kind']}] {hit['title']} {f'({origin})' if origin else ''}"))
        if hit["excerpt"]:
            print(f"    {_one_line(hit['excerpt'])}")
    if not hits:
        print("Nothing was found.", file=sys.stderr)


def _one_line(text: str) -> str:
    """A record's text must not steer the terminal."""
    return _CONTROLS_AND_SPACES.sub(" ", text).strip()

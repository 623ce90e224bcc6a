import httpx2
from pydantic import BaseModel, Field
from sqlmodel import Session

from scribe.core.call import Call, Caller
from scribe.core.errors import Conflict
from scribe.core.schemas import Input, Line, Output, Page, WebAddress
from scribe.options import service as options
from scribe.options.instance import outbound_client
from scribe.options.schemas import Options

_EXCERPT_CHARACTERS = 300
_REMEDIES = {
    403: "Add `json` to `search.formats` in its settings.yml.",
    429: "Its limiter takes Scribe for a bot: add this server's address to `pass_ip` in its limiter.toml.",
}


class WebSearchOptions(Options):
    section = "web_search"

    searxng_url: WebAddress | None = None
    """With it, Claude gets a `search_web` tool."""


class WebSearch(Input):
    query: Line
    limit: int = Field(default=8, ge=1, le=30)


class WebResult(Output):
    title: str
    url: str
    excerpt: str


class _SearxngResult(BaseModel):
    title: str | None = None
    url: str | None = None
    content: str | None = None


class _SearxngReply(BaseModel):
    results: list[_SearxngResult]


def is_set_up(db: Session, user: Caller) -> bool:
    return bool(options.read(db, WebSearchOptions, user.id).searxng_url)


def search_web(call: Call, args: WebSearch) -> Page[WebResult]:
    url = options.read(call.db, WebSearchOptions, call.user.id).searxng_url
    if not url:
        raise Conflict("No SearXNG is set. Add its address under Settings → Integrations.", code="not_set_up")
    try:
        with outbound_client(call.db, url.removesuffix("/search"), max_bytes=2 * 2**20, seconds=15) as client:
            response = client.get("/search", params={"q": args.query, "format": "json"})
        if remedy := _REMEDIES.get(response.status_code):
            raise Conflict(f"SearXNG refused. {remedy}", code="searxng")
        results = _SearxngReply.model_validate_json(response.raise_for_status().content).results
    except httpx2.HTTPStatusError as error:
        raise Conflict(f"SearXNG answered {error.response.status_code}. Try again later.", code="searxng") from None
    except httpx2.HTTPError as error:
        raise Conflict(f"SearXNG could not be reached: {error}.", code="searxng") from None
    except ValueError:
        raise Conflict(f"{url} did not answer as SearXNG does. Check the address.", code="searxng") from None
    items = [
        WebResult(title=result.title or "", url=result.url, excerpt=(result.content or "")[:_EXCERPT_CHARACTERS])
        for result in results
        if result.url
    ][: args.limit]
    return Page[WebResult](items=items, total=len(items))

from scribe.core.call import Call
from scribe.core.operations import Router
from scribe.core.schemas import Page
from scribe.options import service as options
from scribe.web_search import service
from scribe.web_search.service import WebResult, WebSearch, WebSearchOptions

router = Router("web search")


@router("GET /api/web-search", "read", tool=True, listed_if=service.is_set_up)
def search_web(call: Call, args: WebSearch) -> Page[WebResult]:
    """Search the web through the user's own SearXNG."""
    return service.search_web(call, args)


@router("GET /api/settings/web-search", "read")
def get_web_search_settings(call: Call) -> WebSearchOptions:
    """The caller's SearXNG."""
    return options.read(call.db, WebSearchOptions, call.user.id)


@router("PATCH /api/settings/web-search", "browser")
def update_web_search_settings(call: Call, args: WebSearchOptions) -> WebSearchOptions:
    """Set the address, or clear it with null."""
    return options.change(call.db, args, call.user.id)

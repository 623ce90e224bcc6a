from scribe.core.call import Call
from scribe.core.operations import Router
from scribe.core.schemas import ById
from scribe.records import graph, links
from scribe.records.events import RecordChanged, RecordCreated
from scribe.records.graph import Graph, GraphRead
from scribe.records.links import LinkChange, Links

router = Router("links")


@router("GET /api/records/{id}/links", "read", tool=True)
def list_links(call: Call, args: ById) -> Links:
    """What a record links to, and what links to it."""
    return links.links_of(call, args.id)


@router("POST /api/records/{id}/links", "write", tool=True, status=201)
def link_records(call: Call, args: LinkChange) -> Links:
    """Mark two records as related. In a body, [[#id]] or [[Title]] links too."""
    return links.link(call, args)


@router("DELETE /api/records/{id}/links/{target_id}", "write", tool=True)
def unlink_records(call: Call, args: LinkChange) -> Links:
    """Undo link_records."""
    return links.unlink(call, args)


@router("GET /api/graph", "read")
def get_graph(call: Call, args: GraphRead) -> Graph:
    """Notes and tasks, with their tags and the links between them."""
    return graph.graph(call, args)


@router.listen
def link_new_record(call: Call, event: RecordCreated) -> None:
    links.index_wikilinks(call, event.entry.record, is_new=True)
    links.pin_waiting_links(call, event.entry.record)


@router.listen
def relink_changed_record(call: Call, event: RecordChanged) -> None:
    record = event.entry.record
    if record.body != event.before["body"]:
        links.index_wikilinks(call, record, is_new=False)
    if record.title != event.before["title"]:
        links.pin_waiting_links(call, record)

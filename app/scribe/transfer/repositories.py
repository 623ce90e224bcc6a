"""The project that a repository's instructions and issues belong to, when none is named."""

import posixpath

from sqlmodel import col, select

from scribe.core.call import Call
from scribe.projects.bindings import bound_project
from scribe.projects.remotes import repository_identity
from scribe.projects.service import PROJECT
from scribe.records import reading, writing
from scribe.records.access import visible
from scribe.records.models import Record
from scribe.transfer.models import Origin
from scribe.transfer.schemas import ImportRequest, Item


def project_for(call: Call, args: ImportRequest) -> Item:
    """The one that is bound to it, or that its last import made, or else a new one: never the whole account."""
    repository = args.remote and repository_identity(args.remote)
    identity = f"project:{repository or args.source or args.name}"
    made = select(Record.id).join(Origin, col(Origin.record_id) == Record.id)
    made = made.where(Origin.identity == identity, Origin.user_id == call.user.id, visible(call.user.id))
    if project_id := (repository and bound_project(call, repository, args.subpath)) or call.db.exec(made).first():
        title = reading.require(call, project_id, "editor").title
        return Item(source=args.name, outcome="unchanged", id=project_id, kind=PROJECT.name, title=title)
    title = posixpath.basename(repository) if repository else args.name.removesuffix(".zip")
    item = Item(source=args.name, outcome="created", kind=PROJECT.name, title=title)
    if not args.dry_run:
        repos = [{"remote": args.remote}] if args.remote else []
        item.id = writing.add(call, PROJECT, {"title": title, "repos": repos}).record.id
        call.db.add(Origin(record_id=item.id, user_id=call.user.id, label=args.name, identity=identity))
    return item

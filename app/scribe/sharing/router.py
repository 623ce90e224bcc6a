from scribe.accounts.models import Group
from scribe.core.call import Call
from scribe.core.operations import Router
from scribe.core.schemas import ById, Done, Page, Paged
from scribe.sharing import groups, service
from scribe.sharing.schemas import (
    FullGroup,
    GroupCreate,
    GroupSummary,
    GroupUpdate,
    Handover,
    NewShare,
    ShareCreate,
    SharedRecord,
    ShareList,
    ShareListing,
    ShareRemoval,
)

router = Router("sharing")


@router("POST /api/records/{id}/shares", "write", status=201)
def share_record(call: Call, args: ShareCreate) -> NewShare:
    """Give a person or a group a role on a record. A project's share covers its records."""
    return service.share(call, args)


@router("GET /api/records/{id}/shares", "read")
def list_shares(call: Call, args: ShareList) -> Page[ShareListing]:
    """Whom a record is shared with. For its owner and its admins."""
    return service.list_shares(call, args)


@router("DELETE /api/records/{id}/shares/{share_id}", "write")
def revoke_share(call: Call, args: ShareRemoval) -> Done:
    """Take a role away, with immediate effect."""
    service.revoke(call, args)
    return Done()


@router("GET /api/shared", "read")
def list_shared_with_me(call: Call, args: Paged) -> Page[SharedRecord]:
    """What others have shared with the caller."""
    return service.shared_with_me(call, args)


@router("DELETE /api/shared/{id}", "browser")
def leave_share(call: Call, args: ById) -> Done:
    """Give up a record that was shared with the caller."""
    service.leave(call, args.id)
    return Done()


@router("POST /api/projects/{id}/owner", "browser")
def hand_over_project(call: Call, args: Handover) -> Done:
    """Make someone else a project's owner. The caller stays on as its admin."""
    service.hand_over(call, args)
    return Done()


@router("GET /api/groups", "read")
def list_groups(call: Call, args: Paged) -> Page[GroupSummary]:
    """The groups that a record can be shared with."""
    return groups.list_groups(call.db, args)


@router("POST /api/groups", "admin", status=201)
def create_group(call: Call, args: GroupCreate) -> FullGroup:
    """Create a group."""
    return groups.save(call, Group(name=""), args)


@router("GET /api/groups/{id}", "admin")
def get_group(call: Call, args: ById) -> FullGroup:
    """A group, with its members."""
    return groups.present(call.db, groups.require_group(call.db, args.id))


@router("PATCH /api/groups/{id}", "admin")
def update_group(call: Call, args: GroupUpdate) -> FullGroup:
    """Rename a group, or replace its members."""
    return groups.save(call, groups.require_group(call.db, args.id), args)


@router("DELETE /api/groups/{id}", "admin")
def delete_group(call: Call, args: ById) -> Done:
    """Delete a group, and with it what was shared with it."""
    groups.dissolve(call, groups.require_group(call.db, args.id))
    return Done()

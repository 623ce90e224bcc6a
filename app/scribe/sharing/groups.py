"""Groups of users, which admins keep and anyone may share with."""

from sqlalchemy import func, select
from sqlmodel import Session, col, delete

from scribe.accounts.models import Group, GroupMember, User
from scribe.core.call import Call
from scribe.core.database import lock, paginate
from scribe.core.errors import Conflict, Invalid, NotFound
from scribe.core.events import announce
from scribe.core.schemas import Page, Paged
from scribe.records.events import AccessEnded
from scribe.sharing.schemas import FullGroup, GroupCreate, GroupSummary, GroupUpdate


def require_group(db: Session, group_id: int) -> Group:
    if group := db.get(Group, group_id):
        return group
    raise NotFound(f"There is no group with id {group_id}.")


def members_of(db: Session, group_id: int) -> list[int]:
    return list(db.scalars(select(col(GroupMember.user_id)).filter_by(group_id=group_id)))


def list_groups(db: Session, page: Paged) -> Page[GroupSummary]:
    size = select(func.count()).where(col(GroupMember.group_id) == Group.id).scalar_subquery()
    return paginate(db, select(*Group.columns(), size.label("member_count")).order_by(Group.name), page, GroupSummary)


def present(db: Session, group: Group) -> FullGroup:
    members = select(col(User.email)).join(GroupMember).where(col(GroupMember.group_id) == group.id)
    return FullGroup(id=group.id, name=group.name, members=list(db.scalars(members.order_by(User.email))))


def dissolve(call: Call, group: Group) -> None:
    members = members_of(call.db, group.id)
    call.db.delete(group)
    announce(call, AccessEnded(members))


def save(call: Call, group: Group, args: GroupCreate | GroupUpdate) -> FullGroup:
    db = call.db
    lock(db, "groups")
    if args.name and args.name != group.name:
        if db.scalar(select(col(Group.id)).filter_by(name=args.name)):
            raise Conflict(f"There is already a group named {args.name}.")
        group.name = args.name
    db.add(group)
    db.flush()
    if args.members is not None:
        found = select(col(User.email), col(User.id)).where(col(User.email).in_(args.members), col(User.email_verified))
        users = {email: user_id for email, user_id in db.execute(found)}  # noqa: C416 (a result is no mapping)
        if unknown := [email for email in args.members if email not in users]:
            raise Invalid(f"members: no user has the confirmed address {unknown[0]}.")
        leavers = set(members_of(db, group.id)) - set(users.values())
        db.exec(delete(GroupMember).filter_by(group_id=group.id))
        db.add_all(GroupMember(group_id=group.id, user_id=user_id) for user_id in users.values())
        announce(call, AccessEnded(list(leavers)))
    return present(db, group)

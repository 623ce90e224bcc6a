"""Granting and revoking roles. What a role allows is `records.access`."""

from dataclasses import dataclass

from sqlalchemy import func, or_, select
from sqlalchemy.dialects.postgresql import insert
from sqlmodel import col, delete

from scribe.accounts.models import Group, GroupMember, User
from scribe.accounts.service import require_user
from scribe.core.call import Call
from scribe.core.database import Rows, paginate
from scribe.core.errors import Invalid, NotFound
from scribe.core.events import announce
from scribe.core.schemas import Page, Paged
from scribe.core.tables import now
from scribe.records.access import PROJECT, role_of, visible
from scribe.records.events import AccessEnded
from scribe.records.listing import NEWEST_FIRST, summaries
from scribe.records.models import Record, Share
from scribe.records.reading import require
from scribe.sharing.groups import members_of, require_group
from scribe.sharing.schemas import Handover, NewShare, ShareCreate, SharedRecord, ShareList, ShareListing, ShareRemoval


@dataclass(frozen=True)
class RecordShared:
    record: Record
    user_ids: list[int]
    """Those for whom this share is new."""


def share(call: Call, args: ShareCreate) -> NewShare:
    """Sharing again with the same person or group changes the role."""
    record = require(call, args.id, "admin", lock=True)
    if args.email:
        user = _grantee(call, args.email)
        grantee, recipients = {"user_id": user.id}, [user.id]
    else:
        grantee = {"group_id": require_group(call.db, args.group_id or 0).id}
        recipients = members_of(call.db, grantee["group_id"])
    if not call.db.scalar(select(col(Share.id)).filter_by(record_id=record.id, **grantee)):
        announce(call, RecordShared(record, [user_id for user_id in recipients if user_id != call.user.id]))
    share_id = _grant(call, record, args.role, **grantee)
    return NewShare.model_validate(call.db.execute(_listings().where(col(Share.id) == share_id)).mappings().one())


def list_shares(call: Call, args: ShareList) -> Page[ShareListing]:
    shares = _listings().where(col(Share.record_id) == require(call, args.id, "admin").id)
    return paginate(call.db, shares.order_by(col(Share.id)), args, ShareListing)


def revoke(call: Call, args: ShareRemoval) -> None:
    if not _end(call, id=args.share_id, record_id=require(call, args.id, "admin").id):
        raise NotFound(f"Record {args.id} has no share with id {args.share_id}.")


def leave(call: Call, record_id: int) -> None:
    if not _end(call, record_id=require(call, record_id).id, user_id=call.user.id):
        raise Invalid(f"Record {record_id} is not shared with you in person. Ask its owner, or an admin of your group.")


def _end(call: Call, **which: int) -> Share | None:
    if ended := call.db.scalar(delete(Share).filter_by(**which).returning(Share)):
        announce(call, AccessEnded([ended.user_id] if ended.user_id else members_of(call.db, ended.group_id or 0)))
    return ended


def shared_with_me(call: Call, page: Paged) -> Page[SharedRecord]:
    groups = select(col(GroupMember.group_id)).where(col(GroupMember.user_id) == call.user.id)
    mine = select(col(Share.record_id)).where(or_(col(Share.user_id) == call.user.id, col(Share.group_id).in_(groups)))
    rows = summaries(call.user.id, SharedRecord).add_columns(role_of(call.user.id).label("role"))
    rows = rows.where(visible(call.user.id), col(Record.id).in_(mine), col(Record.owner_id) != call.user.id)
    return paginate(call.db, rows.order_by(*NEWEST_FIRST), page, SharedRecord)


def hand_over(call: Call, args: Handover) -> None:
    """Only a project: any other record would count as its new owner's own, and enter their sessions unasked."""
    project, heir = require(call, args.id, "owner", kind=PROJECT, lock=True), _grantee(call, args.email)
    project.owner_id = heir.id
    call.db.exec(delete(Share).filter_by(record_id=project.id, user_id=heir.id))
    _grant(call, project, "admin", user_id=call.user.id)
    announce(call, RecordShared(project, [heir.id]))


def _grantee(call: Call, email: str) -> User:
    user = require_user(call.db, email)
    if user.id == call.user.id:
        raise Invalid("email: is your own.")
    if not user.email_verified:
        raise Invalid(f"email: nobody has confirmed that this account belongs to {email}. An admin can, under Users.")
    return user


def _grant(call: Call, record: Record, role: str, **grantee: int) -> int | None:
    row = insert(Share).values(record_id=record.id, role=role, created_at=now(), **grantee)
    kept = row.on_conflict_do_update(index_elements=["record_id", "user_id", "group_id"], set_={"role": role})
    return call.db.scalar(kept.returning(col(Share.id)))


def _listings() -> Rows:
    name = func.coalesce(User.name, Group.name).label("name")
    return select(*Share.columns(), name, col(User.email)).select_from(Share).outerjoin(User).outerjoin(Group)

"""Managing users and invites."""

from sqlalchemy import or_, select
from sqlalchemy.orm import aliased
from sqlmodel import Session, col, delete, update

from scribe.accounts import one_time_links
from scribe.accounts.mail import can_mail_links, queue_mail
from scribe.accounts.models import ApiKey, OneTimeLink, User
from scribe.accounts.service import end_sessions, refuse_taken
from scribe.admin.schemas import Invite, InviteCreate, NewInvite, UserList, UserListing, UserUpdate
from scribe.core.call import Call
from scribe.core.database import lock, paginate
from scribe.core.errors import Conflict, NotFound
from scribe.core.schemas import Page, Paged
from scribe.core.tables import now
from scribe.design_systems.bequests import settle_estate
from scribe.records import trash
from scribe.records.access import PROJECT
from scribe.records.models import Record


def list_users(db: Session, args: UserList) -> Page[UserListing]:
    named = or_(*(col(column).icontains(args.q, autoescape=True) for column in (User.email, User.name)))
    return paginate(db, select(*User.columns()).where(named).order_by(User.email), args, UserListing)


def update_user(db: Session, args: UserUpdate) -> User:
    user = _locked(db, args.id)
    if args.email:
        if args.email != user.email:
            refuse_taken(db, args.email)
        user.email, user.email_verified = args.email, True
    user.name = args.name or user.name
    user.is_admin = user.is_admin if args.is_admin is None else args.is_admin
    if args.is_disabled is not None:
        user.disabled_at = (user.disabled_at or now()) if args.is_disabled else None
    if args.is_disabled:
        end_sessions(db, user.id)
        db.exec(update(ApiKey).filter_by(user_id=user.id, revoked_at=None).values(revoked_at=now()))
    _keep_an_admin(db)
    return user


def remove_user(call: Call, user_id: int) -> None:
    """Their own records go. What they wrote in others' projects stays there, and others get theirs back."""
    db = call.db
    user = _locked(db, user_id)
    settle_estate(call, user.id)
    for project in db.scalars(select(Record).filter_by(owner_id=user.id, kind=PROJECT)).all():
        trash.remove(db, project)
    holder = aliased(Record)
    heir = select(col(holder.owner_id)).where(col(holder.id) == Record.project_id).scalar_subquery()
    db.exec(update(Record).filter_by(owner_id=user.id).where(col(Record.project_id).is_not(None)).values(owner_id=heir))
    db.delete(user)
    _keep_an_admin(db)


def invite(call: Call, args: InviteCreate) -> NewInvite:
    refuse_taken(call.db, args.email)
    link = one_time_links.absolute(call.db, one_time_links.issue(call.db, "invite", args.email, is_admin=args.is_admin))
    if mailed := can_mail_links(call.db):
        body = f"{call.user.name} has invited you to Scribe. Open this link within a week:\n\n{link}"
        queue_mail(call.db, args.email, f"{call.user.name} has invited you to Scribe", body)
    return NewInvite(link=link, mailed=mailed)


def list_invites(db: Session, page: Paged) -> Page[Invite]:
    open_invites = select(*OneTimeLink.columns()).filter_by(purpose="invite").where(col(OneTimeLink.expires_at) > now())
    return paginate(db, open_invites.order_by(col(OneTimeLink.id).desc()), page, Invite)


def withdraw_invite(db: Session, invite_id: int) -> None:
    if not db.exec(delete(OneTimeLink).filter_by(id=invite_id, purpose="invite")).rowcount:
        raise NotFound(f"There is no invite with id {invite_id}.")


def _locked(db: Session, user_id: int) -> User:
    lock(db, "admins")  # or two admins could demote each other at once
    if user := db.get(User, user_id, populate_existing=True):
        return user
    raise NotFound(f"There is no user with id {user_id}.")


def _keep_an_admin(db: Session) -> None:
    if not db.scalar(select(col(User.id)).filter_by(is_admin=True, disabled_at=None).limit(1)):
        raise Conflict("That would leave no admin. Make someone else an admin first.", code="last_admin")

from sqlmodel import Session
from starlette.responses import Response

from scribe.accounts.browser import SignedIn
from scribe.accounts.registration import RegistrationOptions
from scribe.admin import audit, checkup, logs, maintenance, metrics, users
from scribe.admin.schemas import (
    AuditListing,
    ErrorListing,
    InstanceState,
    Invite,
    InviteCreate,
    LogList,
    LogOptions,
    ManagedUser,
    NewInvite,
    UsageListing,
    UserList,
    UserListing,
    UserLogList,
    UserUpdate,
)
from scribe.core.call import Call
from scribe.core.errors import Conflict
from scribe.core.operations import OperationFinished, Router
from scribe.core.schemas import ById, Done, Page, Paged
from scribe.options import service as options

router = Router("admin")


@router("GET /api/admin/users", "admin")
def list_users(call: Call, args: UserList) -> Page[UserListing]:
    """Every account."""
    return users.list_users(call.db, args)


@router("PATCH /api/admin/users/{id}", "admin")
def update_user(call: Call, args: UserUpdate) -> ManagedUser:
    """Change an account. Disabling it ends its sessions and revokes its keys."""
    return ManagedUser.model_validate(users.update_user(call.db, args))


@router("DELETE /api/admin/users/{id}", "admin")
def remove_user(call: Call, args: ById) -> Done:
    """Delete an account and its own records for good."""
    if args.id == call.user.id:
        raise Conflict("You cannot remove yourself. Ask another admin.")
    users.remove_user(call, args.id)
    return Done()


@router("GET /api/admin/invites", "admin")
def list_invites(call: Call, args: Paged) -> Page[Invite]:
    """Invites that can still be used."""
    return users.list_invites(call.db, args)


@router("POST /api/admin/invites", "admin", status=201)
def create_invite(call: Call, args: InviteCreate) -> NewInvite:
    """Make a single-use link, and mail it if Scribe can."""
    return users.invite(call, args)


@router("DELETE /api/admin/invites/{id}", "admin")
def withdraw_invite(call: Call, args: ById) -> Done:
    """Make an invite's link useless."""
    users.withdraw_invite(call.db, args.id)
    return Done()


@router("GET /api/settings/registration", "admin")
def get_registration_settings(call: Call) -> RegistrationOptions:
    """Whether registration is open."""
    return options.read(call.db, RegistrationOptions, options.INSTANCE)


@router("PATCH /api/settings/registration", "admin")
def update_registration_settings(call: Call, args: RegistrationOptions) -> RegistrationOptions:
    """Open or close registration."""
    return options.change(call.db, args, options.INSTANCE)


@router("GET /api/admin/logs/audit", "admin")
def list_audit_log(call: Call, args: UserLogList) -> Page[AuditListing]:
    """Sign-ins, keys, shares, admin actions and changes made through MCP."""
    return logs.list_audit(call.db, args)


@router("GET /api/admin/logs/errors", "admin")
def list_error_log(call: Call, args: LogList) -> Page[ErrorListing]:
    """The server's warnings and errors."""
    return logs.list_errors(call.db, args)


@router("GET /api/admin/logs/usage", "admin")
def list_usage_log(call: Call, args: UserLogList) -> Page[UsageListing]:
    """Calls by day, user and operation."""
    return logs.list_usage(call.db, args)


@router("GET /api/settings/logs", "admin")
def get_log_settings(call: Call) -> LogOptions:
    """How long each log is kept."""
    return options.read(call.db, LogOptions, options.INSTANCE)


@router("PATCH /api/settings/logs", "admin")
def update_log_settings(call: Call, args: LogOptions) -> LogOptions:
    """Change the settings that are named."""
    return options.change(call.db, args, options.INSTANCE)


@router("GET /api/admin/state", "admin")
def get_instance_state(call: Call) -> InstanceState:
    """Versions, the embedder, the queue and the database's sizes."""
    return maintenance.instance_state(call.db)


@router("GET /api/checkup", "read")
def get_checkup(call: Call) -> checkup.Checkup:
    """The findings of `scribe doctor`. Those on the queue and backups are for admins and their keys."""
    return checkup.checkup(call)


@router("GET /api/metrics", "read")
def get_metrics(call: Call) -> Response:
    """Prometheus metrics, for admins and their keys."""
    return metrics.scrape(call)


@router("POST /api/admin/vacuum", "admin", status=202)
def start_vacuum(call: Call) -> Done:
    """Reclaim space and refresh the planner's statistics, in the background."""
    vacuum.enqueue(call.db)
    return Done()


@router("POST /api/admin/reindex", "admin", status=202)
def start_reindex(call: Call) -> Done:
    """Bring the search index into line with every record, in the background."""
    reindex.enqueue(call.db, after=0)
    return Done()


@router.job()
def vacuum(db: Session) -> None:
    maintenance.vacuum(db)


@router.job(retries=3)
def reindex(db: Session, after: int) -> None:
    if last := maintenance.reindex_after(db, after):
        reindex.enqueue(db, after=last)


@router.job(cron="47 * * * *")
def forget_old_logs(db: Session) -> None:
    logs.forget_old(db)


@router.listen
def audit_operation(call: Call, event: OperationFinished) -> None:
    audit.record_operation(call, event)


@router.listen
def audit_sign_in(call: Call, event: SignedIn) -> None:
    audit.record_sign_in(call, event)

"""What can be done before signing in."""

from starlette.responses import Response

from scribe.accounts import browser, oidc, registration, self_service
from scribe.accounts.mail import can_mail_links
from scribe.accounts.models import User
from scribe.accounts.schemas import (
    EmailOnly,
    InviteAcceptance,
    Me,
    OidcReturn,
    PasswordReset,
    Setup,
    SignIn,
    SignInOptions,
    UserCreate,
)
from scribe.core.call import Call
from scribe.core.operations import Router
from scribe.core.schemas import Done

router = Router("sign-in")


@router("GET /api/auth/options", "public")
def get_sign_in_options(call: Call) -> SignInOptions:
    """What the web app needs to know before anyone is signed in."""
    return SignInOptions(
        needs_setup=registration.needs_setup(call.db),
        signed_in=browser.signed_in_user(call.db, call.http.request) is not None,
        registration_open=registration.is_open(call.db),
        can_reset_password=can_mail_links(call.db),
        sso_name=oidc.provider_name(),
    )


@router("POST /api/auth/login", "public")
def sign_in(call: Call, args: SignIn) -> Me:
    """Start a browser session."""
    return _signed_in(call, browser.check_password(call, args), "password")


@router("POST /api/auth/setup", "public", status=201)
def set_up(call: Call, args: Setup) -> Me:
    """Create the first admin with the token of the setup link, and sign in."""
    return _signed_in(call, registration.set_up(call.db, args), "setup")


@router("POST /api/auth/register", "public", status=201)
def register(call: Call, args: UserCreate) -> Me:
    """Create an account while registration is open, and sign in."""
    return _signed_in(call, registration.register(call, args), "registration")


@router("POST /api/auth/invite", "public", status=201)
def accept_invite(call: Call, args: InviteAcceptance) -> Me:
    """Create an account with the token of an invite, and sign in."""
    return _signed_in(call, registration.accept_invite(call.db, args), "invite")


@router("POST /api/auth/forgot", "public")
def request_password_reset(call: Call, args: EmailOnly) -> Done:
    """Mail a reset link to the address, if it has an account."""
    self_service.request_reset(call, args.email)
    return Done()


@router("POST /api/auth/reset", "public")
def reset_password(call: Call, args: PasswordReset) -> Me:
    """Set a new password with the token of a reset link. All other sessions end."""
    return _signed_in(call, self_service.reset_password(call.db, args), "password reset")


@router("GET /api/auth/oidc/start", "public", status=303)
def start_single_sign_on(call: Call) -> Response:
    """Send the browser to the identity provider."""
    return oidc.start(call)


@router("GET /api/auth/oidc/callback", "public", status=303)
def finish_single_sign_on(call: Call, args: OidcReturn) -> Response:
    """Where the identity provider sends the browser back to."""
    return oidc.finish(call, args)


def _signed_in(call: Call, user: User, method: str) -> Me:
    browser.start_session(call, user, method)
    return Me.model_validate(user)

"""From a request's credentials to its caller."""

from sqlmodel import Session
from starlette.requests import Request

from scribe.accounts.browser import signed_in_user
from scribe.accounts.keys import key_holder
from scribe.core.call import Caller
from scribe.core.errors import Unauthorized


def authenticate(db: Session, request: Request) -> Caller:
    scheme, _, secret = request.headers.get("authorization", "").partition(" ")
    if scheme.lower() == "bearer":
        return key_holder(db, secret.strip())
    if user := signed_in_user(db, request):
        return user
    raise Unauthorized("Sign in, or send an API key as `Authorization: Bearer fmcp_…`.")

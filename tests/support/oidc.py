"""A real OpenID Connect provider process."""

import fcntl
import subprocess
import sys
from contextlib import contextmanager, suppress

import httpx2

from tests.support.downloads import CACHE
from tests.support.server import eventually, free_port


def _program():
    """In an environment of its own, since it needs an older Authlib than Scribe does."""
    environment = CACHE / "oidc-provider"
    CACHE.mkdir(exist_ok=True)
    with (CACHE / "download.lock").open("a") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (environment / "bin/oidc-provider-mock").exists():
            uv = [sys.executable, "-m", "uv", "--quiet"]
            subprocess.check_call([*uv, "venv", "--clear", "--python", sys.executable, environment])
            subprocess.check_call(
                [*uv, "pip", "install", "--python", environment, "oidc-provider-mock==0.3.4", "authlib<1.10"]
            )
    return environment / "bin/oidc-provider-mock"


@contextmanager
def identity_provider():
    """Yields the settings that make Scribe use it. `PUT /users/{subject}` there sets a user's claims."""
    port = free_port()
    issuer = f"http://127.0.0.1:{port}"

    def is_up():
        with suppress(httpx2.TransportError):
            return httpx2.get(f"{issuer}/.well-known/openid-configuration").is_success

    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([_program(), "--port", str(port), "--require-nonce", "true"], **quiet) as provider:
        try:
            eventually(is_up)
            yield {
                "SCRIBE_OIDC_ISSUER": issuer,
                "SCRIBE_OIDC_CLIENT_SECRET": "secret",
                "SCRIBE_OIDC_NAME": "Company ID",
            }
        finally:
            provider.terminate()

"""Serving the built web app, and the headers that keep browsers safe."""

import secrets
from pathlib import Path

from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.middleware.gzip import GZipMiddleware
from starlette.responses import HTMLResponse, PlainTextResponse, Response
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Message, Receive, Scope, Send

BUILD = Path(__file__).parents[1] / "static"

_NOT_PAGES = {"api", "mcp", "plugin.git", ".well-known"}
# Images from other hosts are only ever requested by a click on their placeholder.
_PAGE_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self' 'nonce-{nonce}'; img-src 'self' data: https:; "
    "font-src 'self'; connect-src 'self'; manifest-src 'self'; worker-src 'self'; "
    "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)
_DEFAULT_HEADERS = [
    (b"cache-control", b"no-store"),
    (b"content-security-policy", b"default-src 'none'; connect-src 'self'; style-src 'self'; frame-ancestors 'none'"),
    (b"referrer-policy", b"same-origin"),
    (b"x-content-type-options", b"nosniff"),
]


class _WebApp(StaticFiles):
    """The build's files, and its one page at every other address."""

    async def check_config(self) -> None:
        """The API works without a build."""

    async def get_response(self, path: str, scope: Scope) -> Response:
        folder = path.partition("/")[0]
        if folder in _NOT_PAGES:
            raise HTTPException(404)
        if path == "index.html":
            return _page()
        try:
            response = await super().get_response(path, scope)
        except HTTPException as error:
            if error.status_code != 404 or folder == "assets":
                raise
            return _page()
        # An asset's name holds the hash of its content.
        response.headers["cache-control"] = "public, max-age=31536000, immutable" if folder == "assets" else "no-cache"
        return response


def _page() -> Response:
    try:
        html = (BUILD / "index.html").read_text(encoding="utf-8")
    except FileNotFoundError:
        return PlainTextResponse("The web app has not been built. Run `make setup`.", 503)
    nonce = secrets.token_urlsafe(16)
    headers = {"content-security-policy": _PAGE_POLICY.format(nonce=nonce), "cache-control": "no-cache"}
    return HTMLResponse(html.replace("CSP_NONCE", nonce), headers=headers)


def web_app(otherwise: ASGIApp) -> ASGIApp:
    """What answers when no route does."""
    files = GZipMiddleware(_WebApp(directory=BUILD, check_dir=False), compresslevel=6)

    async def app(scope: Scope, receive: Receive, send: Send) -> None:
        await (files if scope.get("method") in ("GET", "HEAD") else otherwise)(scope, receive, send)

    return app


class SecurityHeaders:
    """Adds those that a response has not set for itself."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message).raw
                present = {name for name, _ in headers}
                headers.extend(header for header in _DEFAULT_HEADERS if header[0] not in present)
            await send(message)

        await self.app(scope, receive, send_with_headers)

"""Who may talk to the server, and how much they may send."""

import ipaddress
import secrets
from pathlib import Path
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import FileResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from tilewright.files import MEGABYTE, SMALL_FILE_LIMIT
from tilewright.scan.limits import MAX_BYTES
from tilewright.web.answers import Json
from tilewright.words.word_list import MOST_BYTES

MOST_COMMAS = 100_000
"""In a body of JSON. They bound its values, each of which takes far more memory than its text."""

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache",
}
_LOCKED = Path(__file__).parent / "static/locked.html"
_LOCKED_HEADERS = {
    "Content-Security-Policy": "default-src data:; style-src 'unsafe-inline'; frame-ancestors 'none'",
    "WWW-Authenticate": "Bearer",
}
_COOKIE_SECONDS = 365 * 24 * 3600


def is_loopback(host: str) -> bool:
    """Whether a name or address can only mean this machine. Looks nothing up."""
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


class Guard:
    """ASGI middleware that refuses strangers, other sites' pages and oversized bodies.

    With no `token`, the Host must be loopback, which defeats DNS rebinding. With one, any Host will do, and
    each request must carry the token: as a bearer token, or in the cookie that opening `/?token=...` sets.
    """

    def __init__(self, app: ASGIApp, token: str | None) -> None:
        self._app = app
        self._token = token

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        request = Request(scope)
        try:
            _check_origin(request)
            app = self._admit(request) or self._app
            receive = _limited(request, receive)
        except HTTPException as refusal:
            app = Json({"detail": refusal.detail}, refusal.status_code, refusal.headers)
        await app(scope, receive, send_with_headers)

    def _admit(self, request: Request) -> Response | None:
        """None to let a request through, or the answer that trades a token for a cookie or asks for one."""
        host = request.headers.get("host", "")
        if self._token is None:
            if not is_loopback(_name_in(host)):
                raise HTTPException(400, f"the Host {host[:100]!r} is not this machine: use localhost")
            return None
        # Browsers share a host's cookies between its ports.
        cookie = f"tilewright-{request.scope['server'][1]}"
        if request.scope["path"] == "/" and self._is_token(request.query_params.get("token", "").strip()):
            welcome = RedirectResponse("./", 303)
            welcome.set_cookie(cookie, self._token, _COOKIE_SECONDS, httponly=True, samesite="lax")
            return welcome
        bearer = request.headers.get("authorization", "").removeprefix("Bearer ")
        if self._is_token(bearer) or self._is_token(request.cookies.get(cookie, "")):
            return None
        if request.scope["path"] == "/" and "text/html" in request.headers.get("accept", ""):
            return FileResponse(_LOCKED, 401, _LOCKED_HEADERS)
        detail = "this server needs its token: open the link that `tilewright serve` printed"
        raise HTTPException(401, detail, {"WWW-Authenticate": "Bearer"})

    def _is_token(self, text: str) -> bool:
        return bool(self._token) and secrets.compare_digest(text.encode(), str(self._token).encode())


def _name_in(host: str) -> str:
    try:
        return urlsplit(f"//{host}").hostname or ""
    except ValueError:
        return ""


def _check_origin(request: Request) -> None:
    """Another site may link to the app, but its pages may not call the API."""
    origin, host = request.headers.get("origin"), request.headers.get("host", "")
    if origin is not None and origin.lower() not in (f"http://{host.lower()}", f"https://{host.lower()}"):
        raise HTTPException(403, f"the Origin {origin[:100]!r} is not this server's")
    is_foreign = request.headers.get("sec-fetch-site") in ("cross-site", "same-site")
    if is_foreign and request.scope["path"].startswith("/api/"):
        raise HTTPException(403, "pages of other sites may not call the API")


def _limited(request: Request, receive: Receive) -> Receive:
    """`receive`, but refusing a body that is declared to be too large, or that grows so."""
    is_word_list = request.method == "PUT" and request.scope["path"].startswith("/api/v1/lexicons/")
    is_word_list |= request.scope["path"] == "/api/v1/cards/file"
    is_picture = request.scope["path"] == "/api/v1/picture"
    limit = MOST_BYTES if is_word_list else MAX_BYTES if is_picture else SMALL_FILE_LIMIT
    sent = "file" if is_word_list else "picture" if is_picture else "request"
    refusal = HTTPException(413, f"the {sent} is larger than the limit of {limit // MEGABYTE} MB")
    declared = request.headers.get("content-length", "")
    if declared.isdecimal() and int(declared) > limit:
        raise refusal
    is_json = "json" in request.headers.get("content-type", "").lower() and not (is_word_list or is_picture)
    received = commas = 0

    async def counting() -> Message:
        nonlocal received, commas
        message = await receive()
        received += len(message.get("body", b""))
        if received > limit:
            raise refusal
        commas += message.get("body", b"").count(b",") if is_json else 0
        if commas > MOST_COMMAS:
            raise HTTPException(
                422, f"the request has more keys and values than the limit of {MOST_COMMAS:,}"
            )
        return message

    return counting

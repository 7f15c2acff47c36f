"""Listening on an address, and running the app there."""

import errno
import ipaddress
import os
import re
import secrets
import socket
from collections.abc import Callable
from types import FrameType

import ifaddr
import uvicorn

from tilewright.errors import TilewrightError
from tilewright.files import data_folder
from tilewright.web.app import create_app
from tilewright.web.guard import is_loopback
from tilewright.web.late_database import LateDatabase
from tilewright.web.work import Pools

TOKEN_FILE = "token"
_TOKEN_FORMAT = "tilewright-token-1"


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=512)
    except (OSError, TypeError, ValueError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise TilewrightError(
                f"port {port} is in use, perhaps by another `tilewright serve`: "
                "choose another with --port, or any free one with --port 0"
            ) from None
        cause = str(getattr(error, "strerror", None) or error).partition(" (while")[0]
        raise TilewrightError(f"cannot listen on {host} at port {port}: {cause}") from None
    # Connections inherit this. Without it, an answer's body can wait 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def access_to(address: str, port: int, keep_token: bool = False) -> tuple[str, str | None]:
    """The link for a server bound to `address`, and the token that it needs unless that is loopback."""
    host = f"[{address}]" if ":" in address else address
    if is_loopback(address):
        return f"http://{host}:{port}/", None
    if ipaddress.ip_address(address).is_unspecified:
        host = _own_address(6 if ":" in address else 4) or socket.gethostname()
    token = _kept_token() if keep_token else secrets.token_urlsafe(16)
    return f"http://{host}:{port}/?token={token}", token


def _own_address(version: int) -> str | None:
    """The likeliest to be on a home network, where a phone seldom knows this machine by its name."""
    texts = (
        each.ip if each.is_IPv4 else each.ip[0] for adapter in ifaddr.get_adapters() for each in adapter.ips
    )
    found = [ipaddress.ip_address(str(text)) for text in texts]
    usable = [
        str(each)
        for each in found
        if each.version == version and not (each.is_loopback or each.is_link_local)
    ]
    best = min(
        usable, key=lambda text: (not text.startswith("192.168."), not text.startswith("10.")), default=None
    )
    return f"[{best}]" if best and version == 6 else best


def _kept_token() -> str:
    """The file is made if there is none, for its owner alone."""
    path = data_folder() / TOKEN_FILE
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if not path.exists():
            with open(path, "x", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
                file.write(f"{_TOKEN_FORMAT} {secrets.token_urlsafe(16)}\n")
        found = re.fullmatch(
            rf"{_TOKEN_FORMAT} ([\w-]{{20,}})", path.read_text(errors="replace").strip(), re.ASCII
        )
    except OSError as error:
        raise TilewrightError(f"cannot keep the token in {path}: {error.strerror}") from None
    if not found:
        raise TilewrightError(f"{path} holds no token: delete it, and a new one is made")
    return found[1]


class _Server(uvicorn.Server):
    pools: Pools
    database: LateDatabase

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        """Searches end at once, with their best so far, so that their connections do not delay the exit."""
        self.pools.lookups.stop_all()
        self.pools.searches.stop_all()
        super().handle_exit(sig, frame)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """Here, since the signal that stopped the server is raised again as soon as this returns."""
        await super().shutdown(sockets)
        self.database.close()


def serve(host: str, port: int, announce: Callable[[str], object], keep_token: bool = False) -> None:
    """Serve until interrupted. `announce` is given the link once connections are accepted."""
    with listen(host, port) as listener:
        link, token = access_to(listener.getsockname()[0], listener.getsockname()[1], keep_token)
        app = create_app(token=token)
        config = uvicorn.Config(
            app,
            log_level="warning",
            ws="none",
            lifespan="off",
            proxy_headers=False,
            timeout_graceful_shutdown=3,
        )
        server = _Server(config)
        server.pools, server.database = app.state.pools, app.state.database
        announce(link)
        server.run([listener])

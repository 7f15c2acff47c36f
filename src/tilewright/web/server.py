"""Listening on an address, and running the app there."""

import errno
import ipaddress
import secrets
import socket
from collections.abc import Callable
from types import FrameType

import uvicorn

from tilewright.errors import TilewrightError
from tilewright.web.app import create_app
from tilewright.web.guard import is_loopback
from tilewright.web.work import Pools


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


def access_to(address: str, port: int) -> tuple[str, str | None]:
    """The link for a server bound to `address`, and the token that it needs unless that is loopback."""
    host = f"[{address}]" if ":" in address else address
    if is_loopback(address):
        return f"http://{host}:{port}/", None
    if ipaddress.ip_address(address).is_unspecified:
        host = socket.gethostname()
    token = secrets.token_urlsafe(16)
    return f"http://{host}:{port}/?token={token}", token


class _Server(uvicorn.Server):
    pools: Pools

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        """Searches end at once, with their best so far, so that their connections do not delay the exit."""
        self.pools.lookups.stop_all()
        self.pools.searches.stop_all()
        super().handle_exit(sig, frame)


def serve(host: str, port: int, announce: Callable[[str], object]) -> None:
    """Serve until interrupted. `announce` is given the link once connections are accepted."""
    with listen(host, port) as listener:
        link, token = access_to(*listener.getsockname()[:2])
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
        server.pools = app.state.pools
        announce(link)
        server.run([listener])

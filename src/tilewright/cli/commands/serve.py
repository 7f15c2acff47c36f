"""`tilewright serve`: the web app."""

import io
import sys
import threading
from typing import Annotated

import typer

from tilewright.cli import output

app = typer.Typer()


@app.command()
def serve(
    host: Annotated[
        str, typer.Option("--host", metavar="ADDRESS", help="Where to listen. All but loopback need a token.")
    ] = "127.0.0.1",
    port: Annotated[
        int, typer.Option("--port", metavar="N", min=0, max=65535, help="0 takes any free port.")
    ] = 8715,
    open_browser: Annotated[bool, typer.Option("--open/--no-open", help="Open the app in a browser.")] = True,
    keep_token: Annotated[
        bool, typer.Option("--keep-token", help="Use the same token at each start, so that links last.")
    ] = False,
) -> None:
    """Play, analyse and review in a browser."""
    import webbrowser

    from tilewright.web import server

    def announce(link: str) -> None:
        print(link, flush=True)
        if "token=" in link:
            _print_code(link)
            output.note("Anyone with this link can use the app, and the connection is not encrypted.")
            if not keep_token:
                output.note(
                    "It ends with this run. For one that lasts, as on a home screen, add --keep-token."
                )
        output.note("Tilewright is running. Press Ctrl-C to stop it.")
        if open_browser:
            threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()

    server.serve(host, port, announce, keep_token)


def _print_code(link: str) -> None:
    """A QR code for a phone's camera. It sets its own colours where it may, as a terminal can be light."""
    import segno

    drawn = io.StringIO()
    is_unicode = (sys.stderr.encoding or "").lower().startswith("utf")
    segno.make_qr(link).terminal(drawn, border=2, compact=is_unicode)
    line = "\x1b[97;40m{}\x1b[0m" if is_unicode and output.use_colour() else "{}"
    print(*map(line.format, drawn.getvalue().splitlines()), sep="\n", file=sys.stderr, flush=True)

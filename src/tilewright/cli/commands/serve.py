"""`tilewright serve`: the web app."""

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
) -> None:
    """Play, analyse and review in a browser."""
    import webbrowser

    from tilewright.web import server

    def announce(link: str) -> None:
        print(link, flush=True)
        if "token=" in link:
            output.note("Anyone with this link can use the app, and the connection is not encrypted.")
        output.note("Tilewright is running. Press Ctrl-C to stop it.")
        if open_browser:
            threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()

    server.serve(host, port, announce)

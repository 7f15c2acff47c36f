"""The web application: the API under /api/v1, and the pages that use it."""

import mimetypes
from pathlib import Path
from typing import Any

from fastapi import FastAPI, Request
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles

from tilewright.web.answers import Json, explain_errors
from tilewright.web.guard import Guard
from tilewright.web.late_database import LateDatabase
from tilewright.web.models.base import Refusal, describe_streams
from tilewright.web.once import Once
from tilewright.web.routes import (
    access,
    analysis,
    cards,
    choices,
    entries,
    explanations,
    games,
    imports,
    lists,
    my_games,
    pictures,
    positions,
    puzzles,
    records,
    reviews,
    scavenge,
    variations,
    words,
)
from tilewright.web.work import Pools

API = "/api/v1"
ROUTES = (
    positions,
    pictures,
    imports,
    analysis,
    variations,
    explanations,
    games,
    records,
    reviews,
    entries,
    my_games,
    scavenge,
    words,
    cards,
    puzzles,
    lists,
    choices,
    access,
)
_STATIC = Path(__file__).parent / "static"
_ABOUT = """Everything that the app does, as JSON. A refusal has a 4xx status and gives its cause in `detail`.

An upper-case letter is a tile, a lower-case one a played blank, `?` a blank, and `[CH]` one tile."""


class _App(FastAPI):
    def openapi(self) -> dict[str, Any]:
        return describe_streams(super().openapi())


def create_app(*, token: str | None = None, database: Path | None = None) -> FastAPI:
    """With no `token`, the app answers only requests that are addressed to loopback."""
    # Windows takes these from its registry, where they are often wrong, and browsers then refuse the files.
    for suffix, kind in (".js", "text/javascript"), (".css", "text/css"), (".svg", "image/svg+xml"):
        mimetypes.add_type(kind, suffix)
    app = _App(
        title="The Tilewright API",
        version="1",
        description=_ABOUT,
        openapi_url=f"{API}/openapi.json",
        docs_url=None,
        redoc_url=None,
        default_response_class=Json,
        responses={
            "4XX": {"model": Refusal, "description": "A refusal, with its cause"},
            503: {
                "model": Refusal,
                "description": "The data folder cannot be used, or the server is stopping",
            },
        },
    )
    app.state.token = token
    app.state.pools = Pools()
    app.state.database = LateDatabase(database)
    for module in ROUTES:
        app.include_router(module.router, prefix=API)
    app.mount("/static", StaticFiles(directory=_STATIC))
    app.add_route("/", _front_page, include_in_schema=False)
    app.add_route("/manifest.json", access.manifest, include_in_schema=False)
    app.add_middleware(Once)
    app.add_middleware(Guard, token=token)
    explain_errors(app)
    return app


async def _front_page(_request: Request) -> FileResponse:
    return FileResponse(_STATIC / "index.html")

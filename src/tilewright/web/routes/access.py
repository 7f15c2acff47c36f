"""What another device needs to open the app."""

from fastapi import APIRouter, Request
from pydantic import Field

from tilewright.web.answers import Json
from tilewright.web.models.base import Answer

router = APIRouter()


class Access(Answer):
    token: str | None = Field(description="A link needs it, as `/?token=...`; null if the server has none.")


@router.get("/access", summary="Give the token for a link", response_model=Access)
def read_access(request: Request) -> Json:
    """Only a client that has the token gets it."""
    return Json({"token": request.app.state.token})


async def manifest(request: Request) -> Json:
    """An app on an iPhone's home screen does not get the browser's cookies, so it starts from the token."""
    token = request.app.state.token
    icons = [
        {"src": "static/icon.png", "sizes": "512x512", "type": "image/png"},
        {"src": "static/icon.svg", "sizes": "any", "type": "image/svg+xml"},
    ]
    content = {
        "name": "Tilewright",
        "id": "./",
        "scope": "./",
        "start_url": f"./?token={token}" if token else "./",
        "display": "standalone",
        "background_color": "#f2f1ec",
        "icons": icons,
    }
    return Json(content, media_type="application/manifest+json")

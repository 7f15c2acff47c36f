"""What the models share."""

from typing import Any

from pydantic import BaseModel, ConfigDict


class Answer(BaseModel):
    """No field has a default: an answer always has every key, with null for what is unknown."""

    model_config = ConfigDict(extra="forbid", strict=True)


class Refusal(Answer):
    detail: str


class Line(Answer):
    """One line of a stream: the result so far, or with `done`, the last."""

    done: bool


NDJSON = "application/x-ndjson"
DOWNLOAD: dict[int | str, dict[str, Any]] = {
    200: {"content": {"application/octet-stream": {"schema": {"type": "string"}}}}
}
"""The `responses` of a route that answers with a file."""


def streamed(line: type[Line]) -> dict[int | str, dict[str, Any]]:
    """The `responses` of a route that answers with lines of JSON. See `describe_streams`."""
    about = "A line of JSON for each result so far. After a failure, the last line is a refusal."
    return {200: {"model": line | Refusal, "description": about, "content": {NDJSON: {}}}}


def describe_streams(openapi: dict[str, Any]) -> dict[str, Any]:
    """FastAPI files every model under application/json, so this moves those of streams to their own type."""
    for routes in openapi["paths"].values():
        for route in routes.values():
            content = route["responses"].get("200", {}).get("content", {})
            if NDJSON in content and "application/json" in content:
                content[NDJSON] = content.pop("application/json")
    return openapi

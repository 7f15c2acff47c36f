"""The real answers are what the OpenAPI description says, and keep every key that was released."""

import json
from pathlib import Path

import pytest
from pydantic import TypeAdapter

from tests.scan.pictures import saved, smudged
from tests.web.coach_samples import coaching
from tests.web.samples import answers, choosing, keys_by_case
from tests.web.serving import MIDDLE, THREE_PLAYERS, client_for, lines, ok
from tests.web.study_samples import studying
from tilewright.web import app as web_app
from tilewright.web.models.base import NDJSON, Answer
from tilewright.web.routes import choices

RELEASED = json.loads((Path(__file__).parent / "released-keys.json").read_text())
NOT_JSON = {
    "GET /cards/export",
    "GET /my-games/export",
    "GET /my-games/{game}/gcg",
    "DELETE /my-games/{game}",
    "GET /games/{game}/gcg",
    "DELETE /games/{game}",
    "DELETE /saved",
    "DELETE /lexicons/{name}",
}


@pytest.fixture(scope="module")
def samples(link, tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch, client_for(link) as api:
        patch.setenv("TILEWRIGHT_HOME", str(tmp_path_factory.mktemp("home")))
        (static,) = lines(api.post("analysis", json={"cgp": THREE_PLAYERS}))
        over = ok(api.post("moves", json={"cgp": MIDDLE[:-1] + "6"}))
        patch.setattr(choices, "QUICK_RACKS", 1000)
        return [
            *answers(api),
            *choosing(api),
            *studying(api),
            *coaching(api),
            ("POST /analysis", "static", static),
            ("POST /picture", "", ok(api.post("picture", content=saved(smudged().picture)))),
            ("POST /moves", "over", over),
        ]


def declared():
    """The model of each route, as FastAPI is told it."""
    return {
        f"{method} {route.path}": route.response_model or route.responses[200]["model"]
        for module in web_app.ROUTES
        for route in module.router.routes
        for method in route.methods
        if f"{method} {route.path}" not in NOT_JSON
    }


def subclasses(kind):
    return [each for child in kind.__subclasses__() for each in (child, *subclasses(child))]


def test_each_routes_answers_fit_its_model_with_no_key_extra_or_missing(samples):
    assert all(field.is_required() for model in subclasses(Answer) for field in model.model_fields.values())
    models = {route: TypeAdapter(model) for route, model in declared().items()}
    assert {route for route, _, _ in samples} == set(models)
    for route, _, answer in samples:
        models[route].validate_json(json.dumps(answer))


def test_every_released_key_is_still_answered(samples):
    found = keys_by_case(samples)
    assert {case: lost for case, keys in RELEASED.items() if (lost := set(keys.split()) - found[case])} == {}


def test_the_description_gives_each_answers_schema_under_its_own_type(api):
    description = ok(api.get("openapi.json"))
    described = set()
    for path, methods in description["paths"].items():
        for method, operation in methods.items():
            route = f"{method.upper()} {path.removeprefix(web_app.API)}"
            if route not in NOT_JSON:
                described.add(route)
                ((kind, content),) = operation["responses"]["200"]["content"].items()
                assert kind == (
                    NDJSON
                    if route
                    in (
                        "POST /analysis",
                        "POST /review",
                        "POST /leaves",
                        "POST /my-games/reviews",
                        "POST /reviews/{game}",
                    )
                    else "application/json"
                )
                for shape in content["schema"].get("anyOf", [content["schema"]]):
                    schema = description["components"]["schemas"][shape["$ref"].rpartition("/")[2]]
                    assert schema["required"] == list(schema["properties"])
    assert described == set(declared())


def test_no_two_models_have_one_name_since_the_pages_types_go_by_it(api):
    assert [name for name in ok(api.get("openapi.json"))["components"]["schemas"] if "__" in name] == []

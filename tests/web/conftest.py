import pytest

from tests.web.serving import client_for, serving
from tilewright.web.app import create_app


@pytest.fixture(scope="session")
def app(tmp_path_factory):
    return create_app(database=tmp_path_factory.mktemp("web") / "games.sqlite")


@pytest.fixture(scope="session")
def link(app):
    with serving(app) as link:
        yield link


@pytest.fixture
def api(link):
    with client_for(link) as client:
        yield client

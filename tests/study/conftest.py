import pytest

from tilewright.storage.database import Database
from tilewright.study.games import MyGames


@pytest.fixture
def database(tmp_path):
    return Database(tmp_path / "games.sqlite")


@pytest.fixture
def mine(database):
    return MyGames(database)

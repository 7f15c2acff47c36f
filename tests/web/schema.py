"""Prints the API's OpenAPI description, from which `npm run types` makes the types that the pages use."""

import json
from pathlib import Path
from tempfile import TemporaryDirectory

from tilewright.web.app import create_app

if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        print(json.dumps(create_app(database=Path(folder) / "games.sqlite").openapi()))

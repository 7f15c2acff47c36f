"""What has been released stays: no public name, argument, flag or route may go missing."""

import ast
import re
from importlib import import_module
from pathlib import Path

import pytest

import tilewright
from tests.public_api import MODULES, offered, released

DOCS = Path(__file__).parent.parent / "docs"


def test_nothing_released_is_missing():
    now = offered()
    # An argument that was required may have been given a default since.
    assert sorted(line for line in released() if not {line, line.replace(")", "=)")} & now) == []


def test_everything_public_is_on_the_released_list():
    assert sorted(offered() - released()) == [], "if these are meant to last, run python -m tests.public_api"


def test_the_stub_names_what_the_package_loads():
    stub = ast.parse(Path(tilewright.__file__).with_suffix(".pyi").read_text())
    imported = {alias.name: line.module for line in stub.body[:-1] for alias in line.names}
    assert imported == {name: getattr(tilewright, name).__module__ for name in tilewright.__all__}
    assert sorted(ast.literal_eval(stub.body[-1].value)) == tilewright.__all__


@pytest.mark.parametrize("module", MODULES)
def test_the_reference_has_every_public_name(module):
    named = set(re.findall(r"`(\w+)", (DOCS / "library.md").read_text()))
    assert set(import_module(module).__all__) - named == set()

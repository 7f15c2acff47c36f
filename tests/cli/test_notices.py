"""Both front ends have words for every kind of notice that the library makes."""

import ast
import re
from functools import cache
from pathlib import Path

import pytest

import tilewright
from tilewright.cli import notices as command
from tilewright.notices import Notice, worded
from tilewright.web import notices as app


def calls(node, name):
    return [each for each in ast.walk(node) if isinstance(each, ast.Call) and ast.unparse(each.func) == name]


def kinds_in(tree):
    """Each kind with its fields. The kind may be the first argument of a function that passes it on."""
    makers = [("Notice", [])]
    for function in ast.walk(tree):
        if isinstance(function, ast.FunctionDef) and function.args.args:
            for call in calls(function, "Notice"):
                if ast.unparse(call.args[0]) == function.args.args[0].arg:
                    makers.append((function.name, call.keywords))
    for name, keywords in makers:
        for call in calls(tree, name):
            for kind in ast.walk(call.args[0]):
                if isinstance(kind, ast.Constant) and isinstance(kind.value, str):
                    yield kind.value, [keyword.arg for keyword in keywords or call.keywords if keyword.arg]


@cache
def made():
    sources = (path.read_text("utf-8") for path in Path(tilewright.__file__).parent.rglob("*.py"))
    return [found for source in sources if "Notice(" in source for found in kinds_in(ast.parse(source))]


@pytest.mark.parametrize("front_end", [command, app])
def test_every_kind_is_worded_from_its_own_fields(front_end):
    assert {kind for kind, _ in made()} == set(front_end.WORDING), f"bring {front_end.__name__} up to date"
    for kind, fields in made():
        words = worded(Notice(kind, "something", **dict.fromkeys(fields, "something")), front_end.WORDING)
        assert "something" in words
        assert front_end is command or "--" not in re.sub("`tilewright .*?`", "", words)


def test_the_advice_to_train_can_be_pasted():
    notice = Notice("leaves_nearest", "nearest", lexicon="my list", rules=None)
    assert worded(notice, command.WORDING).endswith("tilewright train --lexicon 'my list' --rules FILE")

"""Run the examples in the README and the docs, each page in an empty folder of its own.

`pycon` blocks are doctests. In `console` blocks each `$` line must succeed and print what follows it,
where `...` stands for anything.
"""

import doctest
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def run_commands(block):
    """A line that ends in a backslash goes on. A command whose output starts with `error:` must fail."""
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    for command, expected in re.findall(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", block, re.MULTILINE):
        done = subprocess.run(
            command, shell=True, env=os.environ | {"PATH": path}, input="", capture_output=True, text=True
        )
        assert done.returncode == (2 if expected.startswith("error:") else 0), (command, done.stderr)
        shown = [done.stdout, done.stderr + done.stdout, done.stdout + done.stderr]
        matches = (doctest.OutputChecker().check_output(expected, text, FLAGS) for text in shown)
        assert not expected.strip() or any(matches), f"$ {command}\n{done.stderr}{done.stdout}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TILEWRIGHT_HOME", str(tmp_path / ".home"))
    names = {"__name__": "__main__"}
    for kind, block in re.findall(r"^```(pycon|console)\n(.*?)^```", page.read_text(), re.M | re.S):
        if kind == "console":
            run_commands(block)
        else:
            test = doctest.DocTestParser().get_doctest(block, names, page.name, str(page), 0)
            assert not doctest.DocTestRunner(optionflags=FLAGS).run(test, clear_globs=False).failed
            names = test.globs


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    text = re.sub(r"```.*?```|`[^`]*`", "", page.read_text(), flags=re.S)
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", text)
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text()
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []

"""Python 3.11 counts references to None, True and False, and aborts if compiled code drops too many."""

import ast
import gc
import sys
from pathlib import Path

import pytest

import tilewright as tw
from tests.evaluation.positions import MID_GAME
from tilewright import kernel

COMPREHENSIONS = ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp


def comprehensions_run_on_import(node):
    if isinstance(node, COMPREHENSIONS):
        yield node.lineno
    for child in ast.iter_child_nodes(node):
        if not (isinstance(node, ast.FunctionDef) and child in node.body):
            yield from comprehensions_run_on_import(child)


def test_no_compiled_module_has_a_comprehension_outside_a_function():
    """Each time that one runs, Cython 3.3 gives up a reference to None that it never took."""
    sample = "A = [a for a in b]\ndef f(c={d for d in e}):\n    return [g for g in c]"
    assert list(comprehensions_run_on_import(ast.parse(sample))) == [1, 2]
    sources = list(Path(kernel.__file__).parent.rglob("[!_]*.py"))
    assert sources
    for source in sources:
        assert not list(comprehensions_run_on_import(ast.parse(source.read_text("utf-8")))), source


def references():
    gc.collect()
    sys._clear_type_cache()  # Its empty entries hold None.
    return [sys.getrefcount(each) for each in (None, True, False, NotImplemented, Ellipsis)]


@pytest.mark.skipif(sys.version_info >= (3, 12), reason="these objects are immortal")
def test_searches_drop_no_references_that_they_do_not_own():
    position = tw.Position.from_cgp(MID_GAME, lexicon="english-d0")
    game = tw.Game(lexicon="english-d0", seed=1)
    while game.position.bag_size:
        game.play(tw.best_move(game.position))

    def work():
        position.moves().texts()
        tw.rank_moves(position)[0].as_dict()
        tw.simulate(position, rollouts=2, threads=1)
        tw.selfplay(games=1, lexicon="english-d0", threads=1)
        tw.solve_endgame(game.position, memory_mb=16, seconds=0.005, threads=1)
        tw.scavenge.solve("CLOSEFLOOR", "best")

    rounds = 20
    work()
    before = references()
    for _ in range(rounds):
        work()
    assert min(after - count for count, after in zip(before, references(), strict=True)) > -rounds // 2

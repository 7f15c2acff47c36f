"""Tilewright: what is the best play with these letters?

Names load on first use, so that a command imports only what it needs. `__init__.pyi` lists them
for type checkers and editors.
"""

import os
import threading
from importlib import import_module

_HOMES = {
    "errors": "TilewrightError FormatError IllegalMoveError PositionError LimitError PictureError",
    "rules.tiles": "TileSet",
    "rules.layout": "Layout",
    "rules.ruleset": "Rules",
    "words.trie": "Trie pick",
    "words.lexicon": "Lexicon",
    "words.finder": "WordFinder",
    "game.move": "Move",
    "game.move_list": "MoveList",
    "game.move_filter": "MoveFilter",
    "game.position": "Position",
    "game.draft": "Draft",
    "game.game": "Game",
    "game.steps": "Event",
    "evaluation.leaves": "Leaves",
    "evaluation.equity": "RankedMove rank_moves best_move",
    "arrays.evaluators": "Evaluator",
    "evaluation.network": "Network",
    "evaluation.prospects": "AssessedMove assess_moves",
    "search.simulation": "Simulation simulate",
    "search.endgame": "Endgame solve_endgame",
    "search.preendgame.solver": "PreEndgame solve_preendgame",
    "search.inference": "Inference infer",
    "search.analysis": "analyse",
    "search.results": "Analysis",
    "search.replies": "Replies replies",
    "search.advice": "Advice advise",
    "players.specs": "Player player",
    "records.record": "Record",
    "records.sheets.question": "AmbiguousSheetError",
    "arena.matches": "Match SelfPlay match selfplay",
    "arena.tournaments": "Tournament tournament",
    "training.leaves": "Training train",
    "training.network": "NetworkTraining train_network",
    "reviews.review": "Review review",
    "reviews.explanation": "Explanation explain",
    "scan": "read_picture",
    "scan.reading": "Reading",
}
_MODULE_OF = {name: module for module, names in _HOMES.items() for name in names.split()}

__all__ = sorted(_MODULE_OF)

# A fork waits for another thread's first use of a name: the child could never finish that import.
_loading = threading.RLock()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_loading.acquire, after_in_parent=_loading.release, after_in_child=_loading.release
    )


def __getattr__(name: str) -> object:
    if name in ("arrays", "env", "row", "scavenge", "study", "testing"):
        return import_module(f"tilewright.{name}")
    if name not in _MODULE_OF:
        raise AttributeError(f"module 'tilewright' has no attribute {name!r}")
    with _loading:
        return getattr(import_module(f"tilewright.{_MODULE_OF[name]}"), name)


def __dir__() -> list[str]:
    return __all__

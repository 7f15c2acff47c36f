"""Learning from games: a player's own games and their reviews, puzzles, and anagram cards.

Names load on first use, so that a list of cards does not import the engine.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tilewright.study.card import Card
    from tilewright.study.cards import Cards
    from tilewright.study.fresh import fresh_puzzle
    from tilewright.study.games import MyGames
    from tilewright.study.mistakes import Mistakes
    from tilewright.study.puzzle import Puzzle

__all__ = ["Card", "Cards", "Mistakes", "MyGames", "Puzzle", "fresh_puzzle"]

_HOMES = dict(zip(__all__, ("card", "cards", "mistakes", "games", "puzzle", "fresh"), strict=True))


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'tilewright.study' has no attribute {name!r}")
    return getattr(import_module(f"tilewright.study.{_HOMES[name]}"), name)

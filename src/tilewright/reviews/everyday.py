"""Which words most people know, and the best move that needs no others."""

from functools import cache

from tilewright.evaluation.equity import LeavesLike, RankedMove, Ranking
from tilewright.evaluation.prospects import Judge, worth
from tilewright.game import referee
from tilewright.game.move import Move, codes_of
from tilewright.game.state import State
from tilewright.records.header import is_english
from tilewright.rules.tiles import spell
from tilewright.words.lexicon import Lexicon

LIST = "english-d0"
_SHORTLIST = 5
_MOST_TRIED = 3000


@cache
def _words() -> Lexicon:
    return Lexicon.load(LIST)


def rare_words(move: Move) -> tuple[str, ...] | None:
    """The words of a move that are not in everyday use; None in a language for which that is not known."""
    rules = codes_of(move).rules
    if not is_english(rules):
        return None
    words = (spell(rules.tiles, codes) for _, codes in referee.words_of(move))
    return tuple(dict.fromkeys(word for word in words if word not in _words()))


def is_everyday(move: Move) -> bool:
    """Whether it is a play or an exchange that is known to need no rare word."""
    return rare_words(move) == () and move.kind != "pass"


def best_everyday(state: State, leaves: LeavesLike) -> RankedMove | None:
    """Of the few such moves with the most equity, the one that the network likes best."""
    if not is_english(state.rules):
        return None
    found: list[RankedMove] = []
    for rank, entry in enumerate(Ranking(state, leaves)):
        if len(found) == _SHORTLIST or rank == _MOST_TRIED:
            break
        if not rare_words(entry.move):
            found.append(entry)
    if len(found) < 2 or state.players != 2:
        return found[0] if found else None
    assessed = Judge(state, None, leaves).assess(found)
    return max(zip(found, assessed, strict=True), key=lambda pair: worth(pair[1].win, pair[1].spread))[0]

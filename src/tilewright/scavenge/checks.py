"""The checks that `scavenge --test` runs, so that an installation can be tried without the source."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from tilewright import scavenge
from tilewright.errors import TilewrightError
from tilewright.scavenge.hand import Hand
from tilewright.scavenge.simple import plain_best
from tilewright.words.lexicon import Lexicon

_HAND = "CLOSEFLOOR"
_TINY, _COMMON = "english-d4", "english-d2"


class Check(NamedTuple):
    name: str
    compute: Callable[[], object]
    expected: object

    def failure(self) -> str | None:
        """What went wrong, if anything."""
        try:
            got = self.compute()
        except Exception as error:
            return f"raised {type(error).__name__}: {error}"
        return None if got == self.expected else f"expected {self.expected!r}, got {got!r}"


def mechanics() -> Iterator[Check]:
    valid_word = partial(scavenge.is_valid_word, lexicon=_TINY)
    valid_play = partial(scavenge.is_valid_play, lexicon=_TINY)
    yield Check("a word scores its letters", lambda: scavenge.score_word("QUIZ"), 22)
    yield Check("a blank scores nothing", lambda: scavenge.score_word("QUIz"), 12)
    yield Check("other tiles have other values", lambda: scavenge.score_word("KIWI", rules="french"), 22)
    yield Check("a play scores its words", lambda: scavenge.score_play(["CLOSE", "FLOOR"]), 15)
    yield Check("a word takes one tile for each use", lambda: scavenge.take_word(_HAND, "COOL"), "EFLORS")
    yield Check("a blank is taken last", lambda: scavenge.take_word("SE??", "SEE"), "?")
    yield Check("a hand makes a word", lambda: scavenge.can_make(_HAND, "FLOOR"), True)
    yield Check("a tile cannot be used twice", lambda: scavenge.can_make(_HAND, "SEE"), False)
    yield Check("a listed word is valid", lambda: valid_word(_HAND, "ROLE"), True)
    yield Check("an unlisted word is not", lambda: valid_word(_HAND, "CELL"), False)
    yield Check("a play may repeat a word", lambda: valid_play("SOSO", ["SO", "SO"]), True)
    yield Check("a play may not overdraw", lambda: valid_play(_HAND, ["FORCE", "FLOOR"]), False)
    yield Check(
        "the valid words", lambda: scavenge.valid_words("FORS", lexicon=_TINY), ["FOR", "OF", "OR", "SO"]
    )
    yield Check("the powerset", lambda: list(scavenge.powerset("AB")), [(), ("A",), ("B",), ("A", "B")])
    yield Check("a deal has the size asked for", lambda: len(scavenge.deal(250, seed=1)), 250)
    yield Check(
        "digits are refused", lambda: _is_refused(lambda: scavenge.valid_words("R2D2", lexicon=_TINY)), True
    )


def solvers() -> Iterator[Check]:
    yield Check(
        "greedy takes FORCE", lambda: scavenge.solve(_HAND, "greedy", lexicon=_COMMON).words, ("FORCE", "SO")
    )
    for solver, lexicon in (("nBrute", _TINY), ("sBrute", _COMMON), ("best", _COMMON)):
        yield Check(f"{solver} gets 15 from {_HAND}", partial(_score, _HAND, solver, lexicon), 15)
    for solver, score in (("nBrute", 2), ("sBrute", 2), ("best", 4)):
        yield Check(f"{solver} gets {score} from SOSO", partial(_score, "SOSO", solver, _TINY), score)
    yield Check(
        "nBrute refuses a long list", lambda: _is_refused(lambda: _score(_HAND, "nBrute", _COMMON)), True
    )
    yield Check("best proves a hand of 10,000", lambda: _score("SO" * 4999 + "S?", "best", _TINY), 9999)
    yield Check("best agrees with the plain search on 20 deals", _disagreements, [])


def _score(hand: str, solver: str, lexicon: str) -> int | str:
    """The solver's score, if its play stands up."""
    solution = scavenge.solve(hand, solver, lexicon=lexicon)
    if not scavenge.is_valid_play(hand, solution.words, lexicon=lexicon):
        return f"the invalid play {' '.join(solution.words)}"
    if solver == "best" and not solution.optimal:
        return "no proof"
    return scavenge.score_play(solution.words)


def _disagreements() -> list[str]:
    lexicon = Lexicon.load(_COMMON)
    wrong = []
    for seed in range(20):
        text = scavenge.deal(9, seed=seed)
        hand = Hand.read(text, lexicon.tiles)
        plain = hand.spend_all(plain_best(hand, lexicon))
        if not plain or plain.score != _score(text, "best", _COMMON):
            wrong.append(text)
    return wrong


def _is_refused(action: Callable[[], object]) -> bool:
    try:
        action()
    except TilewrightError:
        return True
    return False

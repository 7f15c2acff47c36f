"""Fresh puzzles, found in seeded games of the engine against itself."""

import random
import secrets
import threading
from collections.abc import Callable, Iterator
from typing import Literal

from tilewright.errors import FormatError, LimitError, whole_number
from tilewright.evaluation.equity import best_move, rank_moves
from tilewright.game.game import Game
from tilewright.game.move import Move
from tilewright.game.position import Position
from tilewright.reviews import racks
from tilewright.reviews.explanation import explain
from tilewright.reviews.grading import SERIOUS
from tilewright.reviews.verdict import judge_move
from tilewright.study.puzzle import Puzzle, solve
from tilewright.words.lexicon import Words
from tilewright.words.pairing import RulesLike, paired

FreshKind = Literal["bingo", "best", "endgame"]

_MOST_GAMES = 200
_CLEAR_LEAD = 10
"""The equity by which a best move beats every play of another word."""
_RIVALS = 30
_CLOSE_GAME = 70
_NODES = 5000
"""An endgame that takes more work to prove is no fair puzzle."""
_FEWEST_TILES = 3


def fresh_puzzle(
    kind: FreshKind = "bingo",
    *,
    seed: int | None = None,
    rules: RulesLike = None,
    lexicon: Words = "english",
    stop: threading.Event | None = None,
) -> Puzzle:
    """A puzzle from self-play: the only "bingo", the "best" move, or a win in an "endgame".

    The same `seed` gives the same one. Raises `LimitError` if 200 games hold none, or once `stop` is set.
    """
    if kind not in _FINDERS:
        raise FormatError(f"a fresh puzzle is one of {', '.join(_FINDERS)}, not {kind!r:.40}")
    seed = secrets.randbits(31) if seed is None else whole_number("the seed", seed)
    chance, (rules, words) = random.Random(f"{kind} {seed}"), paired(rules, lexicon)
    for _ in range(_MOST_GAMES):
        positions = list(_positions(Game(rules, words, seed=chance.getrandbits(53))))
        chance.shuffle(positions)
        for position in positions:
            if stop and stop.is_set():
                raise LimitError("the search for a puzzle was stopped")
            if puzzle := _FINDERS[kind](position, seed):
                return puzzle
    raise LimitError(
        f"{_MOST_GAMES} games of {rules.name} with {words.name} held no such puzzle: try another kind"
    )


def _positions(game: Game) -> Iterator[Position]:
    """Those after the first move."""
    while game.play(best_move(game.position)) and not game.is_over:
        yield game.position


def _only_bingo(position: Position, seed: int) -> Puzzle | None:
    if not best_move(position).is_bingo or len(bingos := racks.bingos(position)) != 1:
        return None
    word = racks.main_word(bingos[0])
    meaning = position.lexicon.definition(word)
    sentences = [f"{word} is the only bingo, and scores most as {bingos[0]}, for {bingos[0].score}."]
    return Puzzle("bingo", position, bingos, (*sentences, *([f"{word}: {meaning}"] if meaning else [])), seed)


def _best_play(position: Position, seed: int) -> Puzzle | None:
    """No bingo, as those have a kind of their own. Equity names it, and a review's search must agree."""
    if position.bag_size < position.rules.rack_size:
        return None
    first, *others = rank_moves(position, top=_RIVALS)
    if first.move.kind != "play" or first.move.is_bingo:
        return None
    rival = next((each for each in others if _word_of(each.move) != _word_of(first.move)), None)
    if rival is None or first.equity - rival.equity < _CLEAR_LEAD:
        return None
    verdict = judge_move(position, rival.move, rivals=[first.move], seed=seed)
    if verdict.best.move != first.move or verdict.grade not in SERIOUS:
        return None
    if len(set(map(_word_of, verdict.near_best))) > 1:
        return None
    explanation = explain(position, first.move, rival.move, seed=seed)
    return Puzzle("best", position, verdict.near_best, explanation.sentences, seed)


def _winning_endgame(position: Position, seed: int) -> Puzzle | None:
    """One that is proven won, but not by the highest score, nor by the move with most equity."""
    lead = position.scores[0] - position.scores[1]
    if (
        position.bag_size
        or abs(lead) > _CLOSE_GAME
        or min(len(position.rack), len(position.unseen)) < _FEWEST_TILES
    ):
        return None
    tempting = [position.moves()[0], best_move(position)]
    solved = solve(position, tempting, _NODES)
    others = [each for each in solved.moves if each.move in tempting]
    if not (
        solved.proven
        and solved.final_spread > 0
        and all(each.proven and lead + each.value <= 0 for each in others)
    ):
        return None
    greedy = next(each for each in others if each.move == tempting[0])
    outcome = f"loses by {-(lead + greedy.value)}" if lead + greedy.value else "only ties"
    sentences = (
        f"{solved.line[0]} wins by {solved.final_spread}: {_line(solved.line)}.",
        f"The highest score {outcome}: {_line(greedy.line)}.",
    )
    return Puzzle("endgame", position, solved.line[:1], sentences, seed)


def _word_of(move: Move) -> str:
    return racks.main_word(move) if move.kind == "play" else move.kind


def _line(moves: tuple[Move, ...]) -> str:
    return ", ".join(f"{move} {move.score}" if move.kind == "play" else str(move) for move in moves)


_FINDERS: dict[str, Callable[[Position, int], Puzzle | None]] = {
    "bingo": _only_bingo,
    "best": _best_play,
    "endgame": _winning_endgame,
}

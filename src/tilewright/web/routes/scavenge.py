"""Scavenge: dealing a hand, scoring words made from it, and solving it."""

import re

from fastapi import APIRouter, Request
from pydantic import Field

from tilewright.errors import FormatError, IllegalMoveError
from tilewright.kernel.constants import BLANK_BIT
from tilewright.rules.tiles import TileSet, face_value
from tilewright.scavenge.hand import MAX_HAND, Hand, Turn, unmarked
from tilewright.scavenge.mechanics import DEFAULT_HAND_SIZE, DEFAULT_LEXICON, deal_from, read_word, shortage
from tilewright.scavenge.solving import read_hand, solve
from tilewright.web.answers import Json, View, in_words
from tilewright.web.models.words import ScavengePlay, SolvedScavengePlay
from tilewright.web.questions import (
    LEXICON_HELP,
    OWN_RULES_HELP,
    Name,
    Question,
    RulesText,
    Seconds,
    game_named,
)
from tilewright.web.views import rules_view, tile_list
from tilewright.web.work import Job, lookups, searches
from tilewright.words.finder import WordFinder
from tilewright.words.lexicon import Lexicon, graph_of

router = APIRouter()

_BLANK = re.compile(r"[?*_]")


class ScavengeQuestion(Question):
    hand: str | None = Field(None, max_length=6 * MAX_HAND, description="The default is to deal one.")
    size: int = Field(DEFAULT_HAND_SIZE, ge=1, le=MAX_HAND, description="The size of a hand that is dealt.")
    words: list[Name] = Field([], max_length=MAX_HAND, description="Your play so far; `?` is a blank.")
    solve: bool = Field(False, description="Whether to find the greedy and the best play too.")
    go_on: bool = Field(False, description="Whether to go on past a word that cannot be made.")
    seconds: Seconds = 10
    rules: RulesText | None = Field(None, description=OWN_RULES_HELP)
    lexicon: Name = Field(DEFAULT_LEXICON, description=LEXICON_HELP)

    def answer(self, job: Job) -> View:
        rules, lexicon, _ = game_named(self.rules, self.lexicon)
        tiles = lexicon.tiles
        hand = read_hand(deal_from(tiles, self.size, None) if self.hand is None else self.hand, lexicon)
        view = {"hand": str(hand), "rules": rules_view(rules)}
        view |= _play(hand, self.words, lexicon, self.go_on)
        for solver in ("greedy", "best") if self.solve else ():
            found = solve(str(hand), solver, lexicon=lexicon, seconds=self.seconds / 2, stop=job.stop)
            words = [_word_view(tiles, tiles.encode(word)) for word in found.words]
            view[solver] = {"words": words, "score": found.score, "optimal": found.optimal}
        return view


def _word_view(tiles: TileSet, codes: bytes) -> View:
    return {"word": tiles.decode(codes), "score": face_value(tiles, codes)}


def _play(hand: Hand, words: list[str], lexicon: Lexicon, goes_on: bool) -> View:
    """The words that can be made, and why the others cannot."""
    played, refused = [], []
    for place, word in enumerate(words):
        try:
            turn = _make(hand, word, lexicon)
        except (FormatError, IllegalMoveError) as error:
            if isinstance(error, FormatError) and not goes_on:
                raise
            refused.append({"place": place, "problem": in_words(error)})
            if not goes_on:
                break
        else:
            played.append(_word_view(hand.tiles, turn.played))
            hand = turn.rest
    return {
        "words": played,
        "score": sum(word["score"] for word in played),
        "unused": tile_list(hand.tiles, hand.codes),
        "problem": refused[0]["problem"] if refused else None,
        "refused": refused,
    }


def _make(hand: Hand, word: str, lexicon: Lexicon) -> Turn:
    codes = _with_blanks(word, lexicon) if _BLANK.search(word) else read_word(word, hand.tiles)
    turn = hand.spend(codes)
    if not turn:
        raise IllegalMoveError(shortage(hand, codes))
    if not graph_of(lexicon).has(unmarked(codes)):
        raise IllegalMoveError(f"{word.upper()} is not in the word list {lexicon.name}")
    return turn


def _with_blanks(word: str, lexicon: Lexicon) -> bytes:
    """Each ? becomes a blank for a letter that makes a word. Whichever it is, the score is the same."""
    runs = [lexicon.tiles.encode_word(run) if run else b"" for run in _BLANK.split(word)]
    for found in WordFinder(lexicon).matching("?".join(map(lexicon.tiles.decode, runs)))[:1]:
        letters = lexicon.tiles.encode_word(found.word)
        return bytes(own or letter | BLANK_BIT for own, letter in zip(b"\0".join(runs), letters, strict=True))
    raise IllegalMoveError(f"no word in the word list {lexicon.name} fits {word.upper()}")


@router.post(
    "/scavenge",
    summary="Deal, score or solve a Scavenge hand",
    response_model=ScavengePlay | SolvedScavengePlay,
)
async def scavenge(request: Request, question: ScavengeQuestion) -> Json:
    """The answer has `greedy` and `best` only with `solve`."""
    return await (searches if question.solve else lookups)(request).answer(request, question.answer)

"""Scavenge: dealing a hand, scoring words made from it, and solving it."""

from fastapi import APIRouter, Request
from pydantic import Field

from tilewright.rules.tiles import TileSet, face_value
from tilewright.scavenge.hand import MAX_HAND, Hand, unmarked
from tilewright.scavenge.mechanics import DEFAULT_HAND_SIZE, DEFAULT_LEXICON, deal_from, read_word, shortage
from tilewright.scavenge.solving import read_hand, solve
from tilewright.web.answers import Json, View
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
from tilewright.words.lexicon import Lexicon, graph_of

router = APIRouter()


class ScavengeQuestion(Question):
    hand: str | None = Field(None, max_length=6 * MAX_HAND, description="The default is to deal one.")
    size: int = Field(DEFAULT_HAND_SIZE, ge=1, le=MAX_HAND, description="The size of a hand that is dealt.")
    words: list[Name] = Field([], max_length=MAX_HAND, description="Your play so far.")
    solve: bool = Field(False, description="Whether to find the greedy and the best play too.")
    seconds: Seconds = 10
    rules: RulesText | None = Field(None, description=OWN_RULES_HELP)
    lexicon: Name = Field(DEFAULT_LEXICON, description=LEXICON_HELP)

    def answer(self, job: Job) -> View:
        rules, lexicon, _ = game_named(self.rules, self.lexicon)
        tiles = lexicon.tiles
        hand = read_hand(deal_from(tiles, self.size, None) if self.hand is None else self.hand, lexicon)
        view = {"hand": str(hand), "rules": rules_view(rules)}
        view |= _play(hand, self.words, lexicon)
        for solver in ("greedy", "best") if self.solve else ():
            found = solve(str(hand), solver, lexicon=lexicon, seconds=self.seconds / 2, stop=job.stop)
            words = [_word_view(tiles, tiles.encode(word)) for word in found.words]
            view[solver] = {"words": words, "score": found.score, "optimal": found.optimal}
        return view


def _word_view(tiles: TileSet, codes: bytes) -> View:
    return {"word": tiles.decode(codes), "score": face_value(tiles, codes)}


def _play(hand: Hand, words: list[str], lexicon: Lexicon) -> View:
    """The words up to the first that cannot be made, and why it cannot."""
    played, problem = [], None
    for word in words:
        codes = read_word(word, hand.tiles)
        turn = hand.spend(codes)
        if not turn:
            problem = shortage(hand, codes)
            break
        if not graph_of(lexicon).has(unmarked(codes)):
            problem = f"{word.upper()} is not in the word list {lexicon.name}"
            break
        played.append(_word_view(hand.tiles, turn.played))
        hand = turn.rest
    score = sum(word["score"] for word in played)
    return {"words": played, "score": score, "unused": tile_list(hand.tiles, hand.codes), "problem": problem}


@router.post(
    "/scavenge",
    summary="Deal, score or solve a Scavenge hand",
    response_model=ScavengePlay | SolvedScavengePlay,
)
async def scavenge(request: Request, question: ScavengeQuestion) -> Json:
    """The answer has `greedy` and `best` only with `solve`."""
    return await (searches if question.solve else lookups)(request).answer(request, question.answer)

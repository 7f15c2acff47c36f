"""Games against the engine."""

import secrets
from contextlib import closing
from dataclasses import replace
from typing import Annotated, Literal

from fastapi import APIRouter, HTTPException, Query, Request, Response
from pydantic import Field

from tilewright.control import Control
from tilewright.errors import FormatError, IllegalMoveError
from tilewright.game.game import Game
from tilewright.game.position import position_of, state_of
from tilewright.kernel.constants import MAX_RACK
from tilewright.players.duel import Action, Clock, Duel
from tilewright.storage import games
from tilewright.storage.database import Database
from tilewright.web.answers import Json, View
from tilewright.web.models import games as models
from tilewright.web.questions import (
    LEXICON_HELP,
    MOVE_HELP,
    OWN_RULES_HELP,
    AboutPosition,
    MoveGiven,
    Name,
    Question,
    RulesText,
    read_move,
)
from tilewright.web.views import game_view
from tilewright.web.work import Job, database_of, lookups, search_threads, searches

router = APIRouter(prefix="/games")

Level = Literal["beginner", "casual", "club", "greedy", "static", "learned", "champion"]
Challenge = Literal[
    "void", "single", "double", "5pt", "10pt", "triple", "5pt-word", "10pt-word", "10pt-penalty"
]


class NewGame(AboutPosition):
    level: Level = Field("casual", description="The engine's strength.")
    name: Name = Field("You", description="The person's name.")
    first: Literal["random", "you", "engine"] = Field(
        "random", description="Who starts, or is on turn in `cgp`."
    )
    rules: RulesText | None = Field(None, description=OWN_RULES_HELP)
    lexicon: Name | None = Field(None, description=f"{LEXICON_HELP} The default is the CGP's, or english.")
    minutes: int | None = Field(
        None, ge=1, le=600, description="Your time for the game. The default is no clock."
    )
    challenge: Challenge | None = Field(None, description="In place of the challenge rule of `rules`.")
    seed: int | None = Field(None, ge=0, lt=2**53, description="Fixes the bag. The default is a secret one.")

    def start(self, database: Database) -> games.StoredGame:
        if not self.name.strip():
            raise FormatError("a name needs more than spaces")
        asked = self if self.cgp or self.lexicon else self.model_copy(update={"lexicon": "english"})
        start = state_of(asked.position())
        start = replace(start, rules=replace(start.rules, challenge=self.challenge or start.rules.challenge))
        seat = {"you": 0, "engine": 1, "random": secrets.randbelow(2)}[self.first]
        names = [self.level.title()]
        names.insert(seat, self.name.strip())
        game = Game.from_position(position_of(start), players=names, seed=self.seed)
        return games.add(database, game, self.level, seat, Clock(60 * self.minutes) if self.minutes else None)


class Page(Question):
    offset: int = Field(0, ge=0, lt=2**53, description="How many of the newest to leave out.")
    limit: int = Field(games.LISTED, ge=1, le=1000, description="How many to give.")
    finished: bool = Field(False, description="List and count only those that are over.")

    def of(self, database: Database) -> View:
        listed = games.summaries(database, self.offset, self.limit, self.finished)
        return {"games": listed, "count": games.count(database, self.finished)}


class Step(Question):
    action: Action = Field(description="One of the game's `actions`. `reply` has the engine take its turn.")
    revision: int = Field(description="That of the game as you last saw it.")
    move: MoveGiven | None = Field(None, description=MOVE_HELP)
    words: list[Name] = Field([], max_length=MAX_RACK + 1, description="Those to challenge, if not all.")
    seconds: float = Field(0, ge=0, le=10**6, description="Your time since `revision`, if there is a clock.")

    def take(self, duel: Duel, job: Job) -> None:
        duel.check(self.action)
        if duel.clock and duel.game.on_turn in duel.people:
            duel.clock.used += self.seconds
        if (self.action == "move") != (self.move is not None):
            raise IllegalMoveError("give `move` with the action move, and with no other")
        if self.move is not None:
            duel.play(read_move(duel.view(), self.move))
        elif self.action == "challenge":
            duel.challenge(self.words)
        elif self.action == "undo":
            duel.undo()
        elif self.action == "resign":
            duel.resign()
        else:
            with closing(duel):
                duel.reply(Control(stop=job.stop, threads=search_threads()))
            if job.stop.is_set():
                raise HTTPException(503, "the engine was interrupted")


@router.get("", summary="List the saved games", response_model=models.Games)
async def list_games(request: Request, page: Annotated[Page, Query()]) -> Json:
    """The newest first."""
    return await lookups(request).answer(request, lambda _: page.of(database_of(request)))


@router.post("", summary="Start a game", response_model=models.Game)
async def start_game(request: Request, question: NewGame) -> Json:
    """Answers with the game, as reading it does."""
    return await lookups(request).answer(request, lambda _: game_view(question.start(database_of(request))))


@router.get("/{game}", summary="Read a game", response_model=models.Game)
async def read_game(request: Request, game: str) -> Json:
    """The answer never holds the engine's rack or the order of the bag."""
    return await lookups(request).answer(request, lambda _: game_view(games.load(database_of(request), game)))


@router.post(
    "/{game}/actions",
    summary="Move, challenge, take back, resign, or let the engine reply",
    response_model=models.Game,
)
async def act(request: Request, game: str, step: Step) -> Json:
    """Answers with the game once it is saved. If `revision` is not the current one, the status is 409 and
    nothing changes."""

    def work(job: Job) -> View:
        stored = games.load(database_of(request), game, step.revision)
        step.take(stored.duel, job)
        games.save(database_of(request), stored)
        return game_view(stored)

    return await (searches if step.action == "reply" else lookups)(request).answer(request, work)


@router.get(
    "/{game}/gcg",
    summary="Download a finished game",
    response_class=Response,
    responses={200: {"content": {"text/plain": {"schema": {"type": "string"}}}}},
)
def download_game(request: Request, game: str) -> Response:
    """The record as GCG. It shows every rack, so the status is 409 until the game is over."""
    stored = games.load(database_of(request), game)
    if not stored.duel.is_over:
        raise HTTPException(409, "the record shows the engine's racks, so finish or resign the game first")
    headers = {"Content-Disposition": f'attachment; filename="{stored.id}.gcg"'}
    return Response(stored.record().to_gcg(), media_type="text/plain", headers=headers)


@router.delete("/{game}", summary="Delete a game", status_code=204)
def delete_game(request: Request, game: str) -> None:
    """There is no way back."""
    games.delete(database_of(request), game)

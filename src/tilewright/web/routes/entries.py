"""Entering a game turn by turn, and amending one."""

from dataclasses import asdict, replace
from typing import Annotated, Literal

from fastapi import APIRouter, Request
from pydantic import Field

from tilewright.errors import FormatError
from tilewright.game.position import state_of
from tilewright.kernel.constants import MAX_PLAYERS
from tilewright.records.entered import Closing, ClosingKind, EnteredGame, EnteredTurn
from tilewright.records.record import replay_of
from tilewright.study.games import MyGames
from tilewright.web.answers import Json, View
from tilewright.web.models import entries as models
from tilewright.web.questions import LEXICON_HELP, OWN_RULES_HELP, Name, Question, RulesText, game_named
from tilewright.web.record_views import record_view
from tilewright.web.routes.records import MOST_TURNS
from tilewright.web.views import snapshot_view, source_of
from tilewright.web.work import Job, database_of, lookups

router = APIRouter()

Points = Annotated[int, Field(ge=-99_999, le=99_999)]
Seat = Annotated[int, Field(ge=0, lt=MAX_PLAYERS)]


class TurnGiven(Question):
    move: str = Field(
        max_length=200, description="`8D WINDY`, `exchange QUV`, `exchange 3`, `pass` or `lost turn`."
    )
    rack: Name = Field("", description="As much of it as is known.")
    score: Points | None = Field(None, description="As recorded, if that is not the board's.")
    challenge: Literal["off", "valid"] | None = None
    points: Points | None = Field(
        None,
        description="A valid play's bonus, or below 0 the challenger's penalty. The default is the rule's.",
    )
    note: str = Field("", max_length=20_000)
    seat: Seat | None = Field(None, description="Only for a move out of turn.")


class ClosingGiven(Question):
    seat: Seat
    kind: ClosingKind
    tiles: Name = Field("", pattern=r"^[^\s()]*$")
    score: Points


class EntryQuestion(Question):
    game: int | None = Field(
        None, description="The game of yours that this amends. It keeps its rules and list."
    )
    rules: RulesText | None = Field(None, description=OWN_RULES_HELP)
    lexicon: Name | None = Field(None, description=LEXICON_HELP)
    knows_list: bool = Field(True, description="Whether a word that the list lacks is a phony.")
    challenge: Name | None = Field(None, description="The challenge rule. The default is that of `rules`.")
    players: list[Name] = Field(min_length=2, max_length=MAX_PLAYERS, description="In the order of play.")
    title: str = Field("", max_length=2000)
    turns: list[TurnGiven] = Field([], max_length=MOST_TURNS)
    closing: list[ClosingGiven] = Field(
        [], max_length=20, description="Time penalties, and leftovers that were not counted by the rules."
    )

    def entered(self, request: Request) -> EnteredGame:
        if self.game is None:
            rules, lexicon, _ = game_named(self.rules, self.lexicon)
            rules = replace(rules, challenge=self.challenge or rules.challenge)
            game = EnteredGame(rules, lexicon, self.knows_list, ())
        else:
            game = EnteredGame.from_record(MyGames(database_of(request)).record(self.game))
        turns = tuple(EnteredTurn(**turn.model_dump()) for turn in self.turns)
        closing = tuple(Closing(**each.model_dump()) for each in self.closing)
        return replace(
            game, players=tuple(self.players), title=self.title, turns=turns, closing=closing
        ).tidied()


def _entry_view(game: EnteredGame, number: int | None, rules: str | None = None) -> View:
    record, misfit, warnings = game.played()
    states = [state_of(record.position(turn + 1)) for turn in range(len(record.turns) + 1)]
    entered = {
        "game": number,
        "rules": rules or source_of(game.rules, game.lexicon),
        "lexicon": game.lexicon.name,
        "knows_list": game.knows_list,
        "challenge": game.rules.challenge,
        "players": game.players,
        "title": game.title,
        "turns": [*map(asdict, game.turns)],
        "closing": [each._asdict() for each in game.closing],
    }
    return {
        "entered": entered,
        "record": record_view(record),
        "misfit": misfit,
        "warnings": warnings,
        "boards": [snapshot_view(replace(state, racks=(b"",) * state.players)) for state in states],
        "on_turn": replay_of(record).final_seat,
    }


@router.post("/entry", summary="Play out a game that is being entered", response_model=models.Entry)
async def try_entry(request: Request, question: EntryQuestion) -> Json:
    """Nothing is stored. Phonies and wrong scores stand; the turns from the first that cannot be played are
    given back untouched."""
    return await lookups(request).answer(
        request, lambda _: _entry_view(question.entered(request), question.game, question.rules)
    )


@router.get("/entries/{game}", summary="Get one of your games, to amend it", response_model=models.Entry)
async def get_entry(request: Request, game: int) -> Json:
    def work(_: Job) -> View:
        return _entry_view(EnteredGame.from_record(MyGames(database_of(request)).record(game)), game)

    return await lookups(request).answer(request, work)


@router.post("/entries", summary="Keep an entered game, or an amended one", response_model=models.SavedEntry)
async def save_entry(request: Request, question: EntryQuestion) -> Json:
    """Every turn must fit. An amended game keeps the verdicts on its unchanged turns."""

    def work(_: Job) -> View:
        games, (record, misfit, _warnings) = MyGames(database_of(request)), question.entered(request).played()
        if misfit:
            raise FormatError(f"turn {len(record.turns) + 1} does not fit: {misfit}")
        if not record.turns:
            raise FormatError("the game has no turn yet")
        if question.game is None:
            added = games.add(record, source="entered")
            known = ["this game was among yours already, and is kept once"] * (added.outcome != "added")
            return {"game": added.game.id, "warnings": added.warnings or known}
        return {"game": games.amend(question.game, record).id, "warnings": []}

    return await lookups(request).answer(request, work)

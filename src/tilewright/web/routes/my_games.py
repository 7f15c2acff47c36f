"""A player's own games: keeping, listing and exporting them, and their trends."""

from collections.abc import Callable, Sequence
from itertools import islice
from typing import Annotated, Literal

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import StreamingResponse
from pydantic import Field

from tilewright.errors import TilewrightError
from tilewright.reviews.review import Review
from tilewright.storage.errors import UnavailableError
from tilewright.storage.identity import player_key
from tilewright.storage.records import KeptGame
from tilewright.study import exports
from tilewright.study.games import MyGames
from tilewright.study.trends import CAUSES, STAGES, commonest
from tilewright.web.answers import Json, View, in_words
from tilewright.web.models import my_games as models
from tilewright.web.models.base import DOWNLOAD, streamed
from tilewright.web.questions import RAW_BODY, Name, Question
from tilewright.web.routes.records import AboutRecord
from tilewright.web.work import Job, database_of, lookups, search_threads, searches

router = APIRouter(prefix="/my-games")

_MOST_PEOPLE = 200
_MOST_WARNINGS = 10
_DATE_HELP = "Such as 2026-03-14."


class AboutPlayer(Question):
    player: Name | None = Field(None, description="Only this player's games.")


class GamePage(AboutPlayer):
    top: int = Field(50, ge=0, le=1000, description="How many games to give.")
    offset: int = Field(0, ge=0, description="How many to skip first.")


class NewRecord(AboutRecord):
    source: Literal["imported", "entered"] = "imported"
    date: Name | None = Field(
        None, description=f"{_DATE_HELP} The default is one in its title or name, or today."
    )
    filename: str = Field("", max_length=300)


class GameChange(Question):
    date: Name = Field(description=_DATE_HELP)


class NewNames(Question):
    me: list[Name] = Field(max_length=50, description="All the names that the user plays under.")


class TrendsQuestion(Question):
    player: Name | None = Field(None, description="The default is the user.")
    since: Name | None = Field(None, description=f"The first date. {_DATE_HELP}")
    words: int = Field(100, ge=0, description="How many of the words missed to give.")


class Reviews(AboutPlayer):
    deep: bool = False


class GameExport(AboutPlayer):
    format: Literal["gcg", "games", "turns"] = Field(
        "gcg", description="A zip of GCG files; or CSV with a row for each player of each game, or each turn."
    )


async def _answer(request: Request, work: Callable[[MyGames], View]) -> Json:
    return await lookups(request).answer(request, lambda _: work(MyGames(database_of(request))))


def _seat_of(game: KeptGame, keys: Sequence[str]) -> int | None:
    return next((seat for seat, name in enumerate(game.players) if player_key(name) in keys), None)


@router.get("", summary="List your games", response_model=models.KeptGames)
async def list_games(request: Request, question: Annotated[GamePage, Query()]) -> Json:
    """Those imported, entered, and finished against the engine. The newest come first."""

    def work(mine: MyGames) -> View:
        me, player = mine.me, question.player
        keys = [player_key(name) for name in me]
        seated = keys if player is None else [player_key(player)]
        people = [
            {"name": name, "games": games, "is_me": player_key(name) in keys}
            for name, games in mine.players().items()
        ]
        listed = mine.games(player, limit=question.top, offset=question.offset)
        return {
            "me": me,
            "count": mine.count(player),
            "games": [game.as_dict() | {"seat": _seat_of(game, seated)} for game in listed],
            "people": [each for place, each in enumerate(people) if place < _MOST_PEOPLE or each["is_me"]],
            "to_review": len(mine.to_review(player)),
        }

    return await _answer(request, work)


@router.post("", summary="Add a game", openapi_extra=RAW_BODY, response_model=models.AddedGame)
async def add_game(request: Request, question: Annotated[NewRecord, Query()]) -> Json:
    """The body is a GCG file or a score sheet. Two records with the same moves are one game."""
    content = await request.body()

    def work(mine: MyGames) -> View:
        record = question.read(content)
        added = mine.add(
            record, source=question.source, date=question.date or None, file_name=question.filename
        )
        return added.as_dict() | {"warnings": [*added.warnings, *record.warnings]}

    return await _answer(request, work)


@router.put("/me", summary="Say which player you are", response_model=models.MyNames)
async def set_names(request: Request, question: NewNames) -> Json:
    """Trends, retries and missed words are those of these names."""

    def work(mine: MyGames) -> View:
        mine.me = question.me
        return {"me": mine.me}

    return await _answer(request, work)


@router.get("/trends", summary="Sum up a player's games", response_model=models.Trends)
async def read_trends(request: Request, question: Annotated[TrendsQuestion, Query()]) -> Json:
    """Mistakes are those of the games that are wholly reviewed, and have most of the player's racks."""

    def work(mine: MyGames) -> View:
        trends = mine.trends(question.player, since=question.since)
        words = commonest(trends.words_missed, min(question.words, len(trends.words_missed)))
        more = {"labels": STAGES | CAUSES, "words_missed": words, "word_count": len(trends.words_missed)}
        return trends.as_dict() | more

    return await _answer(request, work)


@router.post(
    "/reviews",
    summary="Review the games that lack it",
    response_class=StreamingResponse,
    responses=streamed(models.ReviewsLine),
)
async def review_games(request: Request, question: Reviews) -> StreamingResponse:
    """The newest first. Each turn is kept as it is judged, so closing the connection loses nothing."""

    def work(job: Job) -> View:
        mine, reviewed, failures = MyGames(database_of(request)), 0, list[str]()
        waiting = mine.to_review(question.player, deep=question.deep)

        def view(part: float = 0) -> View:
            share = (reviewed + len(failures) + part) / len(waiting) if waiting else 1.0
            return {
                "games": len(waiting),
                "reviewed": reviewed,
                "share": share,
                "warnings": [*islice(failures, _MOST_WARNINGS)],
            }

        def progress(so_far: Review) -> None:
            job.report(view(len(so_far.turns) / len(so_far.record.turns)))

        for game in waiting:
            try:
                done = mine.review(
                    game, deep=question.deep, threads=search_threads(), progress=progress, stop=job.stop
                )
            except UnavailableError:
                raise
            except TilewrightError as error:
                failures.append(in_words(error))
                continue
            if job.stop.is_set():
                break
            if any(turn.skipped == "no word list" for turn in done.turns):
                failures.append(f"game {game}: {in_words(done.warnings[-1])}")
            else:
                reviewed += 1
        return view()

    return await searches(request).stream(request, work)


@router.get("/export", summary="Download your games", response_class=Response, responses=DOWNLOAD)
def export_games(request: Request, question: Annotated[GameExport, Query()]) -> Response:
    """The table of turns has their verdicts, as far as each game is reviewed."""
    mine = MyGames(database_of(request))
    games = mine.games(question.player)
    if question.format == "gcg":
        name, content = "games.zip", exports.archive_of(mine, games)
    elif question.format == "games":
        name, content = "games.csv", exports.table_of_games(games)
    else:
        name, content = "turns.csv", exports.table_of_turns(mine, games)
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(content, media_type="application/octet-stream", headers=headers)


@router.get("/{game}/gcg", summary="Download one of your games", response_class=Response, responses=DOWNLOAD)
def download_game(request: Request, game: int) -> Response:
    """The record as GCG, with all that was added."""
    headers = {"Content-Disposition": f'attachment; filename="game-{game}.gcg"'}
    return Response(MyGames(database_of(request)).to_gcg(game), media_type="text/plain", headers=headers)


@router.patch("/{game}", summary="Change a game's date", response_model=models.KeptGame)
async def set_date(request: Request, game: int, question: GameChange) -> Json:
    """Games are listed, and trends drawn, in the order of their dates."""
    return await _answer(request, lambda mine: mine.set_date(game, question.date).as_dict())


@router.delete("/{game}", summary="Remove one of your games", status_code=204)
def remove_game(request: Request, game: int) -> None:
    """With its review and its puzzles. There is no way back."""
    MyGames(database_of(request)).remove(game)

"""Reviews that are kept: opening a game among the user's own, and reviewing it from where it was left."""

from dataclasses import replace
from typing import Annotated

from fastapi import APIRouter, Query, Request
from fastapi.responses import StreamingResponse
from pydantic import Field

from tilewright.control import Control
from tilewright.game.position import state_of
from tilewright.records.record import Record
from tilewright.records.sheets.question import AmbiguousSheetError
from tilewright.reviews.review import Review
from tilewright.study.games import MyGames, date_of, file_played_games
from tilewright.web.answers import Json, View
from tilewright.web.models import records as models
from tilewright.web.models.base import streamed
from tilewright.web.questions import LEXICON_HELP, RAW_BODY, Name, Question, installed_name
from tilewright.web.record_views import record_view, review_view
from tilewright.web.routes.records import AboutRecord
from tilewright.web.views import position_view
from tilewright.web.work import Job, database_of, lookups, search_threads, searches

router = APIRouter()


class OpeningQuestion(AboutRecord):
    name: str = Field("", max_length=300, description="The file's, in which a date is looked for.")
    answers: str = Field(
        "",
        max_length=4000,
        pattern=r"^([0-9]{1,3}=[^;=]{2,100};)*$",
        description="To a score sheet's questions so far, each as `TURN=PLAY;`, such as `1=8D WINDY;`.",
    )


class WordListQuestion(Question):
    lexicon: Name = Field(description=LEXICON_HELP)


@router.post(
    "/reviews", summary="Open a game to review it", openapi_extra=RAW_BODY, response_model=models.OpenedGame
)
async def open_game(request: Request, question: Annotated[OpeningQuestion, Query()]) -> Json:
    """The body is a GCG file or a score sheet. The game is added to yours, unless it is there already. If
    the sheet leaves a square open, nothing is added: send it again with the answer to its `question`."""
    content = await request.body()

    def work(_: Job) -> View:
        answers = {
            int(turn): play for turn, play in (each.split("=") for each in question.answers.split(";")[:-1])
        }
        try:
            record = question.read(content, answers)
        except AmbiguousSheetError as doubt:
            asked = {"turn": doubt.turn, "line": doubt.line, "written": doubt.written}
            shown = {
                "choices": [move.as_dict() for move in doubt.choices],
                "position": position_view(state_of(doubt.position)),
            }
            return {"game": None, "question": asked | shown, "warnings": []}
        file_played_games(database_of(request))
        added = MyGames(database_of(request)).add(record, date=date_of(record, question.name))
        return {"game": added.game.id, "question": None, "warnings": [*added.warnings, *record.warnings]}

    return await searches(request).answer(request, work)


def _game_view(games: MyGames, game: int) -> View:
    kept, review = games.game(game), games.saved_review(game)
    about = {"game": kept.id, "date": kept.date, "resigned": kept.resigned}
    return about | {"record": record_view(review.record), "review": review_view(review)}


@router.get(
    "/reviews/{game}", summary="Get a game with its stored review", response_model=models.ReviewedGame
)
async def get_review(request: Request, game: int) -> Json:
    return await lookups(request).answer(request, lambda _: _game_view(MyGames(database_of(request)), game))


@router.put(
    "/reviews/{game}/lexicon", summary="Say which word list a game had", response_model=models.ReviewedGame
)
async def choose_word_list(request: Request, game: int, question: WordListQuestion) -> Json:
    """Verdicts that were reached with other words are set aside, and hold again if their list comes back."""

    def work(_: Job) -> View:
        games = MyGames(database_of(request))
        old = games.record(game)
        games.amend(
            game, Record.from_gcg(old.to_gcg(), rules=old.rules, lexicon=installed_name(question.lexicon))
        )
        return _game_view(games, game)

    return await lookups(request).answer(request, work)


@router.post(
    "/reviews/{game}",
    summary="Review one of your games, or go on with its review",
    response_class=StreamingResponse,
    responses=streamed(models.ReviewLine),
)
async def review_game(request: Request, game: int, deep: bool = False) -> StreamingResponse:
    """It has no time limit. Each turn is stored as it is judged, so closing the connection loses only the
    turn in hand. Every line has all the turns, each with its deepest verdict so far."""

    def work(job: Job) -> View:
        games, clock = MyGames(database_of(request)), Control()
        saved = games.saved_review(game)

        def progress(so_far: Review) -> None:
            if clock.report_is_due():
                turns = (*so_far.turns, *saved.turns[len(so_far.turns) :])
                job.report(review_view(replace(so_far, turns=turns, deep=deep or saved.deep)))

        games.review(game, deep=deep, threads=search_threads(), progress=progress, stop=job.stop)
        return review_view(games.saved_review(game))

    return await searches(request).stream(request, work)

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
from tilewright.study.games import MyGames
from tilewright.web.answers import Json, View
from tilewright.web.late_database import LateDatabase
from tilewright.web.models import records as models
from tilewright.web.models.base import streamed
from tilewright.web.questions import LEXICON_HELP, RAW_BODY, Name, Question, installed_name
from tilewright.web.record_views import record_view, review_view
from tilewright.web.routes.records import AboutRecord
from tilewright.web.views import position_view
from tilewright.web.work import Job, lookups, search_threads, searches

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


def _games(request: Request, game: int | None = None) -> tuple[MyGames, bool]:
    """Those among which `game` is or will be, and whether they are kept."""
    late: LateDatabase = request.app.state.database
    database, is_kept = late.for_review(game)
    return MyGames(database), is_kept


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
        games, _is_kept = _games(request)
        added = games.add(record, file_name=question.name)
        return {"game": added.game.id, "question": None, "warnings": [*added.warnings, *record.warnings]}

    return await searches(request).answer(request, work)


def _game_view(request: Request, game: int) -> View:
    games, is_kept = _games(request, game)
    kept, review = games.game(game), games.saved_review(game)
    record = record_view(review.record, kept.resigned)
    about = {"game": kept.id, "date": kept.date, "is_kept": is_kept, "resigned": record["resigned"]}
    return about | {"record": record, "review": review_view(review)}


@router.get(
    "/reviews/{game}", summary="Get a game with its stored review", response_model=models.ReviewedGame
)
async def get_review(request: Request, game: int) -> Json:
    return await lookups(request).answer(request, lambda _: _game_view(request, game))


@router.put(
    "/reviews/{game}/lexicon", summary="Say which word list a game had", response_model=models.ReviewedGame
)
async def choose_word_list(request: Request, game: int, question: WordListQuestion) -> Json:
    """Verdicts that were reached with other words are set aside, and hold again if their list comes back."""

    def work(_: Job) -> View:
        games, _is_kept = _games(request, game)
        old = games.record(game)
        games.amend(
            game, Record.from_gcg(old.to_gcg(), rules=old.rules, lexicon=installed_name(question.lexicon))
        )
        return _game_view(request, game)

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
        (games, _), clock = _games(request, game), Control()
        saved = games.saved_review(game)

        def progress(so_far: Review) -> None:
            # The next deep verdict may be minutes away, so none waits for it.
            was_deep = saved.turns[len(so_far.turns) - 1].as_dict()["deep"]
            if (deep and so_far.turns[-1].method and not was_deep) or clock.report_is_due():
                turns = (*so_far.turns, *saved.turns[len(so_far.turns) :])
                job.report(review_view(replace(so_far, turns=turns, deep=deep or saved.deep)))

        games.review(game, deep=deep, threads=search_threads(), progress=progress, stop=job.stop)
        return review_view(games.saved_review(game))

    return await searches(request).stream(request, work)

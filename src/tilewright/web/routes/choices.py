"""What there is to choose from, which rules and list go together, and their leave values."""

from importlib.metadata import version
from typing import Annotated, Literal

from fastapi import APIRouter, Query, Request
from fastapi.responses import StreamingResponse
from pydantic import Field

from tilewright import files
from tilewright.errors import FormatError, TilewrightError
from tilewright.evaluation.leaves import QUICK_RACKS, Leaves, install, is_worth_learning, read_leaves
from tilewright.evaluation.values.installed import FILE_LIMIT
from tilewright.players.specs import LEVELS
from tilewright.rules.languages import LANGUAGES
from tilewright.rules.ruleset import Rules, preset_named
from tilewright.storage import defaults
from tilewright.web.answers import Json, View, in_words
from tilewright.web.models import words as models
from tilewright.web.models.base import streamed
from tilewright.web.questions import (
    LEXICON_HELP,
    OWN_RULES_HELP,
    RAW_BODY,
    Name,
    Question,
    RulesText,
    game_named,
    installed_defaults,
    installed_name,
    rules_in,
)
from tilewright.web.views import source_of
from tilewright.web.work import Job, lookups, search_threads, searches
from tilewright.words import installed
from tilewright.words.pairing import NO_DEFAULTS, Defaults, list_of, may_be_in, pair, rules_of

router = APIRouter()


class AboutGame(Question):
    rules: RulesText | None = Field(None, description=OWN_RULES_HELP)
    lexicon: Name = Field("english", description=LEXICON_HELP)


class PairingQuestion(AboutGame):
    keep: Literal["both", "rules", "lexicon"] = Field(
        "both", description="With one of them, the other gives way if it does not fit."
    )

    def answer(self, _: Job) -> View:
        rules, lexicon = rules_in(self.rules), installed_name(self.lexicon)
        keep = "both" if self.keep == "both" or may_be_in(lexicon, rules) else self.keep
        wish = NO_DEFAULTS if keep == "both" else Defaults(lexicon, rules)
        found = pair(None if keep == "lexicon" else rules, None if keep == "rules" else lexicon, wish)
        return {
            "rules": source_of(found.rules, found.lexicon),
            "lexicon": found.lexicon.name,
            "warnings": found.notices,
            "can_learn": is_worth_learning(found.rules, found.lexicon),
        }


class NewDefaults(Question):
    rules: Name | None = Field(None, description="A preset; null for none.")
    lexicon: Name | None = Field(None, description="An installed word list; null for none.")


class NewLeaves(Question):
    filename: str = Field("leaves.klv2", max_length=255, description="Its extension tells the format.")
    rules: RulesText | None = Field(None, description=OWN_RULES_HELP)


def _defaults_view() -> View:
    """Defaults that cannot be read must not keep the app from opening."""
    try:
        wish, problem = installed_defaults(), ""
        rules, lexicon = rules_of(None, None, wish), list_of(None, wish)
    except TilewrightError as error:
        rules, lexicon, problem = Rules.load(), list_of(None, NO_DEFAULTS), in_words(error)
    return {"rules": source_of(rules), "lexicon": lexicon, "problem": problem}


@router.get("/options", summary="List the rules, word lists and levels", response_model=models.Options)
def list_options() -> Json:
    """Their names are what other routes take as `rules`, `lexicon`, `language` and `level`."""
    return Json(
        {
            "version": version("tilewright"),
            "rules": Rules.presets(),
            "languages": LANGUAGES,
            "lexicons": [
                entry.as_dict() | {"problem": in_words(entry.problem)} for entry in installed.describe_lists()
            ],
            "levels": [{"name": name, "about": level.description} for name, level in LEVELS.items()],
            "defaults": _defaults_view(),
        }
    )


@router.get("/pairing", summary="Fit rules and a word list together", response_model=models.Pairing)
async def fit_together(request: Request, question: Annotated[PairingQuestion, Query()]) -> Json:
    """What other routes would make of them, and what is amiss."""
    return await lookups(request).answer(request, question.answer)


@router.put("/defaults", summary="Set the default rules and word list", response_model=models.Defaults)
def set_defaults(question: NewDefaults) -> Json:
    """The pages and the commands start from them. Of the routes, only those that read a record use them."""
    if question.rules is not None and not preset_named(question.rules):
        raise FormatError(f"there is no preset {question.rules!r}")
    lexicon = None if question.lexicon is None else installed_name(question.lexicon)
    defaults.save(defaults.checked(lexicon, question.rules))
    return Json(_defaults_view())


@router.post(
    "/leaves",
    summary="Learn leave values",
    response_class=StreamingResponse,
    responses=streamed(models.LearningLine),
)
async def learn_leaves(request: Request, question: AboutGame) -> StreamingResponse:
    """For a game whose pairing has `can_learn`. Closing the connection stops it, and installs nothing."""

    def work(job: Job) -> View:
        from tilewright.training.leaves import train

        rules, lexicon, _ = game_named(question.rules, question.lexicon)
        if not is_worth_learning(rules, lexicon):
            raise TilewrightError(
                f"{lexicon.name} with {rules.name} needs no quick training, or cannot have it"
            )
        job.report({"share": 0.0})
        result = train(
            rules,
            lexicon,
            racks=QUICK_RACKS,
            threads=search_threads(),
            progress=lambda so_far: job.report({"share": so_far.done}),
            stop=job.stop,
        )
        if not result.finished:
            raise TilewrightError("the training was stopped")
        result.install()
        return {"share": 1.0}

    return await searches(request).stream(request, work)


@router.put(
    "/lexicons/{name}/leaves",
    summary="Install leave values for a word list",
    openapi_extra=RAW_BODY,
    response_model=models.InstalledLeaves,
)
async def install_leaves(request: Request, name: str, question: Annotated[NewLeaves, Query()]) -> Json:
    """The body is a KLV, KLV2, CSV or `.leaves` file."""
    content = await request.body()

    def work(_: Job) -> View:
        rules, lexicon, _notices = game_named(question.rules, name)
        given = read_leaves(rules, files.unpack(content, FILE_LIMIT, question.filename), question.filename)
        install(given, lexicon)
        return {"name": Leaves.default(rules, lexicon).name, "note": given.note}

    return await searches(request).answer(request, work)

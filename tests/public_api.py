"""Everything that is public, a line each. `python -m tests.public_api` adds new ones to the released list."""

import dataclasses
import inspect
import re
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

import typer

from tilewright.cli import scavenge
from tilewright.cli.main import build_app
from tilewright.web.app import create_app

RELEASED = Path(__file__).parent / "fixtures/public-api.txt"
MODULES = [
    "tilewright",
    *(f"tilewright.{name}" for name in ("arrays", "env", "row", "scavenge", "study", "testing")),
]
# Programs get these from `load`, `from_...` or `moves`. Their constructors take internal parts.
NOT_CONSTRUCTED = {
    "AmbiguousSheetError",
    "Card",
    "CrosswordAEC",
    "CrosswordEnv",
    "FoundWords",
    "Lexicon",
    "MoveList",
    "Puzzle",
    "Record",
}
# Programs reach these through public results: their members are promised, but not their names or homes.
PARTS = {
    "env.single": "CrosswordEnv",
    "env.turns": "CrosswordAEC",
    "arena.luck": "Adjusted",
    "arena.sequential": "SequentialTest",
    "arena.tournaments": "Standing",
    "search.endgame": "EndgameMove",
    "search.preendgame.solver": "Draw PreEndgameMove",
    "search.simulation": "Candidate",
    "search.evaluated": "EvaluatedMove",
    "search.replies": "Lane",
    "search.results": "AnalysedMove",
    "game.problems": "Problem",
    "game.move": "Placement",
    "game.scoring": "WordScore",
    "reviews.findings": "PlayerReview TurnReview",
    "reviews.explanation": "MoveFigures",
    "reviews.verdict": "Choice",
    "scan.reading": "Doubt",
    "storage.records": "KeptGame",
    "study.card": "Marking",
    "study.cards": "CardCounts CardsAdded",
    "study.filing": "Added",
    "study.mistakes": "MistakeCounts",
    "study.puzzle": "Attempt",
    "study.trends": "GamePoint Losses Trends",
    "records.turn": "Turn",
    "words.finder": "FoundWord FoundWords Hooks Judgement",
}


def arguments(name, function):
    """An argument's place is part of the promise if it can be passed by place, and so is being optional."""
    for place, argument in enumerate(inspect.signature(function).parameters.values()):
        if argument.name not in ("self", "cls") and not argument.name.startswith("_"):
            by_place = "" if argument.kind == argument.KEYWORD_ONLY else f"{place}: "
            yield f"{name}({by_place}{argument.name}{'' if argument.default is argument.empty else '='})"


def attributes(cls):
    """What `__init__` stores in the instance."""
    assignments = re.findall(r"^ *(self\..*?) = ", inspect.getsource(cls.__init__), re.MULTILINE)
    return re.findall(r"self\.(\w+)", " ".join(assignments))


def members(name, cls):
    fields = [field.name for field in dataclasses.fields(cls)] if dataclasses.is_dataclass(cls) else []
    if "__init__" in vars(cls) and inspect.getsourcefile(cls) == cls.__init__.__code__.co_filename:
        fields += attributes(cls)
        if cls.__name__ not in NOT_CONSTRUCTED:
            yield from arguments(name, cls)
    for member in {*vars(cls), *fields}:
        if not member.startswith("_"):
            yield f"{name}.{member}"
            value = getattr(cls, member, None)
            if inspect.isfunction(value) or inspect.ismethod(value):
                yield from arguments(f"{name}.{member}", value)


def library():
    for module in map(import_module, MODULES):
        for short in module.__all__:
            name, thing = f"{module.__name__}.{short}", getattr(module, short)
            yield name
            if inspect.isclass(thing):
                yield from members(name, thing)
            elif inspect.isfunction(thing):
                yield from arguments(name, thing)


def parts():
    for module, names in PARTS.items():
        for name in names.split():
            yield from members(f"<{name}>", getattr(import_module(f"tilewright.{module}"), name))


def flags(name, command):
    yield name
    for option in command.params:
        yield from (f"{name} {flag}" for flag in (*option.opts, *option.secondary_opts) if flag[0] == "-")
    for subname, subcommand in getattr(command, "commands", {}).items():
        yield from flags(f"{name} {subname}", subcommand)


def routes():
    with TemporaryDirectory() as folder:
        schema = create_app(database=Path(folder, "games.sqlite")).openapi()
    for path, methods in schema["paths"].items():
        for method, operation in methods.items():
            name = f"{method.upper()} {path}"
            yield name
            yield from (
                f"{name} ?{item['name']}" for item in operation.get("parameters", ()) if item["in"] == "query"
            )
            body = operation.get("requestBody", {}).get("content", {}).get("application/json", {})
            model = body.get("schema", {}).get("$ref", "").rpartition("/")[2]
            yield from (
                f"{name} .{field}"
                for field in schema["components"]["schemas"].get(model, {}).get("properties", ())
            )


def offered():
    commands = {"tilewright": build_app([]), "scavenge": scavenge.app}
    lines = {
        line for name, app in commands.items() for line in flags(f"$ {name}", typer.main.get_command(app))
    }
    return {*lines, *library(), *parts(), *routes()}


def released():
    return set(RELEASED.read_text().splitlines())


if __name__ == "__main__":
    RELEASED.write_text("".join(f"{line}\n" for line in sorted(offered() | released())))

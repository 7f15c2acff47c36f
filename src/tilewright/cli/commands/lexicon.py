"""`tilewright lexicon`: keep word lists under a name."""

from itertools import islice
from typing import Annotated

import typer

from tilewright.cli import output
from tilewright.cli.list_wording import ADDING
from tilewright.cli.options import Encoding, Json, OptionalRules, load_as_named, load_game, text_option
from tilewright.errors import TilewrightError
from tilewright.files import read_raw
from tilewright.notices import worded
from tilewright.rules.tiles import describe_folding
from tilewright.storage import defaults
from tilewright.words import installed
from tilewright.words.lexicon import Lexicon, definitions_of, report_of
from tilewright.words.word_list import MOST_BYTES, NAME, describe_skipped

app = typer.Typer(help="Add, edit, list, remove and export word lists.", no_args_is_help=True)

Source = Annotated[str, typer.Argument(metavar="LIST", help="An installed word list, or a file of words.")]


@app.command()
def add(
    file: Annotated[str, typer.Argument(metavar="FILE", help="A text list, .kwg, .dawg or .lexicon.")],
    name: Annotated[
        str | None, typer.Option("--name", metavar="NAME", help="The default is the file's name.")
    ] = None,
    rules: OptionalRules = None,
    language: Annotated[
        str | None,
        text_option("--language", "NAME", "Such as dutch; the default comes from --rules or the name."),
    ] = None,
    encoding: Encoding = None,
    definitions: Annotated[
        bool | None,
        typer.Option(
            "--definitions/--no-definitions",
            help="Whether a definition follows the first word of a line, or more words.",
            show_default=False,
        ),
    ] = None,
    skip_lines: Annotated[
        int | None, text_option("--skip-lines", "N", "The lines of title and headings; 0 for none.")
    ] = None,
    skip_names: Annotated[
        bool,
        typer.Option(
            "--skip-names", help="Leave out a spelling dictionary's names, abbreviations and phrases."
        ),
    ] = False,
    json: Json = False,
) -> None:
    """Keep a file's words under a name, replacing any old list."""
    old = installed.entry_named(installed.name_for(file) if name is None else name)
    lexicon = installed.add_list(
        read_raw(file, MOST_BYTES),
        file,
        name=name,
        tiles=rules,
        language=language,
        encoding=encoding,
        definitions=definitions,
        skip_lines=skip_lines,
        skip_names=skip_names,
    )
    report = report_of(lexicon)
    doubts = [worded(notice, ADDING) for notice in installed.doubts_of(lexicon, None if language else rules)]
    if json:
        entry = installed.ListEntry(lexicon.name, False, len(lexicon), lexicon.tiles.name)
        output.print_json(
            {
                **entry.as_dict(),
                "encoding": report.encoding,
                "definitions": len(definitions_of(lexicon)),
                "skipped": dict(lexicon.skipped),
                "skipped_examples": report.skipped_examples,
                "respelled": report.respelled,
                "respelled_examples": report.respelled_examples,
                "warnings": doubts,
            }
        )
    else:
        _say_what_was_added(lexicon)
        if old and not old.problem:
            output.say(f"It replaces a list of {_count(old.words)} for the {old.tiles} tiles.")
    for doubt in doubts:
        output.warn(doubt)


def _say_what_was_added(lexicon: Lexicon) -> None:
    report, meanings = report_of(lexicon), definitions_of(lexicon)
    output.say(f"Added {lexicon.name}: {_count(len(lexicon))}, for the {lexicon.tiles.name} tiles.")
    if report.encoding:
        output.say(f"Encoding: {report.encoding.upper()}")
    defined = [
        f"{word} ({text[:60] + '...' * (len(text) > 60)})" for word, text in islice(meanings.items(), 1)
    ]
    output.say(f"Definitions: {_with_examples(len(meanings), defined)}")
    if report.respelled:
        changes = [f"{entry} as {word}" for entry, word in report.respelled_examples.items()]
        output.say(f"Respelled: {_with_examples(report.respelled, changes)}")
    for reason, count in lexicon.skipped.items():
        entries = list(map(repr, report.skipped_examples.get(reason, ())))
        output.say(f"Skipped as {reason}: {_with_examples(count, entries)}")
    if report.names and NAME not in lexicon.skipped:
        output.say(
            f"Kept, though they look like names: {', '.join(report.names)} and more. See --skip-names."
        )
    output.warn(describe_skipped(lexicon.skipped))


def _with_examples(count: int, examples: list[str]) -> str:
    if not examples:
        return f"{count:,}"
    return f"{count:,}, {'such as' if count > len(examples) else 'namely'} {', '.join(examples)}"


@app.command("list")
def show(json: Json = False) -> None:
    """Show the bundled word lists and your own."""
    entries = installed.describe_lists()
    if json:
        output.print_json({"lexicons": entries})
        return
    rows = [
        (
            entry.name,
            f"{entry.words:,}",
            entry.tiles,
            entry.problem or ("bundled" if entry.bundled else "added"),
        )
        for entry in entries
    ]
    output.print_table(("Name", "Words", "Tiles", "Source"), rows, "<>")


@app.command()
def remove(name: Annotated[str, typer.Argument(metavar="NAME")]) -> None:
    """Delete one of your word lists."""
    installed.remove_list(name)
    output.say(f"Removed {name}.")
    if defaults.forget_list(name):
        output.warn("it was your default word list: choose another with tilewright defaults --lexicon NAME")


@app.command()
def edit(
    source: Annotated[str, typer.Argument(metavar="LIST", help="An installed word list.")],
    add: Annotated[
        list[str] | None, text_option("--add", "WORD", "Put this word in; may be repeated.")
    ] = None,
    remove: Annotated[
        list[str] | None, text_option("--remove", "WORD", "Take this word out; may be repeated.")
    ] = None,
    name: Annotated[str | None, text_option("--name", "NAME", "Change a copy that has this name.")] = None,
    json: Json = False,
) -> None:
    """Add or remove single words, such as one that your app refused."""
    if not (add or remove or name):
        raise TilewrightError("say what to change, with --add WORD or --remove WORD")
    done = installed.edit_list(source, _words_in(add), _words_in(remove), name)
    lexicon = done.lexicon
    output.warn(describe_folding(lexicon.tiles, [*(add or ()), *(remove or ())]))
    if json:
        changes = {"added": done.added, "removed": done.removed, "unchanged": done.unchanged}
        output.print_json({"name": lexicon.name, "words": len(lexicon), **changes})
        return
    for verb, words in ("Added", done.added), ("Removed", done.removed):
        if words:
            output.say(f"{verb}: {', '.join(words)}")
    for word in done.unchanged:
        output.warn(f"{word} was {'already' if word in lexicon else 'not'} in {source}")
    output.say(f"{lexicon.name} has {_count(len(lexicon))}.")


def _words_in(options: list[str] | None) -> list[str]:
    return [word for text in options or () for word in text.replace(",", " ").split() or [""]]


@app.command()
def leaves(
    source: Source,
    file: Annotated[
        str | None, typer.Argument(metavar="[FILE]", help="Leave values: .klv2, .klv, .csv or .leaves.")
    ] = None,
    rules: OptionalRules = None,
    remove: Annotated[bool, typer.Option("--remove", help="Delete your own values for this game.")] = False,
) -> None:
    """Install a file of leave values for a word list; with no file, say which values it has."""
    from tilewright.evaluation import leaves as values

    if file is not None and remove:
        raise TilewrightError("give a file or --remove, not both")
    game, lexicon = load_game(rules, source)
    if file is not None:
        given = values.Leaves.load(file, game)
        output.warn(given.note)
        values.install(given, lexicon)
    elif remove and not values.uninstall(game, lexicon):
        output.warn("there were none of your own to remove")
    used = values.Leaves.default(game, lexicon)
    output.say(f"Leave values for {lexicon.name} with {game.name}: {used.name}")
    output.warn(used.note)


@app.command()
def export(
    source: Source,
    file: Annotated[str, typer.Argument(metavar="FILE", help="Its extension gives the format.")],
    rules: OptionalRules = None,
) -> None:
    """Write a word list as text, .kwg or .lexicon."""
    lexicon = load_as_named(source, rules)
    installed.export_list(source, lexicon, file)
    output.say(f"Wrote {_count(len(lexicon))} to {file}.")


def _count(words: int) -> str:
    return "1 word" if words == 1 else f"{words:,} words"

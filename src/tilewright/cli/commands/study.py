"""`tilewright study`: anagram cards and puzzles."""

from __future__ import annotations

from enum import StrEnum
from itertools import count as counting
from itertools import islice, repeat
from typing import TYPE_CHECKING, Annotated

import typer

from tilewright.cli import output
from tilewright.cli.list_wording import ADDING
from tilewright.cli.options import (
    Encoding,
    Json,
    OptionalLexicon,
    OptionalRules,
    Seed,
    check_target,
    load_game,
    text_option,
    user_defaults,
)
from tilewright.cli.word_search import Search, takes_search
from tilewright.errors import TilewrightError
from tilewright.notices import worded

if TYPE_CHECKING:
    from tilewright.study.card import Card
    from tilewright.study.cards import Cards, CardsAdded

app = typer.Typer(help="Study anagram cards, your own mistakes and fresh puzzles.", no_args_is_help=True)

List = Annotated[
    str | None, text_option("--lexicon", "NAME", "The installed word list whose cards are meant.")
]
Deck = Annotated[str | None, text_option("--deck", "NAME", "Only the cards of this deck.")]
Player = Annotated[
    list[str] | None, text_option("--player", "NAME", "Whose games, if not yours; may be repeated.")
]
Limit = Annotated[int | None, typer.Option("--limit", metavar="N", min=1, help="Stop after so many.")]
Unasked = Annotated[
    bool, typer.Option("--json", help="Ask nothing: write the puzzle, with its answer, as JSON.")
]


class Kind(StrEnum):
    bingo = "bingo"
    best = "best"
    endgame = "endgame"


@app.command()
@takes_search
def add(
    conditions: Search,
    words: Annotated[list[str] | None, typer.Argument(help="Words or alphagrams.")] = None,
    file: Annotated[
        str | None,
        text_option("--file", "FILE", "Words or alphagrams, or Zyzzyva's Anagrams.db; - is standard input."),
    ] = None,
    missed: Annotated[bool, typer.Option("--missed", help="The words missed in your games.")] = False,
    deck: Annotated[str | None, text_option("--deck", "NAME", "The deck for the new cards.")] = None,
    player: Player = None,
    encoding: Encoding = None,
    definitions: Annotated[
        bool | None,
        typer.Option(
            "--definitions/--no-definitions", help="Whether a line of the file is one word and its meaning."
        ),
    ] = None,
    skip_lines: Annotated[
        int | None, typer.Option("--skip-lines", metavar="N", min=0, help="The file's lines of title.")
    ] = None,
    lexicon: List = None,
    json: Json = False,
) -> None:
    """Add cards: for words, for a file, for the words that you missed, or for a search, likeliest first."""
    from tilewright.study.cards import MISSED_DECK, add_content
    from tilewright.words.finder import WordFinder
    from tilewright.words.word_list import Settings

    if bool(words) + (file is not None) + missed + conditions.has_conditions != 1:
        raise TilewrightError("give one of these: words, --file, --missed, or the conditions of a search")
    reading, box = Settings(encoding, definitions, skip_lines), _cards(lexicon)
    if file is not None:
        added = add_content(
            box, _content_of(file), "standard input" if file == "-" else file, deck or "", reading
        )
    elif missed:
        added = box.add_missed(player or None, deck=MISSED_DECK if deck is None else deck)
    else:
        chosen = words or conditions.found_by(WordFinder(box.lexicon), "probability")
        added = box.add(chosen, deck=deck or "")
    _report(added, box, json)


@app.command()
def cards(deck: Deck = None, limit: Limit = None, lexicon: List = None) -> None:
    """Go through the cards that are due, and then new ones."""
    from tilewright.cli.drills import drill_cards

    drill_cards(_cards(lexicon, deck), deck, limit)


@app.command()
def mistakes(
    game: Annotated[
        int | None, typer.Option("--game", metavar="N", help="With --turn: retry just that one.")
    ] = None,
    turn: Annotated[int | None, typer.Option("--turn", metavar="N")] = None,
    serious: Annotated[bool, typer.Option("--serious", help="Only medium and large mistakes.")] = False,
    player: Player = None,
    limit: Limit = None,
    json: Unasked = False,
) -> None:
    """Retry the mistakes of your reviewed games. Any move that is nearly as good as the best passes."""
    from tilewright.cli.puzzles import retry_mistakes
    from tilewright.study.mistakes import Mistakes

    if (game is None) != (turn is None):
        raise TilewrightError("--game and --turn go together")
    mine = Mistakes(player or None, serious=serious)
    chosen = None if game is None or turn is None else mine.puzzle(game, turn)
    if json:
        output.print_json({"puzzle": chosen or mine.next()})
    else:
        retry_mistakes(mine, chosen, limit)


@app.command()
def puzzles(
    kind: Annotated[
        Kind, typer.Argument(help="The only bingo, the best move, or a win in an endgame.")
    ] = Kind.bingo,
    limit: Limit = None,
    lexicon: OptionalLexicon = None,
    rules: OptionalRules = None,
    seed: Seed = None,
    json: Unasked = False,
) -> None:
    """Solve fresh puzzles from self-play."""
    from tilewright.cli.puzzles import solve_puzzles
    from tilewright.study.fresh import fresh_puzzle

    chosen, words = load_game(rules, lexicon)
    seeds = repeat(None) if seed is None else counting(seed)
    found = (fresh_puzzle(kind.value, seed=each, rules=chosen, lexicon=words) for each in seeds)
    if json:
        for puzzle in islice(found, limit or 1):
            output.print_json({"puzzle": puzzle})
    else:
        solve_puzzles(islice(found, limit))


@app.command()
def status(
    deck: Deck = None,
    retention: Annotated[
        float | None,
        typer.Option(
            "--retention", metavar="SHARE", help="From now on, cards fall due at this chance of recall."
        ),
    ] = None,
    lexicon: List = None,
    json: Json = False,
) -> None:
    """Count the cards that are due and new."""
    from tilewright.cli.drills import standing

    box = _cards(lexicon, deck)
    if retention is not None:
        box.retention = retention
    counts, decks = box.counts(deck=deck), box.decks()
    if json:
        output.print_json(
            counts.as_dict() | {"lexicon": box.lexicon.name, "decks": decks, "retention": box.retention}
        )
        return
    output.say(f"{box.lexicon.name}: {standing(counts)}")
    if counts.answered_today:
        output.say(f"Today: {counts.right_today:,} right of {counts.answered_today:,}.")
    if any(decks) and deck is None:
        output.print_table(
            ("Deck", "Cards"), [(name or "-", f"{size:,}") for name, size in decks.items()], "<>"
        )


@app.command("list")
def list_cards(
    deck: Deck = None,
    top: Annotated[int, typer.Option("--top", metavar="N", min=1, help="How many to list.")] = 50,
    lexicon: List = None,
    json: Json = False,
) -> None:
    """List the cards, soonest due first."""
    box = _cards(lexicon, deck)
    listed, total = box.cards(deck=deck, limit=top), box.counts(deck=deck).total
    if json:
        output.print_json({"count": total, "cards": listed})
        return
    if listed:
        output.print_table(
            ("Alphagram", "Due", "Answers", "Misses", "Deck", "Words"), map(_row, listed), "<<>><<"
        )
    output.say(f"{len(listed):,} of {total:,} {'card' if total == 1 else 'cards'}")


@app.command()
def remove(
    words: Annotated[list[str] | None, typer.Argument(help="Words or alphagrams.")] = None,
    deck: Annotated[str | None, text_option("--deck", "NAME", "Remove all of this deck.")] = None,
    lexicon: List = None,
) -> None:
    """Remove cards, with their answers."""
    if bool(words) == (deck is not None):
        raise TilewrightError("name the words whose cards are to go, or else a --deck")
    box = _cards(lexicon, deck)
    count = box.remove(words or ()) if deck is None else box.remove_deck(deck)
    output.say(f"Removed {count:,} {'card' if count == 1 else 'cards'}.")


@app.command()
def export(
    file: Annotated[str, typer.Argument(help="FILE.apkg for Anki, or FILE.csv.")],
    deck: Deck = None,
    lexicon: List = None,
) -> None:
    """Write the cards for Anki, or as a table with their schedules."""
    check_target(file)
    count = _cards(lexicon, deck).save(file, deck=deck)
    output.say(f"Wrote {count:,} {'card' if count == 1 else 'cards'} to {file}.")


def _cards(lexicon: str | None, deck: str | None = None) -> Cards:
    """With a warning if they have no such `deck`."""
    from tilewright.study.cards import Cards
    from tilewright.words.pairing import list_of

    box = Cards(list_of(None, user_defaults()) if lexicon is None else lexicon)
    if deck and deck.strip() not in (decks := box.decks()):
        others = f"; its decks are {', '.join(filter(None, decks))}" * any(decks)
        output.warn(f"{box.lexicon.name} has no deck {deck[:100]!r}{others}")
    return box


def _content_of(file: str) -> bytes:
    from tilewright import files
    from tilewright.cli.records import read_input
    from tilewright.words.word_list import MOST_BYTES

    return read_input(file) if file == "-" else files.read_bytes(file, MOST_BYTES)


def _report(added: CardsAdded, box: Cards, json: bool) -> None:
    for warning in added.warnings:
        output.warn(worded(warning, ADDING))
    if added.skipped:
        examples = ", ".join(added.skipped_examples) + "..." * (added.skipped > len(added.skipped_examples))
        output.warn(
            f"left out {added.skipped:,} whose letters make no word of {box.lexicon.name}: {examples}"
        )
    if json:
        output.print_json(added)
        return
    known = f"; {added.known:,} had {'one' if added.known == 1 else 'cards'} already" * bool(added.known)
    output.say(
        f"Added {added.added:,} {'card' if added.added == 1 else 'cards'} to {box.lexicon.name}{known}."
    )


def _row(card: Card) -> tuple[object, ...]:
    due = f"{card.due.astimezone():%Y-%m-%d %H:%M}" if card.due else "new"
    return (
        card.alphagram,
        due,
        card.answers,
        card.misses,
        card.deck,
        " ".join(each.word for each in card.words),
    )

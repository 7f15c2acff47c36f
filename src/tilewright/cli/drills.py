"""Cards and puzzles as a dialogue in the terminal. The end of input ends it, with every answer kept."""

import contextlib
from datetime import UTC, datetime

from tilewright.cli import output, prompts
from tilewright.study.card import Card
from tilewright.study.cards import CardCounts, Cards
from tilewright.study.schedule import RATINGS, Rating, in_words
from tilewright.words.listing import hook_letters, with_inner_hooks

_CARD_HELP = (
    "Type all the words, or just Enter to see them and rate yourself. /undo takes back a rating; /quit ends."
)
_CHOICES: dict[str, Rating] = {
    key: rating for number, rating in enumerate(RATINGS, 1) for key in (str(number), rating, rating[0])
}


def ask(prompt: str) -> str:
    """Raises `EOFError` when the user has had enough."""
    line = prompts.read_line(prompt)
    if line.lower() in ("/quit", "/q"):
        raise EOFError
    return line


def standing(counts: CardCounts) -> str:
    if not counts.total:
        return "no cards yet; `tilewright study add` makes some."
    text = f"{counts.due:,} due and {counts.new:,} new, of {counts.total:,}."
    if counts.next_due and not counts.due:
        text += f" The next is due in {in_words(counts.next_due - datetime.now(UTC))}."
    return text


def drill_cards(box: Cards, deck: str | None, limit: int | None) -> None:
    answered: list[Card] = []
    if box.next(deck=deck):
        output.say(_CARD_HELP)
    with contextlib.suppress(EOFError):
        while len(answered) != limit and (card := box.next(deck=deck)):
            size = len(card.words)
            typed = ask(f"\n{card.alphagram}  ({size} {'word' if size == 1 else 'words'}) ")
            if typed.lower() == "/undo":
                output.say(
                    f"{box.undo(answered.pop()).alphagram} comes again." if answered else "Nothing to undo."
                )
                continue
            if typed.startswith("/"):
                output.say(_CARD_HELP)
                continue
            answered.append(done := box.answer(card, _rating(card, typed)))
            wait = in_words((done.due or datetime.now(UTC)) - datetime.now(UTC))
            print(f"Saved; due in {wait}.", flush=True)
    output.say(f"\n{box.lexicon.name}: {standing(box.counts(deck=deck))}")


def _rating(card: Card, typed: str) -> Rating:
    """Shows the words. Typed ones are marked; with none, the user is asked."""
    rows = [
        (
            hook_letters(each.front),
            with_inner_hooks(each.word, each),
            hook_letters(each.back),
            each.definition or "",
        )
        for each in card.words
    ]
    if rows:
        output.print_table(("Front", "Word", "Back", "Definition"), rows, "><<<")
    else:
        output.say("The list no longer has a word for it: `tilewright study remove` takes a card out.")
    if not typed:
        while (choice := ask("1 again, 2 hard, 3 good, 4 easy: ").lower()) not in _CHOICES:
            output.say("Rate this card first, or /quit to leave it unanswered.")
        return _CHOICES[choice]
    marking = card.mark(typed)
    faults = [
        f"{name}: {', '.join(words)}."
        for name, words in (("Missed", marking.missed), ("Wrong", marking.wrong))
        if words
    ]
    output.say(" ".join(faults) or "Right.")
    return marking.rating

"""Cards as files for other programs: a package for Anki, and a table."""

import zlib
from collections.abc import Callable, Sequence
from html import escape
from pathlib import Path
from tempfile import TemporaryDirectory

from tilewright.errors import FormatError
from tilewright.reviews.spreadsheet import as_table
from tilewright.study.card import Card, memory_of, time_text
from tilewright.words.finder import Hooks
from tilewright.words.listing import hook_letters, with_inner_hooks

_MODEL = 1_791_542_307
"""Anki knows a kind of note by this number, so it never changes."""
_STYLE = """.card { font: 20px sans-serif; text-align: center }
.alphagram { font-size: 2em; letter-spacing: .15em }
small { opacity: .7 } p { margin: .2em 0 .8em; font-size: .8em }"""
COLUMNS = "alphagram", "words", "deck", "due", "answers", "misses", "stability", "difficulty"


def writer_for(path: str) -> Callable[[Sequence[Card], str], bytes]:
    writers = {".apkg": to_anki, ".csv": to_csv}
    if (writer := writers.get(Path(path).suffix.lower())) is None:
        raise FormatError(f"cannot write {path}: cards are written as .apkg, for Anki, or as .csv")
    return writer


def to_anki(cards: Sequence[Card], lexicon: str) -> bytes:
    """They are new cards there. Importing a later package updates them, and keeps Anki's schedule."""
    import genanki

    front = '<div class="alphagram">{{Alphagram}}</div>'
    model = genanki.Model(
        _MODEL,
        "Tilewright anagrams",
        fields=[{"name": "Alphagram"}, {"name": "Words"}],
        templates=[{"name": "Anagrams", "qfmt": front, "afmt": '{{FrontSide}}<hr id="answer">{{Words}}'}],
        css=_STYLE,
    )
    titles = {
        deck: "::".join(filter(None, [f"Tilewright {lexicon}", deck]))
        for deck in {"", *(card.deck for card in cards)}
    }
    decks = {deck: genanki.Deck(2**32 + zlib.crc32(title.encode()), title) for deck, title in titles.items()}
    for place, card in enumerate(cards):
        fields = [escape(card.alphagram), "".join(map(_as_html, card.words))]
        guid = genanki.guid_for("tilewright", lexicon.lower(), card.alphagram)
        decks[card.deck].add_note(genanki.Note(model, fields, guid=guid, due=place))
    with TemporaryDirectory() as folder:
        genanki.Package(list(decks.values())).write_to_file(path := Path(folder, "cards.apkg"))
        return path.read_bytes()


def to_csv(cards: Sequence[Card], _lexicon: str) -> bytes:
    rows = (
        (
            card.alphagram,
            " ".join(each.word for each in card.words),
            card.deck,
            time_text(card.due),
            card.answers,
            card.misses,
            memory_of(card).stability,
            memory_of(card).difficulty,
        )
        for card in cards
    )
    return as_table(COLUMNS, rows).encode("utf-8-sig")


def _as_html(hooks: Hooks) -> str:
    front, back = (escape(hook_letters(letters)) for letters in (hooks.front, hooks.back))
    word = escape(with_inner_hooks(hooks.word, hooks))
    meaning = escape(hooks.definition or "")
    return f"<div><small>{front}</small> <b>{word}</b> <small>{back}</small></div><p>{meaning}</p>"

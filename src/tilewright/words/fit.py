"""Whether a word list suits some tiles, and what to say if it does not."""

from typing import NamedTuple

from tilewright.errors import FormatError
from tilewright.notices import Notice
from tilewright.rules.languages import language_of, preset_with, presets_that_fit
from tilewright.rules.ruleset import in_english
from tilewright.rules.tiles import TileSet
from tilewright.words.report import Report
from tilewright.words.stored import Label


class Language(NamedTuple):
    """What is known of a list's words. Unless it `is_sure`, `name` is only what they look like."""

    name: str | None = None
    is_sure: bool = False
    folded_for: str | None = None
    """The tiles that a stored list was respelled for, if these tiles have letters that it lost by that."""

    def differs_from(self, tiles: TileSet) -> bool:
        return self.name is not None and language_of(tiles) not in (None, self.name)


UNKNOWN = Language()


def apparent_language(report: Report, tiles: TileSet) -> Language:
    """What a list's entries look like, if that is plainly not the language of the tiles."""
    return Language(report.language) if language_of(tiles) in report.unlike else UNKNOWN


def stored_language(label: Label, report: Report, tiles: TileSet) -> Language:
    language = Language(label.language, True) if label.language else apparent_language(report, tiles)
    lost = {letter for letter in tiles.letters if not letter.isascii()}.difference(label.tiles.letters)
    return (
        language._replace(folded_for=label.tiles.name)
        if lost and not (label.as_spelled or label.language)
        else language
    )


def check_letters(label: Label, tiles: TileSet) -> None:
    """Refuse a list of another language, if these tiles lack some of its letters."""
    is_open = label.language is None and language_of(label.tiles) is not None
    if is_open or (label.language and label.language == language_of(tiles)):
        return
    if missing := [letter for letter in label.letters if letter not in tiles.letters]:
        fitting = _that_fit(label.language, tiles) if label.language else "rules with those tiles"
        raise FormatError(
            f"the word list {label.name} is for the {label.tiles.name} tiles, and the {tiles.name} tiles "
            f"have no {', '.join(missing)}: use {fitting}, or add it again for these"
        )


def misfits(name: str, language: Language, tiles: TileSet) -> list[Notice]:
    """What is amiss when the list `name` is played with `tiles`."""
    notices = []
    if language.name and language.differs_from(tiles):
        theirs, ours = language.name.title(), str(language_of(tiles)).title()
        fitting = _that_fit(language.name, tiles)
        if language.is_sure:
            text = f"the word list {name} is {theirs}, but the tiles are {ours}"
            text += f": use a list in {ours}, or {fitting}"
            notices.append(Notice("list_misfit", text, language=language_of(tiles)))
        else:
            text = f"the word list {name} does not look {ours} but {theirs}, which {fitting} would fit"
            rules = _presets(language.name, tiles)[0]
            notices.append(Notice("list_language", text, rules=rules, language=language_of(tiles)))
    if language.folded_for:
        text = (
            f"the word list {name} was stored as the {language.folded_for} tiles spell it, so it lacks "
            f"the accents of the {tiles.name} tiles: add it again from its file"
        )
        notices.append(Notice("list_folded", text))
    return notices


def _presets(language: str, tiles: TileSet) -> list[str]:
    return list(map(in_english, presets_that_fit(language, preset_with(tiles) or "classic")))


def _that_fit(language: str, tiles: TileSet) -> str:
    return f"the rules {' or '.join(_presets(language, tiles))}"

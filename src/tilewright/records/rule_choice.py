"""The rules that a record was played by: those given, or named, or that its list and its scores point to."""

import contextlib
from collections.abc import Sequence
from dataclasses import replace

from tilewright.errors import FormatError, TilewrightError
from tilewright.records import header
from tilewright.records.gcg import Entry, Line
from tilewright.records.replay import START, Replay
from tilewright.rules.languages import language_of, names_a_game, rules_for
from tilewright.rules.ruleset import Rules
from tilewright.rules.tiles import TileSet
from tilewright.words import stored
from tilewright.words.lexicon import Lexicon, Words, own_tiles
from tilewright.words.pairing import RulesLike, list_for

_LINES_TO_GUESS_FROM = 200


def choose_rules(
    lines: Sequence[Line],
    seats: Sequence[header.Seat],
    given: RulesLike,
    lexicon: Words | None,
    warnings: list[str],
) -> Rules:
    if given is not None:
        return _given(lines, given, lexicon)
    rules = header.named_rules(lines, warnings)
    if rules is None:
        rules = _fitting(lines, seats, rules_for(None, _tiles_of_list(lines, lexicon)), warnings)
    elif rules.name == "spanish" and not header.pragma_named(lines, header.OWN_RULES):
        rules = _spanish(lines, seats, rules)
    return header.as_challenged(rules, lines)


def likely_tiles(pragmas: Sequence[Line], given: RulesLike, lexicon: Words | None) -> TileSet:
    """For choosing a code page, before the record can be read."""
    with contextlib.suppress(TilewrightError):
        if given is not None:
            return _given(pragmas, given, lexicon).tiles
        named = header.named_rules(pragmas, [])
        return named.tiles if named else _tiles_of_list(pragmas, lexicon)
    return Rules.load().tiles


def are_named(rules: Rules, lines: Sequence[Line]) -> bool:
    """Whether the lines give just these rules, to a reader who has their lexicon and to one who has not."""
    try:
        named = header.named_rules(lines, [])
    except FormatError:
        return False
    readings = [named] if named else [Rules.load(), rules_for(None, _tiles_of_list(lines, None))]
    return all(header.as_challenged(reading, lines) == rules for reading in readings)


def _tiles_of_list(lines: Sequence[Line], lexicon: Words | None) -> TileSet:
    return (header.tiles_of_lexicon(lines) if lexicon is None else own_tiles(lexicon)) or Rules.load().tiles


def _given(lines: Sequence[Line], given: RulesLike, lexicon: Words | None) -> Rules:
    """The name of a game leaves its language to the list, or to the tiles that the record names."""
    if not names_a_game(given):
        return rules_for(given, Rules.load().tiles)
    with contextlib.suppress(FormatError):
        if lexicon is None and (named := header.named_rules(lines, [])):
            return rules_for(given, named.tiles)
    return rules_for(given, _tiles_of_list(lines, lexicon))


def _replayed(lines: Sequence[Line], seats: Sequence[header.Seat], rules: Rules) -> Replay:
    return Replay(lines, seats, rules, Lexicon.from_words([], rules.tiles), False)


def _spanish(lines: Sequence[Line], seats: Sequence[header.Seat], as_on_woogles: Rules) -> Rules:
    """The preset stalls a game at other counts. It is used where only it explains how this one ends."""
    preset = replace(Rules.load("spanish"), layout=as_on_woogles.layout)
    is_preset = (
        _replayed(lines, seats, as_on_woogles).ends_otherwise
        and not _replayed(lines, seats, preset).ends_otherwise
    )
    return preset if is_preset else as_on_woogles


def _fitting(lines: Sequence[Line], seats: Sequence[header.Seat], usual: Rules, warnings: list[str]) -> Rules:
    """The `usual` rules, unless the tiles and scores of a record that names none fit another preset."""
    entries = [replace(line, total=None) for line in lines if isinstance(line, Entry)][:_LINES_TO_GUESS_FROM]
    plays = sum(entry.kind == "play" for entry in entries)
    opening: list[Line] = [*filter(None, [header.pragma_named(lines, START)]), *entries]

    def misfits(rules: Rules) -> int:
        try:
            return _replayed(opening, seats, rules).wrong_scores
        except TilewrightError:
            return plays + 1

    wrong = misfits(usual)
    if wrong < 3 and wrong <= plays:
        return usual
    others = sorted(
        map(Rules.load, Rules.presets()), key=lambda each: language_of(each.tiles) != language_of(usual.tiles)
    )
    counts = list(map(misfits, others))
    fewest = min(counts)
    if fewest * 3 >= wrong or fewest * 4 > plays:
        return usual
    fitting = [rules for rules, count in zip(others, counts, strict=True) if count == fewest]
    if language_of(fitting[0].tiles) != language_of(
        usual.tiles
    ):  # A language that the user plays is likelier.
        fitting.sort(key=lambda rules: list_for(rules.tiles) == stored.DEFAULT)
    best = fitting[0]
    rivals = [rules.name for rules in fitting if language_of(rules.tiles) != language_of(best.tiles)]
    doubt = f", though they fit {', '.join(rivals)} as well" if rivals else ""
    warnings.append(
        f"the file names no rules; its tiles and scores fit {best.name}, so those are used{doubt}"
    )
    return best

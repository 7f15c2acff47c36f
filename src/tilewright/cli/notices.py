"""The command's words for the library's notices: they name the flag or the command that settles each."""

import shlex

from tilewright.cli.list_wording import with_flag
from tilewright.notices import Wording


def _game_flags(lexicon: str | None, rules: str | None) -> str:
    return f"--lexicon {shlex.quote(lexicon or 'FILE')} --rules {shlex.quote(rules or 'FILE')}"


def _train(text: str, lexicon: str | None, rules: str | None) -> str:
    return f"{text}; for better ones, run: tilewright train {_game_flags(lexicon, rules)}"


def _train_network(text: str, lexicon: str | None, rules: str | None) -> str:
    return (
        f"{text}; to train one for this game, run: tilewright train --network {_game_flags(lexicon, rules)}"
    )


def _train_quickly(text: str, lexicon: str | None, rules: str | None) -> str:
    from tilewright.evaluation.leaves import QUICK_RACKS

    return f"{_train(text, lexicon, rules)} --racks {QUICK_RACKS}"


def _add_list(doubt: str, setting: str, value: object, **_: object) -> str:
    return f"{with_flag(doubt, setting, value)} with: tilewright lexicon add"


WORDING: Wording = {
    "assumed_lexicon": "{text}: give your own with --lexicon",
    "date_in_doubt": "{text}: change that with: tilewright games amend GAME --date YYYY-MM-DD",
    "default_rules": "{text}: see tilewright defaults, or give --rules",
    "file_encoding": "{text}: for that, give --encoding {encoding}",
    "fallback": "{text}",
    "fuller_record": "{text}; to replace it, run: tilewright games amend {game} FILE",
    "interrupted": "{text}",
    "known_tiles": "{text}",
    "leaves_for_other_rules": "{text}",
    "leaves_guessed": _train_quickly,
    "leaves_incomplete": "{text}",
    "leaves_nearest": _train,
    "leaves_undertrained": _train,
    "leaves_unreadable": _train,
    "list_bundled": "{text}: name the copy with --name",
    "list_definitions": _add_list,
    "list_encoding": _add_list,
    "list_folded": "{text}",
    "list_heading": "{text}",
    "list_language": "{text}: give --rules {rules}. If the tiles are right, settle it with: "
    "tilewright lexicon add FILE --language {language}",
    "list_misfit": "{text}",
    "list_named": "{text}",
    "list_nouns": "{text}",
    "list_scrambled": "{doubt} with --rules {rules}",
    "list_title": _add_list,
    "list_total": "{text}",
    "near_twin": "{text}; if it corrects that game, run: tilewright games remove {game}, and then: "
    "tilewright games amend {other} FILE",
    "network_untrained": _train_network,
    "no_scores": "{text} Give them with --scores.",
    "no_word_list": "{text}: give one with --lexicon, or keep one with: "
    "tilewright lexicon add FILE --rules {rules}",
    "other_premiums": "{text}: give the board's own with --rules",
    "partial_rack": "{text}: give the whole of it with --rack",
    "picture_needs_rules": "{text}: give the board's own with --rules",
    "picture_no_values": "{text}",
    "picture_other_squares": "{text}",
    "picture_own_squares": "{text}",
    "picture_rack": "{text}: when you analyse the picture, give your whole rack with --rack",
    "picture_rules": "{text}: say which with --rules",
    "picture_scores": "{text}: give them with --scores, yours first",
    "picture_values": "{text}: give the game's own with --rules",
    "preendgame_estimates": "{text}",
    "record_over": "{text}: choose a position with --turn N",
    "short_rack": "{text}",
    "who_are_you": "{text}. Say it once with `tilewright games me NAME`, or give --player",
}
"""By kind. A notice that needs nothing added has "{text}", which is the library's own words."""

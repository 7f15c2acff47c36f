"""The app's words for the library's notices: they name the field or the button that settles each."""

from tilewright.notices import Wording

_SETTINGS = {"definitions": "After each word", "encoding": "Encoding", "skip_lines": "Lines to skip"}
_TRAIN = "{text}; the command `tilewright train` learns better ones"


def _add_list(doubt: str, setting: str, **_: object) -> str:
    return f"{doubt} the setting “{_SETTINGS.get(setting, setting)}”, and add the file again"


WORDING: Wording = {
    "assumed_lexicon": "{text}: give your own under Word list",
    "date_in_doubt": "{text}: change that under My games",
    "default_rules": "{text}",
    "file_encoding": "{text}: if its letters are wrong, save it as UTF-8",
    "fallback": "{text}",
    "fuller_record": "{text}; to change it, use Amend",
    "interrupted": "{text}",
    "known_tiles": "{text} Change that under Their tiles.",
    "leaves_for_other_rules": "{text}",
    "leaves_guessed": "{text}; the button Learn makes better ones",
    "leaves_incomplete": "{text}",
    "leaves_nearest": _TRAIN,
    "leaves_undertrained": _TRAIN,
    "leaves_unreadable": _TRAIN,
    "list_bundled": "{text}",
    "list_definitions": _add_list,
    "list_encoding": _add_list,
    "list_folded": "{text}",
    "list_heading": "{text}",
    "list_language": "{text}. Adding the file again with its Language chosen settles it.",
    "list_misfit": "{text}",
    "list_named": "{text}",
    "list_nouns": "{text}",
    "list_scrambled": "{text}: choose that under Language",
    "list_title": _add_list,
    "list_total": "{text}",
    "near_twin": "{text}; if they are one game, remove either under My games",
    "network_untrained": "{text}; the command `tilewright train --network` learns one for this game",
    "no_scores": "{text} Type them under Your score and Their score.",
    "no_word_list": "{text}: add one under Word list",
    "other_premiums": "{text}",
    "partial_rack": "{text}: type the whole of it under Your rack",
    "picture_needs_rules": "{text}: choose rules with a board of that size, and give the picture again",
    "picture_no_values": "{text}",
    "picture_other_squares": "{text}: paint the right ones under Premiums",
    "picture_own_squares": "{text}",
    "picture_rack": "{text}: type the whole of it under Your rack",
    "picture_rules": "{text}: change that under Rules",
    "picture_scores": "{text}",
    "picture_values": "{text}: choose the game under Rules",
    "preendgame_estimates": "{text}",
    "record_over": "{text}: choose an earlier turn",
    "short_rack": "{text}",
    "who_are_you": "{text}. Choose your name under My games",
}
"""By kind. A notice that needs nothing added has "{text}", which is the library's own words."""

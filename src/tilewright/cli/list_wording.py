"""The command's words for what was in doubt in a text word list."""

from tilewright.notices import Wording


def with_flag(doubt: str, setting: str, value: object, **_: object) -> str:
    flag = setting.replace("_", "-")
    if isinstance(value, bool):
        return f"{doubt} --{'' if value else 'no-'}{flag}"
    return f"{doubt} --{flag} {value}"


ADDING: Wording = {
    **dict.fromkeys(["list_definitions", "list_encoding", "list_title"], with_flag),
    "list_language": "{text}: add it with --rules {rules}, or if it is right, with --language {language}",
    "list_named": "{text}. If it is English, use --language english",
    "list_scrambled": "{doubt} with --rules {rules}",
}
"""For `lexicon add`, which has the flags."""

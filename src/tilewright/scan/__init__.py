"""From a picture of a game to a draft board."""

from importlib.util import find_spec

from tilewright.errors import TilewrightError
from tilewright.files import StrPath
from tilewright.scan.reading import Reading
from tilewright.words.lexicon import Words
from tilewright.words.pairing import NO_DEFAULTS, Defaults, RulesLike


def read_picture(
    picture: StrPath | bytes, *, rules: RulesLike = None, lexicon: Words | None = None
) -> Reading:
    """Read the board, the rack and the scores in a screenshot: a PNG, JPEG or WebP file, or its bytes.

    Without `rules`, the preset is told from the premium squares and the tiles' values; `classic` and
    `wordfeud` leave only the language to tell. Check the result's `doubts` and `notices` before you trust
    its `draft`. Raises `PictureError` if no whole board shows, `FormatError` for a file that is damaged or
    no picture, and `LimitError` for one that is too large.
    """
    return read_with(picture, rules, lexicon, NO_DEFAULTS)


def read_with(
    picture: StrPath | bytes, rules: RulesLike, lexicon: Words | None, defaults: Defaults
) -> Reading:
    """`read_picture`, with a user's usual list and rules for whatever the picture leaves open."""
    if find_spec("PIL") is None:
        raise TilewrightError(
            'reading a picture needs Pillow: in a clone of Tilewright, pip install ".[scan]"'
        )
    from tilewright.scan.reader import read

    return read(picture, rules, lexicon, defaults)

"""Word searches, word lists, the choices on offer, and Scavenge."""

from pydantic import Field

from tilewright.web.models.base import Answer, Line
from tilewright.web.models.positions import Rules


class FoundWord(Answer):
    word: str
    tiles: str = Field(description="The word with any blanks in lower case.")
    length: int
    score: int
    chance: float = Field(description="Of drawing tiles that spell it from a full bag.")
    definition: str | None
    alphagram: str


class HookedWord(FoundWord):
    front: list[str]
    back: list[str]
    inner_front: bool = Field(description="Whether a word is left without its first tile.")
    inner_back: bool
    probability_order: int


class WordSearch(Answer):
    warnings: list[str] = Field(description="Letters that were read as others, since the tiles lack them.")


class FoundWords(WordSearch):
    count: int = Field(description="Of all that were found.")
    words: list[FoundWord] | list[HookedWord] = Field(description="The second kind with `hooks`.")


class Hooks(WordSearch):
    word: str
    valid: bool
    front: list[str]
    back: list[str]
    definition: str | None
    inner_front: bool = Field(description="Whether a word is left without its first tile.")
    inner_back: bool


class Judgement(WordSearch):
    valid: bool
    words: list[str]
    invalid: list[str]


class WordList(Answer):
    name: str
    bundled: bool
    words: int
    tiles: str
    problem: str = Field(description="Why it cannot be read; empty if it can.")


class AddedList(Answer):
    name: str
    words: int
    tiles: str
    encoding: str | None = Field(description="Null for a file that is no text.")
    definitions: int
    skipped: str = Field(description="A sentence on any entries that were left out.")
    skipped_examples: dict[str, list[str]] = Field(description="By reason.")
    respelled: int = Field(description="How many entries the tiles spell differently.")
    respelled_examples: dict[str, str]
    warnings: list[str] = Field(description="Where the file could have been read in another way.")


class EditedList(Answer):
    name: str
    words: int
    added: list[str]
    removed: list[str]
    unchanged: list[str] = Field(description="Those that were in it already, or were not in it.")


class Pairing(Answer):
    rules: str = Field(description="What to send as `rules`.")
    lexicon: str
    warnings: list[str]
    can_learn: bool = Field(description="Whether its leave values are a guess that a short training beats.")


class Defaults(Answer):
    """What the user's defaults come to."""

    rules: str
    lexicon: str
    problem: str = Field(description="Why they cannot be read; empty if they can.")


class LearningLine(Line):
    share: float = Field(description="Of the work that is done, from 0 to 1.")


class InstalledLeaves(Answer):
    name: str
    note: str


class Level(Answer):
    name: str
    about: str


class Options(Answer):
    version: str
    rules: list[str] = Field(description="The presets.")
    languages: list[str]
    lexicons: list[WordList]
    levels: list[Level] = Field(description="Weakest first.")
    defaults: Defaults


class ScoredWord(Answer):
    word: str
    score: int


class RefusedWord(Answer):
    place: int = Field(description="In the `words` that were sent, from 0.")
    problem: str


class ScavengePlay(Answer):
    hand: str
    rules: Rules
    words: list[ScoredWord] = Field(description="Yours: up to the first that cannot be made, unless `go_on`.")
    score: int
    unused: list[str]
    problem: str | None = Field(description="Why that word cannot be made.")
    refused: list[RefusedWord]


class Solution(Answer):
    words: list[ScoredWord]
    score: int
    optimal: bool = Field(description="Whether it is proven that no play scores more.")


class SolvedScavengePlay(ScavengePlay):
    greedy: Solution
    best: Solution

"""Finding a mistyped word.

It often fits where it is, and only a later play shows that something is wrong. So each suspect is respelled
as the words that are one slip of the fingers away, and the rest of the sheet is tried with each of those.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from tilewright.errors import FormatError
from tilewright.game import referee
from tilewright.game.move import Move
from tilewright.locks import cached_property
from tilewright.records.sheets.search import Play, Reading, Search
from tilewright.records.sheets.spots import INVALID_WORD, WRONG_SCORE
from tilewright.rules.alphabet import LETTER_MASK
from tilewright.rules.tiles import spell

_MOST_BOARDS = 10_000
"""That are looked at for one sheet."""
_MOST_SPELLINGS = 3
_UNPLACED = WRONG_SCORE + 1
"""The strain of each play from the first that fits nowhere."""


class _Typo(NamedTuple):
    gain: int
    """The strain that respelling takes off the sheet."""
    spellings: list[str]
    reaches_the_end: bool


class Proofreader:
    """`reading` is the sheet's best, if it has one."""

    def __init__(self, search: Search, reading: Reading | None) -> None:
        self._search, self._plays, self._lexicon = search, search.plays, search.empty.lexicon
        self._reading, self._boards, self._found = reading, _MOST_BOARDS, dict[int, _Typo | None]()

    def check(self) -> None:
        """Refuse the sheet if respelling one word would mend more than a single wrong score."""
        if self._reading and self._reading.strain <= WRONG_SCORE:
            return
        suspects = [at for at, play in enumerate(self._plays) if play.finder.letters and not play.is_starred]
        unlisted = [at for at in suspects if self._is_unlisted(self._plays[at])]
        is_amiss = not self._reading or sum(bool(spot.miss) for spot in self._reading.spots) > 1
        listed = [
            at
            for at in reversed(suspects)
            if is_amiss and at <= self._slip < len(self._plays) and at not in unlisted
        ]
        for group in unlisted, listed:
            typos = [(typo, self._plays[at]) for at in group if (typo := self._typo(at))]
            typo, play = max(typos, key=lambda each: each[0].gain, default=(None, None))
            if typo and play and typo.gain > WRONG_SCORE:
                raise FormatError(self._complaint(play, typo))

    def check_before_asking(self, turn: int) -> None:
        """There is no use in asking where a word lies that the list lacks, if another fits better."""
        at, play = next((at, play) for at, play in enumerate(self._plays) if play.turn == turn)
        if self._is_unlisted(play) and not play.is_starred and (typo := self._typo(at)) and typo.gain:
            raise FormatError(self._complaint(play, typo))

    def remarks(self, moves: Sequence[Move]) -> Iterator[str]:
        """On each play that stands, is not starred, and makes a word that the list lacks."""
        for at, (play, move) in enumerate(zip(self._plays, moves, strict=True)):
            if play.is_withdrawn or play.is_starred or not (lacking := referee.phonies(self._lexicon, move)):
                continue
            typo = self._typo(at) if self._is_unlisted(play) else None
            guess = f", perhaps for {' or '.join(typo.spellings)}" if typo else ""
            yield (
                f"line {play.entry.line}: {self._lexicon.name} lacks {', '.join(lacking)}, which stands; "
                f"check {play} for a slip{guess}"
            )

    def _complaint(self, play: Play, typo: _Typo) -> str:
        word, spellings = self._spelt(play.finder.letters), " or ".join(typo.spellings)
        doubt = f"is not in {self._lexicon.name}" if self._is_unlisted(play) else "may be mistyped"
        return (
            f"line {play.entry.line}: {word} {doubt}, and {'the' if typo.reaches_the_end else 'more of the'} "
            f"sheet fits with {spellings}: correct it, or write {word}* if it was played so"
        )

    def _is_unlisted(self, play: Play) -> bool:
        letters = play.finder.letters
        return len(letters) > 1 and not play.is_withdrawn and not referee.is_word(self._lexicon, letters)

    def _spelt(self, letters: bytes) -> str:
        return spell(self._search.empty.rules.tiles, letters)

    @cached_property
    def _trail(self) -> list[list[Reading]]:
        """The readings of the sheet as it is written, before each play and after the last that fits."""
        trail = [[self._search.start]]
        for play in self._plays:
            if not (readings := self._search.follow(trail[-1], play)):
                break
            trail.append(readings)
        return trail

    @cached_property
    def _slip(self) -> int:
        """The first play that misses its score or fits nowhere; with none, the number of plays."""
        misses = (at for at, readings in enumerate(self._trail[1:]) if readings[0].miss)
        return next(misses, len(self._trail) - 1)

    def _typo(self, at: int) -> _Typo | None:
        """The spellings of a play with which the sheet fits best, if that is no worse than as written."""
        if at not in self._found:
            self._found[at] = self._respell(at) if at < len(self._trail) else None
        return self._found[at]

    def _respell(self, at: int) -> _Typo | None:
        play, trail = self._plays[at], self._trail
        written = trail[-1][0].strain + _UNPLACED * (len(self._plays) + 1 - len(trail))
        written = written if self._reading is None else min(written, self._reading.strain)
        best: _Typo | None = None
        for letters in _near(play.finder.letters, len(self._search.empty.rules.tiles.letters)):
            if self._boards > 0 and referee.is_word(self._lexicon, letters):
                least, tried = best.gain if best else 0, self._try(at, letters)
                strain, unplaced = tried or (written + 1, 0)
                if (gain := written - strain - _UNPLACED * unplaced) >= least:
                    best = best if best and gain == least else _Typo(gain, [], not unplaced)
                    best.spellings.append(self._spelt(letters))
        return best and best._replace(spellings=[*dict.fromkeys(best.spellings)][:_MOST_SPELLINGS])

    def _try(self, at: int, letters: bytes) -> tuple[int, int] | None:
        """With this play respelled, the strain of the plays that then fit, and how many do not.

        None if it misses its own score, falls behind the sheet as written, or replaces a word for nothing.
        """
        own, readings = self._plays[at], self._trail[at]
        plays = [replace(own, finder=own.finder.respelled(letters)), *self._plays[at + 1 :]]
        for place, play in enumerate(plays, at):
            self._boards -= len(readings)
            after = self._search.follow(readings, play)
            after = [each for each in after if not each.spots[at].miss]
            if not after:
                return (readings[0].strain, len(self._plays) - place) if place > at else None
            for written in self._trail[place + 1 : place + 2]:
                gain = written[0].strain - after[0].strain
                if gain < -INVALID_WORD or (gain <= 0 and place == self._slip and not self._is_unlisted(own)):
                    return None
            readings = after
        return readings[0].strain, 0


def _near(word: bytes, kinds: int) -> list[bytes]:
    """With two letters swapped, or one changed, dropped or added: the likelier slips first."""
    cuts = [(word[:at], word[at:]) for at in range(len(word) + 1)]
    letters = [bytes([code]) for code in range(1, kinds + 1)]
    swapped = [head + tail[1::-1] + tail[2:] for head, tail in cuts[:-2]]
    changed = [
        head + bytes([letter[0] | tail[0] & ~LETTER_MASK]) + tail[1:]
        for head, tail in cuts[:-1]
        for letter in letters
    ]
    dropped = [head + tail[1:] for head, tail in cuts[:-1] if len(word) > 2]
    added = [head + letter + tail for head, tail in cuts for letter in letters]
    return [each for each in dict.fromkeys(swapped + changed + dropped + added) if each != word]

"""Proving who wins with one tile in the bag, with no regard to spread.

Results are counted in halves of a win, so that a tie is 1 and a win is 2. A move's total is their sum over
the tiles that may be in the bag, and a player makes the move with the highest total.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache

from tilewright.game.bridge import KernelMove, from_kernel, to_kernel
from tilewright.game.ending import Countdown, win_share
from tilewright.game.move import Move
from tilewright.kernel.endgame.solver import FULL_BUDGET, HARD, LIKELY, REFUTED
from tilewright.search.preendgame.scenarios import QUICK_BUDGET, UNKNOWN, WIN, Finisher, Halves, Scenario

_BATCHES = (6, 48, None)  # The plays that score most come first, so that the rest face a higher floor.
_FIRST_PATIENCE = 400
_FAVOURITES = 3
_FAVOURITE_PATIENCE = 100  # times that for any other play
_KEPT_CONTESTS = 64


class Contest:
    """Some plays of one position, each searched only until it has lost too many draws to matter.

    What is proven stays, so a call that the finisher cuts short can be made again.
    """

    def __init__(
        self, finisher: Finisher, scenario: Scenario, tiles: bytes, plays: Sequence[KernelMove]
    ) -> None:
        self._finisher, self._plays, self._view = finisher, plays, finisher.view(scenario)
        self.copies = Counter(bytes([tile]) for tile in tiles)
        self._scenarios = {tile: scenario.with_bag(tile) for tile in self.copies}
        self._numbers = {play: number for number, play in enumerate(plays)}
        self._known = {tile: [UNKNOWN] * len(plays) for tile in self.copies}
        self._verdicts = {tile: bytearray(len(plays)) for tile in self.copies}
        self._hopes = [WIN * len(tiles)] * len(plays)
        self._patience, self._tried = _FIRST_PATIENCE, [0] * len(plays)
        self._asked, self._refuted = Counter[bytes](), Counter[bytes]()
        self._leader = 0
        self._guesses: dict[int, dict[bytes, int]] = {}
        self.best = -1
        """The highest total that a play is proven to have."""

    @property
    def ceiling(self) -> int:
        """No play has a higher total."""
        return max(self._hopes, default=-1)

    @property
    def leader(self) -> Move:
        return self._move(self._leader)

    def known_of(self, play: KernelMove) -> dict[bytes, Halves]:
        """What is proven of a play, by tile. Empty if it is not in this contest."""
        number = self._numbers.get(play)
        return (
            {}
            if number is None
            else {tile: known[number] for tile, known in self._known.items() if known[number] != UNKNOWN}
        )

    def beats(self, floor: int) -> bool:
        """Whether some play has a total above `floor`. Hard endgames wait until the easy ones are done."""
        while self.best <= floor < self.ceiling:
            favourite = self._favourite(floor)
            if favourite is not None and self._decide(favourite, floor, _FAVOURITE_PATIENCE * self._patience):
                return True
            for end in _BATCHES:
                batch = self._above(floor, range(len(self._plays))[:end])
                self._sift(batch, floor)
                for number in sorted(self._above(floor, batch), key=self._promise, reverse=True):
                    if self._tried[number] < self._patience:
                        self._decide(number, floor, self._patience)
                        self._tried[number] = self._patience
                    if self.best > floor:
                        return True
            self._patience *= 4
        return self.best > floor

    def result_of_best(self, tile: bytes) -> int:
        """What the best play makes of one tile. Spread breaks a tie, where that makes any difference."""
        while self.beats(self.best):
            pass
        floor = self.best - 1
        self._sift(self._above(floor, range(len(self._plays))), floor)
        rivals, result = self._above(floor, range(len(self._plays))), self._result(self._leader, tile)
        if any(self._result(number, tile) != result and self._decide(number, floor) for number in rivals):
            tied = [number for number in rivals if self._decide(number, floor)]
            return self._result(max(tied, key=self._margins), tile)
        return result

    def _move(self, number: int) -> Move:
        return from_kernel(self._view, self._plays[number])

    def _after(self, number: int, tile: bytes) -> Scenario:
        return self._scenarios[tile].after(self._move(number), self._view.rules)

    def _above(self, floor: int, numbers: Iterable[int]) -> list[int]:
        return [number for number in numbers if self._hopes[number] > floor]

    def _favourite(self, floor: int) -> int | None:
        """A play that seems to be above `floor`. Each try is the best for the last one's worst tile."""
        tile = min(self.copies)
        for _ in range(_FAVOURITES if self._finisher.can_sift else 0):
            play = self._finisher.best_play(self._scenarios[tile])
            number = None if play is None else self._numbers.get(to_kernel(self._view, play))
            if number is None:
                break
            if number not in self._guesses:
                self._guesses[number] = {
                    each: self._margin(number, each, QUICK_BUDGET) for each in self.copies
                }
            margins = self._guesses[number]
            total = sum(copies * WIN * win_share(margins[each]) for each, copies in self.copies.items())
            if min(total, self._hopes[number]) > floor:
                return number
            tile = min(margins, key=margins.__getitem__)
        return None

    def _promise(self, number: int) -> int:
        return sum(copies for tile, copies in self.copies.items() if self._verdicts[tile][number] == LIKELY)

    def _killers(self) -> list[bytes]:
        """The tiles, with those that have cost the plays most first."""
        return sorted(
            self.copies,
            key=lambda tile: -self.copies[tile] * (self._refuted[tile] + 1) / (self._asked[tile] + 2),
        )

    def _note(self, number: int, tile: bytes, found: Halves) -> None:
        earlier = self._known[tile][number]
        self._known[tile][number] = known = earlier.within(found)
        self._hopes[number] -= self.copies[tile] * (earlier.most - known.most)

    def _sift(self, numbers: list[int], floor: int) -> None:
        """Refute many plays at once, one tile after another."""
        lost = Halves(0, 0)
        for tile in self._killers() if self._finisher.can_sift else ():
            verdicts, known = self._verdicts[tile], self._known[tile]
            asked = [
                each for each in self._above(floor, numbers) if not verdicts[each] and known[each] == UNKNOWN
            ]
            if not asked:
                continue
            found = self._finisher.sift(
                self._scenarios[tile], [self._plays[each] for each in asked], _FIRST_PATIENCE
            )
            for number, verdict in zip(asked, found, strict=True):
                if verdict in (REFUTED, LIKELY, HARD):
                    verdicts[number] = verdict
                    self._asked[tile] += 1
                if verdict == REFUTED:
                    self._refuted[tile] += 1
                    self._note(number, tile, lost)
            self._finisher.check()

    def _result(self, number: int, tile: bytes, patience: int | None = None) -> int:
        """The least that a play is proven to make of a tile, which is exact unless `patience` runs out."""
        if not self._known[tile][number].is_decided:
            self._note(
                number, tile, self._finisher.winner(self._after(number, tile), patience).flipped().halves
            )
            self._finisher.check()
        return self._known[tile][number].least

    def _decide(self, number: int, floor: int, patience: int | None = None) -> bool:
        """Whether a play's total is proven to be above `floor`. It is dropped as soon as it cannot be."""
        total = 0
        for tile in sorted(self._killers(), key=lambda tile: self._verdicts[tile][number] == LIKELY):
            if self._hopes[number] <= floor:
                return False
            total += self.copies[tile] * self._result(number, tile, patience)
        if total > self.best:
            self.best, self._leader = total, number
        return total > floor

    def _margin(self, number: int, tile: bytes, budget: int) -> int:
        margin = -self._finisher.endgame(self._after(number, tile), budget).margin
        self._finisher.check()
        return margin

    def _margins(self, number: int) -> int:
        return sum(copies * self._margin(number, tile, FULL_BUDGET) for tile, copies in self.copies.items())


class LastTile:
    """What a player who cannot see the last tile is proven to make of it, by their best move.

    Unless the game `is_plain`, with no exchange and no tile known to be on a rack, only sure wins count.
    """

    def __init__(self, finisher: Finisher, is_plain: bool) -> None:
        self._finisher, self._is_plain = finisher, is_plain
        self._contest = lru_cache(_KEPT_CONTESTS)(self._new_contest)
        self._result = lru_cache(1 << 14)(self._prove)

    def result(self, scenario: Scenario, depth: int) -> Halves:
        """For the player on turn. A `depth` of 0 looks only for a play that wins nearly always.

        Any more follows the passes to the end of the game. Whether a player would pass rests on the other
        tiles that they must reckon with, and those get one less.
        """
        return self._result(scenario, depth if self._is_plain else 0)

    def _new_contest(self, seen: Scenario) -> Contest:
        return Contest(self._finisher, seen, seen.other, self._finisher.plays(seen))

    def _prove(self, scenario: Scenario, depth: int) -> Halves:
        if final := self._finisher.final(scenario):
            return final.halves
        # A play starts the counts of scoreless turns afresh, so one contest serves for them all.
        seen = scenario.seen()._replace(countdown=Countdown())
        if depth:
            return self._weigh_pass(scenario, seen, depth)
        # The best move wins at least as often as any play. So it wins here if the rest are too few.
        contest = self._contest(seen)
        slack = contest.copies[scenario.bag] if self._is_plain else 1
        return Halves(WIN, WIN) if contest.beats(WIN * contest.copies.total() - slack) else UNKNOWN

    def _weigh_pass(self, scenario: Scenario, seen: Scenario, depth: int) -> Halves:
        def by_passing(tile: bytes) -> Halves:
            after = scenario.with_bag(tile).passed(self._finisher.rules)
            return self.result(after, depth - (tile != scenario.bag)).flipped()

        # 1. Often it is no matter which move is made.
        if self._finisher.every_play_loses(scenario):
            if not by_passing(scenario.bag).most:
                return Halves(0, 0)
        elif (sure := self.result(scenario, 0)).is_decided:
            return sure

        # 2. Or else no matter whether it is the best play or the pass.
        contest, passing = self._contest(seen), by_passing(scenario.bag)
        if contest.ceiling < 0:
            return passing
        playing = Halves(*[contest.result_of_best(scenario.bag)] * 2)
        if playing == passing:
            return playing

        # 3. Or else one of them wins more often.
        least, most = 0, WIN * contest.copies.total()
        for tile, copies in contest.copies.items():
            found = by_passing(tile)
            least, most = least + copies * found.least, most - copies * (WIN - found.most)
            if most < contest.best or least > contest.best:
                return playing if most < contest.best else passing
        return Halves(min(playing.least, passing.least), max(playing.most, passing.most))

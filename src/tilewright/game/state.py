"""What a position is inside: tile codes and counts. `state_of` gives that of a `Position`."""

from dataclasses import dataclass, field, replace

from tilewright.game import board
from tilewright.game.ending import Countdown, Ending, ending_of, final_scores
from tilewright.game.move import RACK_CODE, Move, codes_of
from tilewright.locks import cached_property
from tilewright.rules.ruleset import Rules
from tilewright.words.lexicon import Lexicon


def without(codes: bytes, taken: bytes) -> bytes:
    """`codes` less one of each of `taken`."""
    for code in taken:
        codes = codes.replace(bytes([code]), b"", 1)
    return codes


@dataclass(frozen=True, eq=False)
class State:
    """Nothing here is checked: see `problems.checked`. Change one with `dataclasses.replace`."""

    rules: Rules
    lexicon: Lexicon
    squares: bytes
    racks: tuple[bytes, ...] = (b"", b"")
    """The tiles known to be on each rack, sorted. Like `scores`, they start with the player on turn."""
    scores: tuple[int, ...] = (0, 0)
    countdown: Countdown = field(default_factory=Countdown)
    last_move: Move | None = None
    known_ending: Ending | None = None
    """Why the game is over, for where the tiles and counts may not show it."""
    goes_on: bool = False
    """Whether a record has a turn here although someone is out, such as the price of a failed challenge."""

    @classmethod
    def empty(cls, rules: Rules, lexicon: Lexicon, players: int = 2) -> "State":
        squares = bytes(rules.layout.width * rules.layout.height)
        return cls(rules, lexicon, squares, (b"",) * players, (0,) * players)

    @property
    def players(self) -> int:
        return len(self.scores)

    @property
    def rack(self) -> bytes:
        return self.racks[0]

    @property
    def lead(self) -> int:
        """Of the player on turn, over the best of the others."""
        return self.scores[0] - max(self.scores[1:])

    @cached_property
    def unseen(self) -> bytes:
        """The full set less the board and `rack`, sorted."""
        seen = self.squares.translate(RACK_CODE, b"\0") + self.rack
        counts = enumerate(self.rules.tiles.counts)
        return b"".join([bytes([code]) * (count - seen.count(code)) for code, count in counts])

    @property
    def loose(self) -> bytes:
        """The unseen tiles that are not known to be on a rack."""
        return without(self.unseen, b"".join(self.racks[1:]))

    @cached_property
    def bag_size(self) -> int:
        """`unseen` less the other racks, which are full while the tiles last. `rack` is taken as it is."""
        on_board = len(self.squares) - self.squares.count(0)
        on_racks = len(self.rack) + (self.players - 1) * self.rules.rack_size
        return max(0, sum(self.rules.tiles.counts) - on_board - on_racks)

    @property
    def most_exchanged(self) -> int:
        """How many tiles the player on turn may exchange."""
        bag = self.bag_size
        return min(bag, self.rules.rack_size) if bag >= self.rules.exchange_minimum else 0

    @cached_property
    def ending(self) -> Ending | None:
        """Why the game is over. Someone is out if too few tiles are left to put one on every rack."""
        is_out = not self.bag_size and len(self.loose) < self.racks.count(b"") and any(self.squares)
        return self.known_ending or ending_of(self.rules, self.countdown, is_out and not self.goes_on)

    @property
    def identity(self) -> tuple[object, ...]:
        """What makes two positions the same."""
        countdown = self.countdown if self.rules.pass_limit else self.countdown._replace(passes=0)
        return self.squares, self.racks, self.scores, countdown, self.ending, self.rules, self.lexicon.digest

    def with_rack(self, rack: bytes) -> "State":
        return replace(self, racks=(rack, *self.racks[1:]))

    def after(self, move: Move) -> "State":
        """With `move` made and the next player on turn. Nobody draws, and no leftovers are counted."""
        codes, others = codes_of(move), self.racks[1:]
        if len(others) == 1 and self.rack and not self.bag_size:
            others = (self.unseen,)
        bag_when_dealt = self.bag_size - self.rules.rack_size + len(self.rack)
        empties_bag = move.kind == "play" and len(codes.tiles) >= bag_when_dealt
        return State(
            self.rules,
            self.lexicon,
            board.with_strip(self.squares, codes.span, codes.strip),
            (*others, b"" if codes.hidden else without(self.rack, codes.tiles)),
            (*self.scores[1:], self.scores[0] + move.score),
            self.countdown.after(move.kind, self.rules, self.players, empties_bag),
            move,
        )

    def played(self, move: Move) -> "State":
        """As `after`, but if that ends the game, with the leftovers counted unless some are unknown."""
        return self._played(move)[0]

    def is_left_uncounted(self, move: Move) -> bool:
        """Whether `move` ends the game with leftovers that count, but that `played` cannot know."""
        return self._played(move)[1]

    def _played(self, move: Move) -> tuple["State", bool]:
        after, rules = self.after(move), self.rules
        goes_out = move.kind == "play" and not self.bag_size and self.rack == codes_of(move).tiles
        ending = ending_of(rules, after.countdown, goes_out) if goes_out else after.ending
        if ending is None:
            return after, False
        racks, scores = after.racks, after.scores
        if ending == "out" and goes_out and not rules.out_penalty:  # Then it is no matter who holds what.
            scores = final_scores(rules, ending, (racks[0] + after.unseen, b""), (0, 0))
            scores = (*after.scores[:-1], after.scores[-1] + scores[1])
        elif not after.loose or all(len(rack) == rules.rack_size for rack in racks):
            scores = final_scores(rules, ending, racks, scores)
        else:
            is_stall = ending in ("scoreless_turns", "passes")
            counts = rules.stall_penalty if is_stall else ending == "out" or goes_out
            return replace(after, known_ending=ending), bool(counts)
        return replace(after, scores=scores, known_ending=ending), False

    def before_last_move(self) -> "State | None":
        """Where `last_move` was made, as the player now on turn saw it.

        The rack on turn there is unknown, and this state's `rack` comes second.
        """
        move = self.last_move
        if move is None:
            return None
        scoreless, passes, left = self.countdown
        left = None if left is None or left == self.players else left + 1
        return State(
            self.rules,
            self.lexicon,
            codes_of(move).before,
            (b"", *self.racks[:-1]),
            (self.scores[-1] - move.score, *self.scores[:-1]),
            Countdown(max(0, scoreless - 1), max(0, passes - 1), left),
        )

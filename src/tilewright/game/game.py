"""Whole games: a seeded bag, the racks, challenges and the ending."""

import secrets
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import repeat, zip_longest
from numbers import Integral

from tilewright.errors import IllegalMoveError, PositionError, TilewrightError, check_name, whole_number
from tilewright.game import notation, referee
from tilewright.game.dealing import Deal, deal_racks
from tilewright.game.ending import Ending
from tilewright.game.move import Move, as_others_see, codes_of
from tilewright.game.position import Position, position_of, state_of
from tilewright.game.problems import checked
from tilewright.game.state import State
from tilewright.game.steps import Event, Step, after_challenge, after_move
from tilewright.kernel.constants import MAX_PLAYERS
from tilewright.rules.ruleset import Rules
from tilewright.rules.tiles import TileSet, alphabet_of, spell
from tilewright.words.lexicon import Lexicon, Words
from tilewright.words.pairing import RulesLike

CHALLENGE = "challenge"


class Game:
    """A game for two to four players. Seats count from 0, and seat 0 starts.

    The same `seed` and `actions` always give the same game; `Game.replay` rebuilds it from them. Unless
    the challenge rule is "void", a play may be a phony, and stands if the next player does not
    `challenge` it. That holds for a play that ends the game too: withdrawing it reopens the game.

    `racks` gives tiles to the first seats, and short racks are filled from the bag. `bag` gives the first
    tiles to be drawn, in order, from the deal on; the seed shuffles the rest of the set beneath them.
    """

    def __init__(
        self,
        rules: RulesLike = None,
        lexicon: Words = "english",
        *,
        players: int | Sequence[str] = 2,
        seed: int | None = None,
        racks: Sequence[str] = (),
        bag: str = "",
    ) -> None:
        empty, names = Position(rules, lexicon), _names(players)
        if isinstance(racks, str):
            raise TypeError("racks is a list with a rack for each seat, not one string")
        if len(racks) > len(names):
            raise PositionError(f"there are {len(racks)} racks for {len(names)} players")
        tiles = empty.rules.tiles
        chosen = (*map(tiles.encode_rack, racks), *[b""] * (len(names) - len(racks)))
        start = checked(replace(State.empty(empty.rules, empty.lexicon, len(names)), racks=chosen))
        self._begin(Deal(start, _in_order(tiles, bag)), names, seed)

    @classmethod
    def from_position(
        cls,
        position: Position,
        *,
        seed: int | None = None,
        players: Sequence[str] | None = None,
        bag: str = "",
    ) -> "Game":
        """A game that goes on from `position`, whose player on turn is seat 0.

        The racks keep the tiles that the position lists, and are filled at random from the unseen ones.
        """
        start = state_of(position)
        names = _names(start.players if players is None else players)
        if len(names) != start.players:
            raise PositionError(f"the position has {start.players} players, not {len(names)}")
        return dealt(Deal(start, _in_order(start.rules.tiles, bag)), names, seed, kind=cls)

    @classmethod
    def replay(
        cls,
        actions: Iterable[str],
        rules: RulesLike = None,
        lexicon: Words = "english",
        *,
        players: int | Sequence[str] = 2,
        seed: int,
        racks: Sequence[str] = (),
        bag: str = "",
    ) -> "Game":
        """The game with this `seed` after these `actions`."""
        game = cls(rules, lexicon, players=players, seed=seed, racks=racks, bag=bag)
        _act(game, actions)
        return game

    def _begin(self, deal: Deal, players: Sequence[str], seed: int | None) -> None:
        self._deal, self._players = deal, _names(players)
        # JavaScript, and so JSON, keeps whole numbers of up to 53 bits.
        self._seed = secrets.randbits(53) if seed is None else whole_number("the seed", seed)
        table, bag = deal_racks(deal, self.seed)
        self._steps = [Step(table, 0, bag, zero_plays_count=deal.zero_plays_count)]
        self._actions: list[str] = []

    @property
    def rules(self) -> Rules:
        return self._deal.start.rules

    @property
    def lexicon(self) -> Lexicon:
        return self._deal.start.lexicon

    @property
    def seed(self) -> int:
        return self._seed

    @property
    def players(self) -> tuple[str, ...]:
        """Their names, by seat."""
        return self._players

    @players.setter
    def players(self, names: Sequence[str]) -> None:
        self._players = _names(names)

    @property
    def actions(self) -> tuple[str, ...]:
        """What has been done: each move as text, and "challenge", followed by its words if not all."""
        return tuple(self._actions)

    @property
    def history(self) -> tuple[Event, ...]:
        return tuple(event for _, event in events_by_action(self))

    @property
    def on_turn(self) -> int:
        return self._now.seat

    @property
    def position(self) -> Position:
        """What the player on turn can see."""
        return self.view(self.on_turn)

    def view(self, seat: int) -> Position:
        """The game as `seat` sees it, as if it were that seat's turn.

        It shows no exchanged tiles, and of the other racks only what a withdrawn phony must have left there.
        """
        seat, table, scores = self._seat(seat), self._now.table, self.scores
        shown = self._now.shown[: table.players]
        last = table.last_move if seat == self.on_turn else None
        seen = replace(
            table,
            racks=(self._now.racks[seat], *shown[seat + 1 :], *shown[:seat]),
            scores=(*scores[seat:], *scores[:seat]),
            last_move=last and as_others_see(last),
            known_ending=self.ending,
        )
        return position_of(seen)

    def rack(self, seat: int) -> str:
        return self.rules.tiles.decode(self._now.racks[self._seat(seat)])

    @property
    def unseen(self) -> str:
        """The tiles that the player on turn cannot see."""
        return self.rules.tiles.decode(self._now.table.unseen)

    @property
    def scores(self) -> tuple[int, ...]:
        """By seat. Once the game is over they include the points for leftover tiles."""
        totals = {event.seat: event.total for event in self._now.events}
        return tuple(totals.get(seat, score) for seat, score in enumerate(self._now.scores))

    @property
    def bag_size(self) -> int:
        return len(self._now.bag)

    @property
    def is_over(self) -> bool:
        return self.ending is not None

    @property
    def ending(self) -> Ending | None:
        """Why the game is over, as for `Position.ending`."""
        return self._now.ending

    @property
    def can_challenge(self) -> bool:
        return self._now.can_challenge

    @property
    def winner(self) -> int | None:
        """The winning seat; None for a tie, and until the game is over."""
        scores = {seat: score for seat, score in enumerate(self.scores) if seat != self._now.forfeit}
        leaders = [seat for seat, score in scores.items() if score == max(scores.values())]
        return leaders[0] if self.is_over and len(leaders) == 1 else None

    def play(self, move: Move | str) -> Move:
        """Make a move for the player on turn, who then draws. An illegal move changes nothing."""
        table, allow_phony = self._now.table, self.rules.challenge != "void"
        referee.check_not_over(replace(table, known_ending=self.ending) if self.is_over else table)
        if isinstance(move, str):
            move = notation.read_move(table, move, allow_phony=allow_phony)
        else:
            move = referee.check(table, notation.admit(table, move), allow_phony=allow_phony)
        if codes_of(move).hidden:
            raise IllegalMoveError(f"say which tiles of {self.rack(self.on_turn)} to exchange")
        if move.kind != "pass" and not table.rack:
            raise IllegalMoveError("a player with no tiles can only pass")
        self._do(str(move), after_move(self._now, move))
        return move

    def challenge(self, words: Iterable[str] = ()) -> bool:
        """The player on turn challenges the last play. True if it was a phony, and so came off the board.

        Only `words` are judged, if any are given; otherwise all that the play made.
        """
        if self.rules.challenge == "void":
            raise IllegalMoveError(
                "these rules have no challenges: an invalid word is refused when it is played"
            )
        move = self._now.table.last_move
        if not (self.can_challenge and move):
            raise IllegalMoveError("there is no play to challenge")
        made = [(spell(self.rules.tiles, codes), codes) for _, codes in referee.words_of(move)]
        named = _among(self.rules.tiles, words.split() if isinstance(words, str) else words, dict(made))
        judged = [codes for word, codes in made if word in named or not named]
        is_phony = not all(referee.is_word(self.lexicon, codes) for codes in judged)
        action = CHALLENGE if len(judged) == len(made) else " ".join([CHALLENGE, *named])
        self._do(action, after_challenge(self._steps[-2], move, is_phony, len(judged)))
        return is_phony

    def undo(self) -> None:
        """Take back the last move or challenge. The same move again draws the same tiles."""
        if not self._actions:
            raise IllegalMoveError("there is nothing to undo")
        del self._steps[-1], self._actions[-1]

    def __repr__(self) -> str:
        scores = score_line(self.players, self.scores)
        return (
            f"<Game {self.rules.name}: {scores}; {'over' if self.is_over else f'{self.bag_size} in the bag'}>"
        )

    def _repr_svg_(self) -> str:
        return self.position.to_svg()

    def __reduce__(self) -> tuple[object, ...]:
        return dealt, (self._deal, self.players, self.seed, self.actions)

    @property
    def _now(self) -> Step:
        return self._steps[-1]

    def _do(self, action: str, step: Step) -> None:
        self._steps.append(step)
        self._actions.append(action)

    def _seat(self, seat: int) -> int:
        if not 0 <= seat < len(self.players):
            raise TilewrightError(f"there is no seat {seat}: the seats are 0 to {len(self.players) - 1}")
        return whole_number("a seat", seat)


def dealt(
    deal: Deal, players: Sequence[str], seed: int | None, actions: Iterable[str] = (), kind: type[Game] = Game
) -> Game:
    """The game that starts so, after `actions`."""
    game = object.__new__(kind)
    game._begin(deal, players, seed)
    _act(game, actions)
    return game


def deal_of(game: Game) -> Deal:
    return game._deal  # noqa: SLF001


def steps_of(game: Game) -> Sequence[Step]:
    """The game as it was dealt, and then after each action. They show every rack, and the bag."""
    return game._steps  # noqa: SLF001


def events_by_action(game: Game) -> Iterator[tuple[str, Event]]:
    """Each event of the history, after the action that caused it."""
    actions = game.actions
    for action, step, following in zip_longest(actions, steps_of(game)[1:], actions[1:]):
        if not is_challenge(following or ""):
            yield from zip(repeat(action), step.events)


def is_challenge(action: str) -> bool:
    return action.partition(" ")[0] == CHALLENGE


def score_line(players: Sequence[str], scores: Sequence[int]) -> str:
    """Such as "Ann 412, Bob 388"."""
    return ", ".join(f"{name} {score}" for name, score in zip(players, scores, strict=True))


def _act(game: Game, actions: Iterable[str]) -> None:
    for number, action in enumerate(actions, 1):
        try:
            game.challenge(action.split()[1:]) if is_challenge(action) else game.play(action)
        except TilewrightError as error:
            raise type(error)(f"action {number} ({action[:40]}): {error}") from None


def _among(tiles: TileSet, words: Iterable[str], made: Collection[str]) -> list[str]:
    """The distinct `words` as the tiles spell them. Each must be one of those `made`."""
    named = list(dict.fromkeys(spell(tiles, tiles.encode_word(word)) for word in words))
    if other := next((word for word in named if word not in made), None):
        raise IllegalMoveError(f"the last play did not make {other[:40]}, but {', '.join(made)}")
    return named


def _in_order(tiles: TileSet, text: str) -> bytes:
    """As `encode_rack`, but unsorted."""
    if not isinstance(text, str):
        raise TypeError("bag is the tiles as one string, such as 'JX[CH]?'")
    pieces = text.replace(",", " ").split()
    written = (token for piece in pieces for token in alphabet_of(tiles).tile_pattern.findall(piece))
    return b"".join(map(tiles.encode_rack, written))


def _names(players: int | Sequence[str]) -> tuple[str, ...]:
    if isinstance(players, str):
        raise TypeError("players is a number or a list of names, not one string")
    count = int(players) if isinstance(players, int | Integral) else len(players)
    if not 2 <= count <= MAX_PLAYERS:
        raise TilewrightError(f"a game has 2 to {MAX_PLAYERS} players, not {count}")
    names = (
        [f"Player {seat + 1}" for seat in range(count)] if isinstance(players, int | Integral) else players
    )
    for name in names:
        check_name("a player's name", name)
    return tuple(names)

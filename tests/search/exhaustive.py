"""Pre-endgames by brute force, played out through `Game`."""

from collections import Counter
from itertools import permutations

from tests.search.small_games import lead, move_values
from tests.states import changed
from tilewright import Game
from tilewright.game.move import codes_of
from tilewright.game.position import state_of
from tilewright.game.state import without


def share(margin):
    return (margin > 0) + (margin == 0) / 2


class Exhaustive:
    """Every move against every bag. If tiles are left, the other player does the same with what they see."""

    def __init__(self):
        self.endgames, self.choices, self.plays = {}, {}, {}

    def margin(self, position, move, bag):
        """The mover's final lead, with `bag` in the order of drawing."""
        if move.kind != "play":
            return self.played_out(position, move, bag)
        state, drawn = state_of(position), len(codes_of(move).tiles)
        key = state.squares, state.rack, state.lead, str(move), bytes(sorted(bag[:drawn])), bag[drawn:]
        if key not in self.plays:
            self.plays[key] = self.played_out(position, move, bag)
        return self.plays[key]

    def played_out(self, position, move, bag):
        state, drawn = state_of(position), len(codes_of(move).tiles)
        other = without(state.unseen, bag)
        if 0 < drawn < len(bag):
            after = changed(position.play(move), racks=(other, b""), scores=(-state.lead - move.score, 0))
            return -self.best_margins(after)[bag[drawn:]]
        game = Game.from_position(changed(position, racks=(state.rack, other), scores=(0, 0)), seed=0)
        game.play(move)
        ahead = state.lead + lead(game, 0)
        if game.is_over:
            return ahead
        if move.kind == "pass":
            return -self.best_margins(changed(game.position, scores=(-ahead, 0)))[bag]
        return ahead - max(move_values(game, self.endgames).values())

    def margins(self, position, move):
        return {bag: self.margin(position, move, bag) for bag in self.bags(position)}

    def bags(self, position):
        return Counter(map(bytes, permutations(state_of(position).unseen, position.bag_size)))

    def merit(self, position, margins):
        each = [margins[bag] for bag in self.bags(position).elements()]
        return sum(map(share, each)) / len(each), sum(each) / len(each)

    def best_margins(self, position):
        state = state_of(position)
        key = state.squares, state.rack, state.countdown, state.scores
        if key not in self.choices:
            options = [self.margins(position, move) for move in position.moves()]
            self.choices[key] = max(options, key=lambda margins: self.merit(position, margins))
        return self.choices[key]

"""The evaluator in plain Python: every span of every lane is weighed afresh, from the board and the words."""

import math
from collections import Counter
from functools import cache

import numpy as np

from tilewright.evaluation.equity import appraise
from tilewright.evaluation.leaves import contents_of
from tilewright.evaluation.values.chances import ODDS, leads_for
from tilewright.game import board
from tilewright.game.move import codes_of, exchange_on
from tilewright.game.state import without
from tilewright.kernel.constants import BLANK_BIT, LETTER_BITS
from tilewright.kernel.network.spots import STEP_POINTS
from tilewright.words.lexicon import graph_of


@cache
def words_of(lexicon):
    return frozenset(word for word in graph_of(lexicon).words(25).split(b"\0") if len(word) > 1)


@cache
def joining(lexicon, before, after):
    """The letters that make a word between two runs."""
    return {letter for letter in range(1, 64) if before + bytes([letter]) + after in words_of(lexicon)}


@cache
def preceding(lexicon, run):
    return {
        word[at - 1] for word in words_of(lexicon) for at in range(1, len(word)) if word.startswith(run, at)
    }


@cache
def following(lexicon, run):
    return {word[len(run)] for word in words_of(lexicon) if word.startswith(run) and word != run}


def place(length, index):
    if length <= 3:
        return {2: 0, 3: 2}[length] + index
    return (5 if length <= 6 else 10) + {0: 0, 1: 1, length - 2: 3, length - 1: 4}.get(index, 2)


def step(halves):
    return sum(halves >= 2 * points for points in STEP_POINTS)


def level(amount):
    """32 steps to each doubling of 1 + amount, evenly spaced within it."""
    fraction, exponent = math.frexp(1 + amount)
    return min(255, int(32 * (exponent + 2 * fraction - 2) + 0.5))


def byte(number):
    return max(0, min(int(number), 255))


class Board:
    """What a board offers to the rack and the unseen tiles of `state`."""

    def __init__(self, state, squares, arrays):
        self.state, self.squares, self.size = state, squares, state.rules.rack_size
        self.values, layout = state.rules.tiles.values, state.rules.layout
        self.words, self.letters = (
            np.reshape(arrays["words"], (-1, 4)),
            np.reshape(arrays["letters"], (64, 16)),
        )
        self.shares = np.bincount(list(state.unseen), minlength=64) / max(len(state.unseen), 1)
        self.tier = [(value > 1) + (value > 3) + (value > 6) for value in self.values]
        tiers = [[self.values[tile] for tile in state.unseen if self.tier[tile] == tier] for tier in range(4)]
        self.tier_halves = [2 * sum(values) // max(len(values), 1) for values in tiers]
        held = [self.size * max(len(values), 1) / max(len(state.unseen), 1) for values in tiers]
        self.held = [each / (1 + each) for each in held]
        self.own = sorted(set(state.rack) - {0})[:8]
        self.every = set(range(1, len(self.values)))
        self.playable = self.every if 0 in state.rack + state.unseen else set(state.rack + state.unseen)

        self.plays, self.bingos = np.zeros((4, 12, 4)), np.zeros((12, 4))
        self.through, self.lanes, self.bests = np.zeros(64), np.zeros(4), []
        rows = [range(row * layout.width, (row + 1) * layout.width) for row in range(layout.height)]
        columns = [range(column, len(squares), layout.width) for column in range(layout.width)]
        mirrored = layout.start[0] == layout.start[1] and layout.rows == tuple(
            map("".join, zip(*layout.rows, strict=True))
        )
        for lanes, others in (rows, columns), (columns, rows):
            for number, lane in enumerate(lanes):
                if any(squares) or lanes is rows or not mirrored:
                    self.add_lane(lane, [self.runs(other, number) for other in others])

    def runs(self, lane, index):
        """The tiles that touch a square of a lane, before it and after it."""
        tiles = bytes(self.squares[at] for at in lane)
        return tiles[:index].rpartition(b"\0")[2], tiles[index + 1 :].partition(b"\0")[0]

    def points(self, tiles):
        return sum(self.values[tile] for tile in tiles if not tile & BLANK_BIT)

    def add_lane(self, lane, crossing):
        layout, lexicon = self.state.rules.layout, self.state.lexicon
        tiles = bytes(self.squares[at] for at in lane)
        start = layout.start[0] * layout.width + layout.start[1]
        self.best = {name: np.zeros(64) for name in ("threat", "score", "safe", "hook", "safe hook")}
        self.lane_bingos = np.zeros(4)
        for first in range(len(lane)):
            for end in range(first + 2, len(lane) + 1):
                empty = [index for index in range(first, end) if not tiles[index]]
                crossed = min(end - first - len(empty), 3)
                is_whole = not (first and tiles[first - 1]) and not any(tiles[end : end + 1])
                if not (is_whole and 0 < len(empty) <= (min(4, self.size) if crossed == 3 else self.size)):
                    continue
                touches = any(any(crossing[index]) for index in empty)
                if not (crossed or touches or (start in lane[first:end] and not any(self.squares))):
                    continue
                allowed = {}
                for index in empty:
                    behind, ahead = map(letters_of, self.runs(lane, index))
                    limits = (
                        [joining(lexicon, *map(letters_of, crossing[index]))] if any(crossing[index]) else []
                    )
                    limits += [preceding(lexicon, ahead)] if len(ahead) > 1 else []
                    limits += [following(lexicon, behind)] if len(behind) > 1 and index == empty[0] else []
                    limits += [] if layout.letter_multipliers[lane[index]] else [set()]
                    if limits:
                        allowed[index] = self.playable.intersection(*limits)
                if all(allowed.values()):
                    self.add_span(lane, range(first, end), empty, allowed, crossing)
        self.lanes += 8 * self.lane_bingos / (8 * self.lane_bingos + 1)
        self.bests.append(self.best)

    def add_span(self, lane, span, empty, allowed, crossing):
        layout, tiles = self.state.rules.layout, bytes(self.squares[at] for at in lane)
        count, crossed = len(empty), min(len(span) - len(empty), 3)
        times = min(27, math.prod(layout.word_multipliers[lane[index]] for index in empty))
        letter = {index: layout.letter_multipliers[lane[index]] for index in empty}
        cross = {index: layout.word_multipliers[lane[index]] * any(crossing[index]) for index in empty}
        if times == 1 and 4 < count < self.size:
            return
        weight = {index: letter[index] * (times + cross[index]) for index in empty}
        halves = 2 * times * self.points(tiles[span.start : span.stop]) + 3 * sum(weight.values())
        halves += sum(2 * self.points(b"".join(crossing[index])) * cross[index] for index in empty)
        at = {index: place(len(span), index - span.start) for index in span}
        factors = {
            index: sum(
                self.letters[each, at[index]] * (self.shares[each] + self.shares[0] / 2) for each in letters
            )
            for index, letters in allowed.items()
        }
        if crossed < 3:
            factors |= {
                index: self.letters[tiles[index] & LETTER_BITS, at[index]] for index in span if tiles[index]
            }

        def words_but(square):
            return self.words[count, crossed] * math.prod(
                factors[index] for index in factors if index != square
            )

        if count == self.size:
            self.bingos[step(halves), crossed] += words_but(None)
            self.lane_bingos[crossed] += words_but(None)
            if crossed == 1:
                self.through[max(letters_of(tiles[span.start : span.stop]))] += words_but(None)
            for hook in sorted(allowed)[:1]:
                for tile in allowed[hook].intersection(self.own):
                    words = words_but(hook) * self.letters[tile, at[hook]] / self.size
                    self.best["hook"][tile] += words
                    self.best["safe hook"][tile] += words * self.safety(allowed[hook])
            return
        hot = max(
            empty, key=lambda index: (2 * letter[index] * (2 + cross[index]) + (index in allowed), -index)
        )
        words, letters, kind = words_but(hot), allowed.get(hot, self.every), at[hot]
        if count == 1:
            lexicon = self.state.lexicon
            letters = self.playable & joining(lexicon, *map(letters_of, self.runs(lane, hot)))
            letters &= joining(lexicon, *map(letters_of, crossing[hot])) if cross[hot] else letters
            words, kind = 4 * self.size, 15
        rest = halves - 3 * weight[hot]
        for tier, held in enumerate(self.held):
            fitting = [each for each in letters if self.tier[each] == tier]
            found = words * sum(self.letters[each, kind] * self.shares[each] for each in fitting)
            chance, score = found * held / (found + held), rest + weight[hot] * self.tier_halves[tier]
            self.plays[3 if crossed == 3 else min((count - 1) // 2, 2), step(score), tier] += chance
            self.best["threat"][tier] = max(self.best["threat"][tier], chance * (score - 32))
        for tile in letters.intersection(self.own):
            found = words * self.letters[tile, kind] / self.size
            score = found / (found + 1) * (rest + 2 * weight[hot] * self.values[tile])
            self.best["score"][tile] = max(self.best["score"][tile], score)
            self.best["safe"][tile] = max(self.best["safe"][tile], score * self.safety(letters))

    def safety(self, letters):
        return (1 + 4 * (sum(self.shares[each] for each in letters) + self.shares[0] / 2)) ** -2

    def ranked(self, name, index, rank):
        """The best (0) or the second best (1) of any lane."""
        return sorted((best[name][index] for best in self.bests), reverse=True)[rank]

    def inputs(self, leave):
        plays, bingos = self.plays[:, ::-1].cumsum(axis=1)[:, ::-1], self.bingos[::-1].cumsum(axis=0)[::-1]
        bingos[:, 3] = bingos.sum(axis=1)
        lanes = [*self.lanes[:3], (8 * self.through / (8 * self.through + 1)).sum()]
        threats = sorted([0, *(best["threat"].sum() for best in self.bests)], reverse=True)
        kept = [tile for tile in self.own if tile in leave]

        def best(name, rank, tiles):
            return max((self.ranked(name, tile, rank) for tile in tiles), default=0)

        return [
            *(level(8 * each) for each in plays.ravel()),
            *(level(50 * each) for each in bingos.ravel()),
            *(level(2 * each) for each in plays.sum(axis=(0, 2))),
            *(level(4 * each) for each in lanes),
            *(level(self.ranked("threat", tier, rank) / 4) for rank in (0, 1) for tier in range(4)),
            *(byte(3 * each) for each in threats[:3]),
            *(
                byte(2 * best(name, rank, [tile for tile in kept if self.tier[tile] == tier]))
                for tier in range(4)
                for name, rank in (("score", 0), ("score", 1), ("safe", 0))
            ),
            *(
                level(50 * best(name, rank, kept))
                for name, rank in (("hook", 0), ("hook", 1), ("safe hook", 0))
            ),
            min((byte(2 * best("score", 0, [tile])) for tile in kept), default=255),
        ]


def letters_of(tiles):
    return bytes(tile & LETTER_BITS for tile in tiles)


def leave_value(state, move, leaves):
    """In hundredths. It is the equity of an exchange that keeps the same tiles, which has no other terms."""
    exchange = exchange_on(state, codes_of(move).tiles)
    return round(100 * appraise(state, exchange, leaves).equity)


def baseline(state, move, leaves, kept):
    """The spread, the log-odds, their slope, and the stage."""
    values, left = state.rules.tiles.values, bag_after(state, move)
    gain = move.score + kept / 100 + (0 if state.bag_size else sum(values[tile] for tile in state.unseen))
    leads = leads_for(contents_of(leaves).arrays["chances"], len(state.rack) + left)
    lead = -(state.lead + gain)
    above = next((at for at in range(1, len(leads)) if leads[at] > lead), len(leads) - 1)
    slope = (ODDS[above] - ODDS[above - 1]) / (leads[above] - leads[above - 1])
    stage = (state.bag_size > 0) + (left > 0) + (left >= state.rules.rack_size)
    return gain + leads[ODDS.index(0)], -(ODDS[above] + slope * (lead - leads[above])), slope, stage


def bag_after(state, move):
    return state.bag_size - (len(codes_of(move).tiles) if move.kind == "play" else 0)


def inputs_of(state, move, arrays, kept, odds):
    """What the network sees after a move. `kept` is its leave's value in hundredths."""
    tiles, size, bag, last = state.rules.tiles, state.rules.rack_size, state.bag_size, state.last_move
    codes, left, unseen = codes_of(move), bag_after(state, move), Counter(state.unseen)
    after = Board(state, board.with_strip(state.squares, codes.span, codes.strip), arrays)
    leave, value, count = without(state.rack, codes.tiles), kept if bag else 0, max(len(state.unseen), 1)
    vowels, points = (sum(column[tile] for tile in leave) for column in (tiles.vowels, tiles.values))
    unseen_points, odds = after.points(state.unseen), max(-16, min(odds, 16))
    theirs = [0, 0, 0, 0]
    if last and bag:
        used = codes_of(last).hidden or len(codes_of(last).tiles)
        theirs = [255, 255 * (last.kind == "exchange"), 28 * (size - used), 4 * last.score * (used < size)]
    inputs = [
        *after.inputs(leave),
        *(255 * (len(leave) > number) for number in range(8)),
        *((value + 4000) / 40, (value - 1000) / 20, 28 * vowels, 28 * (len(leave) - vowels - leave.count(0))),
        *(
            8 * points,
            8 * points * (not bag),
            28 * (len(leave) - len(set(leave))),
            255 * (move.kind == "exchange"),
        ),
        255 * sum(tiles.vowels[tile] for tile in state.unseen) / count,
        *(40 * unseen_points / count, 4 * unseen_points * (not bag)),
        *(255 * (left > number) for number in range(14)),
        *(8 * left, 2 * left, -28 * left * (bag > 0), 255 * (not bag), 28 * len(state.unseen) * (not bag)),
        255 * bool(state.countdown.last_turns_left),
        *(128 + 16 * odds, 128 + 80 * odds, 40 * abs(odds), 128 + state.lead + move.score),
        *(*theirs, 0, 80),
    ]
    for tile in range(len(tiles.letters)):
        held = size * unseen[tile]
        inputs += [28 * leave.count(tile), 255 * held / (held + count), level(64 * after.through[tile])]
    return [byte(each) for each in inputs] + [0] * (-len(inputs) % 16)


def prospect(arrays, inputs, spread, odds, slope, stage):
    """The winning chance and the spread, from the inputs and the baseline."""
    part = {name: np.array(numbers, float) for name, numbers in arrays.items()}
    lower = (part["first"].reshape(64, -1) @ inputs * part["first_scale"] + part["first_bias"]).clip(0)
    upper = (lower @ part["second"].reshape(64, -1) + part["second_bias"]).clip(0)
    points, shift, growth = part["last"].reshape(4, 3, -1)[stage] @ [*upper, 1]
    return 0.5 + 0.5 * math.tanh(((1 + growth) * (odds + slope * points) + shift) / 2), spread + points


def random_arrays(blank, words, random):
    """Weights that make every output matter, with the `words` of `word_odds`."""
    sizes = {"first_scale": 2e-7, "first_bias": 0.5, "second": 0.2, "second_bias": 0.5, "last": 0.05}
    arrays = {name: numbers[:] for name, numbers in blank.items()}
    for name, numbers in arrays.items():
        size = sizes.get(name, 0)
        chosen = words[name].ravel() if name in words else random.uniform(-size, size, len(numbers))
        np.asarray(numbers)[:] = random.integers(-16000, 16001, len(numbers)) if name == "first" else chosen
    return arrays

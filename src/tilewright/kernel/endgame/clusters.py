"""An upper bound on what a rack can score while the opponent only passes.

Call two empty squares neighbours if only tiles lie between them in a lane. However the tiles are played, they
end up in clusters of neighbours, and no cluster has any effect on another. So the most that they can score is
at most the best split of the rack into clusters, and those are far fewer than the ways to play.

A cluster is laid as it ends up, and in no order of play: every tile's run across and run down is finished in
turn, as a word or a lone tile, which may lay more tiles. Each run is scored as if it were built up in the
best way for its own lane.
"""

import cython
from cython import address, cast, cfunc, exceptval, inline, nogil, pointer
from cython.cimports.libc.string import memset
from cython.cimports.tilewright.kernel.bits import bit, lowest_bit, mix, popcount, u16, u32, u64
from cython.cimports.tilewright.kernel.constants import BLANK_BIT, LETTER_BITS, MAX_KINDS, MAX_RACK
from cython.cimports.tilewright.kernel.endgame.clusters import (
    CELLS,
    DOWN,
    IMPOSSIBLE,
    ODD,
    REMEMBERED,
    STRETCHES,
    Cell,
    Clusters,
    Crossing,
    Progress,
    RunScore,
    Word,
)
from cython.cimports.tilewright.kernel.endgame.state import (
    LAYING_COST,
    MAX_PARTS,
    Level,
    Node,
    RackParts,
    SearchStack,
    gives_up,
)
from cython.cimports.tilewright.kernel.lexicon.graph import arc_among, follow, tiles_from
from cython.cimports.tilewright.kernel.moves.board import Lane, Rules, Square, anchors_of


@cfunc
@inline
@nogil
@exceptval(check=False)
def lane_bit(at: cython.int, step: cython.int) -> u64:
    return bit(at // DOWN if step == 1 else DOWN + at % DOWN)


@cfunc
@inline
@nogil
@exceptval(check=False)
def read_run(clusters: pointer[Clusters], arc: u32, at: cython.p_int, step: cython.int) -> u32:
    """Follow the tiles from `at` on, and leave it at the empty square beyond them."""
    while clusters.cells[at[0]].tile:
        arc = follow(clusters.graph, arc >> 1, clusters.cells[at[0]].tile & LETTER_BITS)
        at[0] += step
    return arc


@cfunc
@inline
@nogil
@exceptval(check=False)
def end_of_run(clusters: pointer[Clusters], at: cython.int, step: cython.int) -> cython.int:
    """The first empty square beyond `at`."""
    at += step
    while clusters.cells[at].tile:
        at += step
    return at


@cfunc
@nogil
@exceptval(check=False)
def crossing_at(clusters: pointer[Clusters], at: cython.int, step: cython.int) -> pointer[Crossing]:
    """The letters that fit between the runs on either side of an empty square."""
    start: cython.int = end_of_run(clusters, at, -step)
    end: cython.int = end_of_run(clusters, at, step)
    key: u64 = 1
    square: cython.int = start + step
    while square < end:
        key = key * ODD + (clusters.cells[square].tile & LETTER_BITS)
        square += step
    key = mix(key)
    crossing: pointer[Crossing] = clusters.crossings + key % REMEMBERED
    if crossing.key != key:
        crossing.key, crossing.words, crossing.parts = key, 0, 0
        square = end - step
        node: u32 = read_run(clusters, clusters.rules.gaddag << 1, address(square), -step) >> 1
        letters: u64 = tiles_from(clusters.graph, node) & ~bit(0)
        while letters:
            letter: cython.int = lowest_bit(letters)
            letters &= letters - 1
            square = at - step
            arc: u32 = read_run(clusters, follow(clusters.graph, node, letter), address(square), -step)
            crossing.words |= cast(u64, arc & 1) << letter
            crossing.parts |= cast(u64, arc != 0) << letter
        clusters.stack.work += 20 * LAYING_COST
    return crossing


@cfunc
@nogil
@exceptval(check=False)
def best_building(
    clusters: pointer[Clusters], squares: cython.p_int, count: cython.int, step: cython.int
) -> cython.int:
    """The most that one run can score as its new tiles, on `squares`, are played in any steps.

    `scores` has that for each stretch of them, from a first to a last, that makes a word by itself.
    """
    cells: pointer[Cell] = clusters.cells
    scores = cython.declare(cython.int[STRETCHES])  # type: ignore[misc]
    first: cython.int
    last: cython.int
    number: cython.int
    for last in range(count):
        at: cython.int = squares[last + 1] if last + 1 < count else end_of_run(clusters, squares[last], step)
        at -= step
        arc: u32 = clusters.rules.gaddag << 1
        points: cython.int = 0
        for first in range(last, -1, -1):
            while cells[at].tile and not (first and at == squares[first - 1]):
                arc = follow(clusters.graph, arc >> 1, cells[at].tile & LETTER_BITS)
                points += clusters.rules.values[cells[at].tile]
                at -= step
            best: cython.int = IMPOSSIBLE
            played: cython.int
            for played in range(1, 2 << (last - first) if arc & 1 else 0):
                word: cython.int = points
                multiplier: cython.int = 1
                earlier: cython.int = (
                    clusters.rules.bingo_bonus if popcount(played) == clusters.rules.rack_size else 0
                )
                begun: cython.int = first
                for number in range(first, last + 2):
                    if number > last or (played >> (number - first)) & 1:
                        if begun < number:
                            earlier += scores[begun * MAX_RACK + number - 1]
                            if earlier < 0:
                                break
                        begun = number + 1
                        if number <= last:
                            cell: pointer[Cell] = cells + squares[number]
                            word += clusters.rules.values[cell.tile] * (cell.letter_multiplier - 1)
                            multiplier *= cell.word_multiplier
                if earlier >= 0:
                    best = max(best, earlier + word * multiplier)
            scores[first * MAX_RACK + last] = best
    clusters.stack.work += bit(count) * LAYING_COST
    return scores[count - 1]


@cfunc
@nogil
@exceptval(check=False)
def finish_run(
    clusters: pointer[Clusters], progress: Progress, start: cython.int, end: cython.int, step: cython.int
) -> cython.void:
    """Score the word between two empty squares, which then stay empty, and go on with the cluster."""
    cells: pointer[Cell] = clusters.cells
    squares = cython.declare(cython.int[MAX_RACK])  # type: ignore[misc]
    count: cython.int = 0
    key: u64 = start * DOWN + step
    points: cython.int = 0
    at: cython.int = start + step
    while at < end:
        key = key * ODD + cells[at].tile
        points += clusters.rules.values[cells[at].tile]
        if cells[at].number:
            key += 256
            squares[count] = at
            count += 1
            progress.open &= ~bit(2 * cells[at].number - 2 + (step != 1))
        at += step
    if count == 1 and clusters.rules.rack_size > 1:
        cell: pointer[Cell] = cells + squares[0]
        points += clusters.rules.values[cell.tile] * (cell.letter_multiplier - 1)
        progress.score += points * cell.word_multiplier
    else:
        key = mix(key)
        run: pointer[RunScore] = clusters.runs + key % REMEMBERED
        if run.key != key:
            run.key, run.score = key, best_building(clusters, squares, count, step)
        progress.score += run.score
    cells[start].closed += 1
    cells[end].closed += 1
    go_on(clusters, progress)
    cells[start].closed -= 1
    cells[end].closed -= 1


@cfunc
@nogil
@exceptval(check=False)
def reached(
    clusters: pointer[Clusters], progress: Progress, word: Word, at: cython.int, arc: u32
) -> cython.void:
    """A word has been read up to the empty square `at`, on its left or its right: end it, turn, or go on."""
    cells: pointer[Cell] = clusters.cells
    has_tiles: cython.bint = progress.count < clusters.size
    if at >= word.pivot:
        if arc & 1:
            finish_run(clusters, progress, word.start, at, word.step)
    else:
        word.start = at
        if arc & 1:
            finish_run(clusters, progress, at, word.pivot, word.step)
        if has_tiles and not cells[word.pivot].closed:
            lay_tiles(clusters, progress, word, word.pivot, follow(clusters.graph, arc >> 1, 0) >> 1)
    if has_tiles and not cells[at].closed:
        lay_tiles(clusters, progress, word, at, arc >> 1)


@cfunc
@nogil
@exceptval(check=False)
def lay_tiles(
    clusters: pointer[Clusters], progress: Progress, word: Word, at: cython.int, node: u32
) -> cython.void:
    """Try each tile that may go on with a word at an empty square."""
    cells: pointer[Cell] = clusters.cells
    arcs: u64 = tiles_from(clusters.graph, node)
    letters: u64 = arcs & (~bit(0) if clusters.copies[0] else clusters.held)
    clusters.stack.work += LAYING_COST
    if not letters:
        return

    # 1. A run that crosses here must be a word, or else cost one more tile to become one.
    across: cython.int = DOWN + 1 - word.step
    owed: u64 = progress.owed & ~lane_bit(at, across)
    spare: cython.int = clusters.size - progress.count - 1
    if popcount(cast(u32, owed)) > spare or popcount(owed >> DOWN) > spare:
        return
    words: u64 = letters
    if cells[at - across].tile or cells[at + across].tile:
        crossing: pointer[Crossing] = crossing_at(clusters, at, across)
        words = crossing.words
        can_owe: cython.bint = popcount(cast(u32, owed) if across == 1 else owed >> DOWN) < spare
        letters &= crossing.parts if can_owe else words

    # 2. Lay each letter, and a blank for it, and read the tiles beyond.
    step: cython.int = word.step if at >= word.pivot else -word.step
    after: Progress = progress
    after.count += 1
    after.open |= 3 << (2 * progress.count)
    clusters.squares[progress.count] = at
    while letters:
        letter: cython.int = lowest_bit(letters)
        letters &= letters - 1
        beyond: cython.int = at + step
        arc: u32 = read_run(clusters, arc_among(clusters.graph, node, arcs, letter), address(beyond), step)
        after.owed = owed if (words >> letter) & 1 else owed | lane_bit(at, across)
        kind: cython.int = letter
        while arc:
            if clusters.copies[kind]:
                cells[at].tile, cells[at].number = letter if kind else letter | BLANK_BIT, after.count
                after.part = progress.part + clusters.rack.steps[kind]
                held: u64 = clusters.held
                clusters.copies[kind] -= 1
                clusters.held &= ~(cast(u64, clusters.copies[kind] == 0) << kind)
                reached(clusters, after, word, beyond, arc)
                clusters.copies[kind] += 1
                clusters.held = held
            if not kind:
                break
            kind = 0
    cells[at].tile = cells[at].number = 0


@cfunc
@nogil
@exceptval(check=False)
def go_on(clusters: pointer[Clusters], progress: Progress) -> cython.void:
    """Finish the next open run in every way; if there is none, the cluster is whole."""
    cells: pointer[Cell] = clusters.cells
    clusters.stack.work += LAYING_COST
    if not progress.open:
        clusters.found[progress.part] = max(clusters.found[progress.part], progress.score)
        return
    if gives_up(clusters.stack):
        return

    # 1. Runs that are no words go first, since they often cannot be finished.
    slot: cython.int = lowest_bit(progress.open)
    slots: u32 = progress.open if progress.owed else 0
    while slots:
        if progress.owed & lane_bit(
            clusters.squares[lowest_bit(slots) // 2], DOWN if lowest_bit(slots) & 1 else 1
        ):
            slot = lowest_bit(slots)
            break
        slots &= slots - 1

    # 2. A lone tile may stay so.
    at: cython.int = clusters.squares[slot // 2]
    word = cython.declare(Word)
    word.step = DOWN if slot & 1 else 1
    progress.owed &= ~lane_bit(at, word.step)
    if not cells[at - word.step].tile and not cells[at + word.step].tile:
        alone: Progress = progress
        alone.open &= ~bit(slot)
        cells[at - word.step].closed += 1
        cells[at + word.step].closed += 1
        go_on(clusters, alone)
        cells[at - word.step].closed -= 1
        cells[at + word.step].closed -= 1
        if progress.count == clusters.size:
            return

    # 3. Read the run backwards, and grow it into words.
    word.pivot = end_of_run(clusters, at, word.step)
    at = word.pivot - word.step
    arc: u32 = read_run(clusters, clusters.rules.gaddag << 1, address(at), -word.step)
    if arc:
        reached(clusters, progress, word, at, arc)


@cfunc
@nogil
@exceptval(check=False)
def start_clusters(clusters: pointer[Clusters], rules: pointer[Rules]) -> cython.void:
    """Lay out an empty board in zeroed memory."""
    clusters.rules, clusters.graph = rules, rules.graph
    at: cython.int
    for at in range(CELLS):
        row: cython.int = at // DOWN - 1
        column: cython.int = at % DOWN - 1
        if 0 <= row < rules.height and 0 <= column < rules.width:
            square: pointer[Square] = address(rules.empty.lanes[row].squares[column])
            clusters.cells[at].letter_multiplier = square.letter_multiplier
            clusters.cells[at].word_multiplier = square.word_multiplier
        clusters.cells[at].closed = not clusters.cells[at].letter_multiplier


@cfunc
@nogil
@exceptval(check=False)
def add_clusters(
    clusters: pointer[Clusters],
    stack: pointer[SearchStack],
    node: pointer[Node],
    all_over: cython.bint,
    best: cython.p_int,
) -> cython.void:
    """Raise `best`, the most that each part held by the side on turn can score, by adding clusters to it.

    They are those that come near the last play.
    If they are wanted `all_over` the board, `best` starts afresh.
    """
    # 1. Copy the rows that have changed, and the rack.
    level: pointer[Level] = stack.levels + node.level
    rack: pointer[RackParts] = address(stack.racks[node.side])
    held: cython.int = node.parts[node.side]
    row: cython.int
    number: cython.int
    for row in range(stack.rules.height):
        if clusters.row_keys[row] != level.lane_keys[row]:
            clusters.row_keys[row] = level.lane_keys[row]
            for number in range(stack.rules.width):
                clusters.cells[(row + 1) * DOWN + number + 1].tile = (
                    level.board.lanes[row].squares[number].tile
                )
    memset(clusters.copies, 0, MAX_KINDS)
    clusters.stack, clusters.rack, clusters.size, clusters.held = stack, rack, 0, 0
    for number in range(rack.size):
        if (rack.masks[held] >> number) & 1:
            clusters.copies[rack.tiles[number]] += 1
            clusters.held |= bit(rack.tiles[number]) & ~bit(0)
            clusters.size += 1
    parts = cython.declare(u16[MAX_PARTS])
    count: cython.int = 0
    for number in range(held, 0, -1):
        parts[count] = number
        count += not rack.masks[number] & ~rack.masks[held]
        if all_over:
            best[0], best[number] = 0, IMPOSSIBLE

    # 2. Lay every cluster from the first anchor that it covers. No two can share that.
    anchors = cython.declare(u16[CELLS])
    anchor_count: cython.int = 0
    progress = cython.declare(Progress)
    memset(address(progress), 0, cython.sizeof(Progress))
    word = cython.declare(Word)
    for row in range(stack.rules.height):
        lane: pointer[Lane] = address(level.board.lanes[row])
        squares: u32 = (anchors_of(lane) if all_over else level.near[row]) & ~lane.filled & ~lane.blocked
        while squares:
            at: cython.int = (row + 1) * DOWN + lowest_bit(squares) + 1
            squares &= squares - 1
            for number in range(count):
                clusters.found[parts[number]] = IMPOSSIBLE
            word.step = 1 if clusters.cells[at - 1].tile or clusters.cells[at + 1].tile else DOWN
            word.pivot = end_of_run(clusters, at, word.step)
            square: cython.int = word.pivot - word.step
            arc: u32 = read_run(clusters, stack.rules.gaddag << 1, address(square), -word.step)
            lay_tiles(clusters, progress, word, at, arc >> 1)
            clusters.cells[at].closed += 1
            anchors[anchor_count] = at
            anchor_count += 1

            # 3. Let each part use one of them, the largest parts first, so that none uses two.
            laid = cython.declare(u16[MAX_PARTS])
            laid_count: cython.int = 0
            for number in range(count):
                laid[laid_count] = parts[number]
                laid_count += clusters.found[parts[number]] >= 0
            for number in range(count if laid_count else 0):
                whole: cython.int = parts[number]
                other: cython.int
                for other in range(laid_count):
                    if not rack.masks[laid[other]] & ~rack.masks[whole]:
                        best[whole] = max(
                            best[whole], clusters.found[laid[other]] + best[whole - laid[other]]
                        )
            stack.work += count * (laid_count + 2) // 2
    for number in range(anchor_count):
        clusters.cells[anchors[number]].closed -= 1
    stack.work += 60 + held

"""What the rules make of the last racks, set beside what a record has counted."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from tilewright.game.ending import Ending, Leftover, leftovers
from tilewright.game.state import without
from tilewright.rules.ruleset import Rules


class LastRacks(NamedTuple):
    """By seat. One that is not `known` has the right size, and with an empty bag they add up rightly."""

    tiles: list[bytes]
    known: list[bool]


def last_racks(free: bytes, sizes: Sequence[int], held: Sequence[bytes]) -> LastRacks:
    """`free` are the tiles that are not on the board, and `held` those known to be on each rack."""
    whole = [rack if len(rack) == size else b"" for rack, size in zip(held, sizes, strict=True)]
    if without(b"".join(whole), free):
        whole = [b""] * len(sizes)
    rest, known = (
        without(free, b"".join(whole)),
        [len(rack) == size for rack, size in zip(whole, sizes, strict=True)],
    )
    is_settled = known.count(False) == 1 and len(free) == sum(sizes)
    for seat, size in enumerate(sizes):
        if not known[seat]:
            whole[seat], rest, known[seat] = rest[:size], rest[size:], is_settled
    return LastRacks(whole, known)


def uncounted(
    rules: Rules, ending: Ending, racks: LastRacks, counted: Mapping[tuple[int, str], int]
) -> list[Leftover]:
    """What is due and is not in `counted`, which has the points by seat and kind.

    Two players may have counted in the other style, by the box or as in tournaments. The spread decides.
    """
    due = leftovers(rules, ending, racks.tiles)
    missing = [each for each in due if (each.player, each.kind) not in counted]
    if ending in ("scoreless_turns", "passes"):
        return [] if any(kind == "end_points" for _, kind in counted) else missing
    if len(racks.tiles) > 2 or not counted or not missing:
        return missing
    short = sum(abs(each.points) for each in due) - sum(map(abs, counted.values()))
    each = missing[0]
    points = min(short, abs(each.points))
    return [each._replace(points=points if each.kind == "end_points" else -points)] if points > 0 else []

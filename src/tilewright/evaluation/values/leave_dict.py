"""Leave values from a programmer's dict."""

from collections.abc import Mapping
from typing import SupportsFloat

import numpy as np

from tilewright.errors import FormatError
from tilewright.evaluation.values.contents import table_size
from tilewright.evaluation.values.lists import (
    MOST_POINTS,
    NONE,
    LeaveList,
    alphabetical_keys,
    are_possible,
    leaves_of,
)
from tilewright.rules.ruleset import Rules


def read_dict(values: Mapping[str, SupportsFloat], rules: Rules, additive: bool) -> LeaveList:
    """With `additive`, every other leave is listed too, at the sum of the values of its single tiles."""
    kinds, width = len(rules.tiles.letters), rules.rack_size - 1
    table_size(kinds, rules.rack_size)
    given = _by_codes(values, rules)
    packed = b"".join(codes.ljust(width, bytes([NONE])) for codes in given)
    matrices, points = (
        [np.frombuffer(packed, np.uint8).reshape(len(given), width)],
        [np.array([*given.values()])],
    )
    singles = np.array([given.get(bytes([code]), 0.0) for code in range(kinds)])
    for size in range(1, width + 1) if additive else ():
        leaves = leaves_of(kinds, size)
        leaves = leaves[are_possible(leaves, rules)]
        points.append(singles[leaves].sum(axis=1))
        matrices.append(np.pad(leaves, ((0, 0), (0, width - size)), constant_values=NONE))
    leaves = np.concatenate(matrices)
    _, first = np.unique(alphabetical_keys(leaves), return_index=True)
    worths = np.concatenate(points)[first]
    if (beyond := np.flatnonzero(abs(worths) > MOST_POINTS)).size:
        leave = rules.tiles.decode(code for code in leaves[first[beyond[0]]].tolist() if code != NONE)
        raise FormatError(f"the leave {leave!r} adds up to {worths[beyond[0]]:g}, not within ±{MOST_POINTS}")
    return LeaveList(leaves[first], worths.astype(np.float32))


def _by_codes(values: Mapping[str, SupportsFloat], rules: Rules) -> dict[bytes, float]:
    if not hasattr(values, "items"):
        raise TypeError(f"leave values are a dict such as {{'ERS': 16.2}}, not {type(values).__name__}")
    given: dict[bytes, float] = {}
    for leave, value in values.items():
        try:
            if not isinstance(leave, str):
                raise FormatError("a leave is text, such as 'ERS'")
            if (
                isinstance(value, str)
                or not isinstance(value, SupportsFloat)
                or not abs(float(value)) <= MOST_POINTS
            ):
                raise FormatError(f"{value!r:.40} is not a number within ±{MOST_POINTS}")
            codes = rules.tiles.encode_rack(leave)
            if len(codes) >= rules.rack_size:
                raise FormatError(f"a leave has at most {rules.rack_size - 1} tiles")
            if codes in given:
                raise FormatError("the same tiles are given twice")
            if not codes and value:
                raise FormatError("the empty leave is always worth 0")
        except FormatError as error:
            raise FormatError(f"the leave {leave!r:.40}: {error}") from None
        if codes:
            given[codes] = float(value)
    return given

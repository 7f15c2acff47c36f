"""Recursion that uses no call stack and solves each subproblem once."""

from collections.abc import Callable, Generator, Hashable
from typing import TypeVar

State = TypeVar("State")
Result = TypeVar("Result")
Step = Generator[State, Result, Result]


def walk(
    step: Callable[[State], Step[State, Result]], start: State, key: Callable[[State], Hashable] = id
) -> Result:
    """Run the recursive function `step` on `start`.

    `step` is a generator: where it would call itself it writes `result = yield state`. States with the
    same `key` are solved once. A key made from `id` needs its objects to outlive the walk.
    """
    solved: dict[Hashable, Result] = {}
    stack = [(key(start), step(start))]
    result: Result = None  # type: ignore[assignment]  # A fresh generator must be sent None.
    while stack:
        name, frame = stack[-1]
        try:
            state = frame.send(result)
        except StopIteration as stop:
            result = solved[name] = stop.value
            stack.pop()
            continue
        name = key(state)
        if name in solved:
            result = solved[name]
        else:
            stack.append((name, step(state)))
            result = None  # type: ignore[assignment]
    return result

"""A short seeded run for each parser, and checks that the fuzzer itself can fail."""

import pytest

from tests.fuzz import runner
from tests.fuzz.runner import Outcome, Target, attempt, fuzz
from tests.fuzz.targets import TARGETS
from tilewright import FormatError


@pytest.mark.parametrize("name", TARGETS)
def test_each_input_gives_a_result_or_our_own_error(name, tmp_path):
    target = TARGETS[name]
    outcome = fuzz(target, 30 + 5 * target.share, 0, tmp_path)
    assert not outcome.faults, "\n".join(
        f"{data[:500]!r}\n{trace}" for data, trace in outcome.faults.values()
    )
    assert outcome.accepted and outcome.refused


def refuse(*_):
    raise FormatError("no")


def spin(_):
    while True:
        pass


@pytest.mark.parametrize(
    ("read", "fault"),
    [(lambda path: {}[path], "KeyError"), (lambda path: refuse, "FormatError"), (spin, "Hang")],
)
def test_a_traceback_a_late_refusal_and_a_hang_are_faults(read, fault, tmp_path, monkeypatch):
    monkeypatch.setattr(runner, "HANG_SECONDS", 0.2)
    (tmp_path / "input").write_bytes(b"cause")
    outcome = Outcome()
    assert not attempt(Target("input", list, read, 1), tmp_path / "input", outcome)
    assert [(place.split()[0], data) for place, (data, _) in outcome.faults.items()] == [(fault, b"cause")]

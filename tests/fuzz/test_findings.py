"""The right answers for what the fuzzer has found."""

import pytest

import tilewright as tw


def test_a_nick_is_taken_only_if_an_event_can_carry_it():
    def game(length):
        return f"#player1 {'a' * length} Ann\n>Ann: ADEHNRT 8G HAND +16 16\n"

    assert tw.Record.from_gcg(tw.Record.from_gcg(game(200)).to_gcg()).scores == (16, 0)
    with pytest.raises(tw.LimitError, match="line 1: the nick is past the limit of 200"):
        tw.Record.from_gcg(game(201))


def test_inference_after_an_exchange_of_known_tiles():
    cgp = "/".join(["15"] * 15) + " AEINRST/ 0/0 1 lm ex.QUVVW;"
    inference = tw.infer(tw.Position.from_cgp(cgp, lexicon="english-d2"), threads=1)
    assert inference.exhaustive and sum(chance for _, chance in inference.leaves) == pytest.approx(1)
    assert all(len(leave) == 2 and not set(leave) & set("QV") for leave, _ in inference.leaves)

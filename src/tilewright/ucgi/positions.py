"""The command `position`: a start, and the moves since."""

from collections.abc import Sequence
from dataclasses import replace

from tilewright.errors import FormatError, IllegalMoveError
from tilewright.game.move import codes_of, pass_on
from tilewright.game.position import Position, read_cgp, state_of
from tilewright.game.problems import checked
from tilewright.game.state import State, without
from tilewright.players import ucgi_moves
from tilewright.words.lexicon import Words
from tilewright.words.pairing import NO_DEFAULTS, Defaults, RulesLike, pair


def read_position(
    words: Sequence[str], rules: RulesLike, lexicon: Words | None, defaults: Defaults = NO_DEFAULTS
) -> tuple[State, int, list[str]]:
    """The position, how many turns after the start it is, and warnings.

    The `defaults` are only for `startpos`: a host leaves the standard game out of the CGP that it sends.
    """
    split = words.index("moves") if "moves" in words else len(words)
    start, tokens, notes = words[:split], words[split + 1 :], list[str]()
    if start and start[0] == "cgp":
        position, notes = read_cgp(" ".join(start[1:]), rules, lexicon)
    elif not start or start[0] == "startpos":
        if start[1:]:
            raise FormatError(f"startpos is followed by moves or by nothing, not by {start[1][:40]!r}")
        found = pair(rules, lexicon, defaults)
        position, notes = Position(found.rules, found.lexicon), list(found.notices)
    else:
        raise FormatError(f"position takes startpos or cgp, not {start[0][:40]!r}")
    state, turns = state_of(position), 0
    for token in tokens:
        if token.lower().startswith("rack."):
            state = state.with_rack(state.rules.tiles.encode_rack(token[len("rack.") :]))
            continue
        written = ucgi_moves.read(token)
        state, turns = _after(state, token, written), turns + 1
        if written.costs_a_turn:
            state, turns = _after(state, "pass", ucgi_moves.Written("pass")), turns + 1
    return checked(state), turns, notes


def _after(state: State, token: str, written: ucgi_moves.Written) -> State:
    """A rack may be known only in part, so the move is made with none, and what is known is put back."""
    tiles, unknown = state.rules.tiles, replace(state, racks=(b"",) * state.players)
    if unknown.ending:
        raise IllegalMoveError(f"{token[:40]}: the game is over")
    move = pass_on(unknown) if token == "pass" else ucgi_moves.move_in(unknown, token, allow_phony=True)
    rack, codes = tiles.encode_rack(written.rack) or state.rack, codes_of(move)
    lacking = without(codes.tiles, rack)
    if len(rack) + len(lacking) > state.rules.rack_size:
        raise IllegalMoveError(f"{token[:40]} cannot be made with the rack {tiles.decode(rack[:30])}")
    after = unknown.after(move)
    return replace(
        after,
        racks=(*state.racks[1:], b"" if codes.hidden else without(rack, codes.tiles)),
        scores=(*after.scores[:-1], after.scores[-1] + written.challenge_points),
    )

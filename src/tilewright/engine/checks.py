"""What every search asks of a position before it looks ahead."""

from tilewright.errors import PositionError
from tilewright.game.position import Position


def check_not_over(position: Position) -> None:
    rules = position.rules
    if (
        position.last_turns_left == 0
        or not (position._unseen_codes or rules.last_turns)
        or 0 < rules.scoreless_limit <= position.scoreless_turns
        or 0 < rules.pass_limit <= position.passes
    ):
        raise PositionError("the game is over")


def check_playable(position: Position, job: str) -> None:
    """Refuse all but a game for two that goes on, with tiles for the player on turn."""
    if len(position.scores) != 2:
        raise PositionError(f"{job} is for two players, but this position has {len(position.scores)}")
    check_not_over(position)
    if not position.rack:
        raise PositionError("the player on turn has no tiles: give a rack")

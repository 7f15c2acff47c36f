"""The first use of a game that has no leave values of its own: offer to learn some, or say once how to."""

import contextlib
import sys
from typing import TYPE_CHECKING

from tilewright.cli import output
from tilewright.evaluation.leaves import QUICK_RACKS, Leaves, is_worth_learning
from tilewright.evaluation.values.contents import game_key
from tilewright.files import cache_folder

if TYPE_CHECKING:
    from tilewright.rules.ruleset import Rules
    from tilewright.words.lexicon import Lexicon

_SAID_ONCE = ("leaves_guessed", "leaves_nearest", "leaves_undertrained")


def offer_training(rules: "Rules", lexicon: "Lexicon") -> None:
    """Ask someone at a terminal, once for each game. Ctrl-C ends the training, and the command goes on."""
    is_live = sys.stdin is not None and sys.stdin.isatty() and sys.stderr.isatty()
    if not (is_live and is_worth_learning(rules, lexicon) and _is_first("asked", rules, lexicon)):
        return
    output.note(
        f"There are no leave values for {lexicon.name} with {rules.name} yet, so play would be weaker."
    )
    print(
        "Learn them now? It is done once, and takes about half a minute. [Y/n] ",
        end="",
        file=sys.stderr,
        flush=True,
    )
    answer = sys.stdin.readline()
    if not answer or answer.strip().lower().startswith("n"):
        return
    from tilewright.training.leaves import train

    with output.progress("Learning", 1) as update:
        result = train(rules, lexicon, racks=QUICK_RACKS, progress=lambda so_far: update(so_far.done))
    if result.finished:
        result.install()
    output.note("Learned, and kept for next time." if result.finished else "Stopped.")


def tell_of(leaves: Leaves, rules: "Rules", lexicon: "Lexicon") -> None:
    """Say what there is to know of some values. That better ones could be learned is said only once."""
    kind = getattr(leaves.note, "kind", "")
    if kind not in _SAID_ONCE or _is_first(kind, rules, lexicon):
        output.warn(leaves.note)


def _is_first(what: str, rules: "Rules", lexicon: "Lexicon") -> bool:
    """An empty file in the cache marks each thing as done."""
    mark = cache_folder() / "first-use" / f"{game_key(rules, lexicon)}.{what}"
    with contextlib.suppress(OSError):
        if mark.exists():
            return False
        mark.parent.mkdir(parents=True, exist_ok=True)
        mark.touch()
    return True

"""The learned evaluator's network: which one a game gets, and its form for the kernel."""

from __future__ import annotations

import os
from array import array
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

from tilewright import files
from tilewright.errors import FormatError, TilewrightError
from tilewright.evaluation.leaves import Leaves, contents_of, valuation_of
from tilewright.evaluation.networks import installed, weights
from tilewright.evaluation.networks.weights import Weights
from tilewright.evaluation.values.chances import ODDS, leads_for
from tilewright.evaluation.values.contents import game_key
from tilewright.kernel.network.evaluator import CompiledNetwork
from tilewright.notices import Notice
from tilewright.rules.ruleset import Rules, is_preset
from tilewright.words.lexicon import Lexicon
from tilewright.words.pairing import RulesLike, paired


@dataclass(frozen=True, eq=False, repr=False)
class Network:
    """What corrects equity for the board, the lead and the unseen tiles. Get one from `default` or `load`."""

    name: str
    _weights: Weights
    note: str = ""
    """A `Notice` of what a user should know of this network; empty if it was made for this game."""

    @classmethod
    def default(cls, rules: RulesLike = None, lexicon: Lexicon | files.StrPath = "english") -> Network:
        """The network trained for this game, by the user or by us; else the nearest, if it is known to help.

        Failing that it is one of no `games`, which judges by equity and the table of winning chances.
        """
        return _default(*paired(rules, lexicon))

    @classmethod
    def load(cls, path: files.StrPath) -> Network:
        """Read a `.network` file."""
        return cls(Path(path).name, installed.read(path))

    def save(self, path: files.StrPath) -> None:
        files.write_atomically(path, weights.pack(self._weights))

    @property
    def games(self) -> int:
        """The games of self-play that it learned from, with those of the network that it started from."""
        return self._weights.origin.games

    def __repr__(self) -> str:
        return f"<Network {self.name}>"


NetworkLike = Network | files.StrPath | None
"""A network, its file, or None for the best that is installed for the game."""


def weights_of(network: Network) -> Weights:
    return network._weights  # noqa: SLF001


def network_from(source: NetworkLike, rules: Rules, lexicon: Lexicon) -> Network:
    """The network that an argument names, if it fits the rules. A file is read again once it has changed."""
    if source is None:
        return _default(rules, lexicon)
    if isinstance(source, str | os.PathLike):
        try:
            status = Path(source).stat()
        except (OSError, ValueError) as error:
            raise files.unreadable(source, error) from None
        source = _loaded(os.fspath(source), (status.st_ino, status.st_mtime_ns, status.st_size))
    if not isinstance(source, Network):
        raise FormatError(f"a network must be a Network or the path of a file, not {source!r}")
    origin = weights_of(source).origin
    if (rules.tiles.letters, rules.rack_size) != (origin.letters, origin.rack_size):
        raise TilewrightError(
            f"the network {source.name} is for the rules {origin.rules},"
            f" which have other letters or another rack size than {rules.name}"
        )
    return source


@lru_cache(maxsize=8)
def _loaded(path: str, _stamp: tuple[int, ...]) -> Network:
    return Network.load(path)


@lru_cache(maxsize=16)
def compiled_network(network: Network, leaves: Leaves, rules: Rules, lexicon: Lexicon) -> CompiledNetwork:
    """A network from `network_from`, with the values that it corrects, as the kernel takes them."""
    chances, leads = contents_of(leaves).arrays["chances"], array("f", ODDS)
    for unseen in range(sum(rules.tiles.counts) + 1):
        leads.extend(leads_for(chances, unseen))
    return CompiledNetwork(valuation_of(leaves, rules, lexicon), leads, weights_of(network).arrays)


@lru_cache(maxsize=16)
def _default(rules: Rules, lexicon: Lexicon) -> Network:
    path = installed.own_path(rules, lexicon)
    if not os.path.exists(path):  # noqa: PTH110 (Path.exists can raise)
        return _provided(rules, lexicon)
    try:
        own = Network(f"{lexicon.name}-{rules.name} (your own)", installed.read(path))
        return network_from(own, rules, lexicon)
    except TilewrightError as error:
        provided = _provided(rules, lexicon)
        text = f"{error}; {provided.note or 'using the shipped network'}"
        return replace(provided, note=_training_would_help(text, rules, lexicon))


def shipped_network(preset: str) -> Network | None:
    """The one that we trained for a preset with `english`, if we did."""
    return Network(f"english-{preset}", installed.shipped(preset)) if preset in installed.SHIPPED else None


def _provided(rules: Rules, lexicon: Lexicon) -> Network:
    preset = installed.nearest_shipped(rules)
    shipped = shipped_network(preset or "")
    if shipped is None:
        text = "this game has no network, so winning chances come from equity and the lead alone"
        return Network("none", Weights.blank(rules), _training_would_help(text, rules, lexicon))
    if weights_of(shipped).origin.key == game_key(rules, lexicon):
        return shipped
    text = f"using the network trained for english with {preset}"
    return replace(shipped, note=_training_would_help(text, rules, lexicon))


def _training_would_help(text: str, rules: Rules, lexicon: Lexicon) -> Notice:
    """Its fields `lexicon` and `rules` are the names that find them, or None where only a file would."""
    return Notice(
        "network_untrained",
        text,
        lexicon=lexicon.name if lexicon.name in Lexicon.installed() else None,
        rules=rules.name if is_preset(rules) else None,
    )


def forget_default_networks() -> None:
    """Make `Network.default` look again at the user's own networks."""
    _default.cache_clear()

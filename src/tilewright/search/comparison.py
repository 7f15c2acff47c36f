"""The statistics of a simulation: paired comparisons of candidates that saw the same draws."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tilewright.intervals import Z95

_WIN_PER_POINT = 2e-5
"""Spread decides only between chances that are alike: 50 points weigh as much as 0.1%."""
_SURE = 2.8
"""Standard errors. The test is made after every batch, so it is stricter than a single one at 1%."""
_SURE_IN_A_CROWD, _CROWD = 2.0, 4
"""With a prior, this is enough for a move that has so many others ahead of it."""
_INDIFFERENCE = 0.1 * _WIN_PER_POINT
_FEWEST_SAMPLES = 64
_LEVEL_SAMPLES = 4
PRIOR_SAMPLES = 60
"""What the network's estimate counts for. It misses a gap by as much as the mean of so many rollouts does."""


class Estimate(NamedTuple):
    means: NDArray[np.float64]
    """The winning chance and the equity."""
    errors: NDArray[np.float64]
    samples: int


class _Drop(NamedTuple):
    loser: int
    leader: int
    gap: NDArray[np.float64]
    variance: NDArray[np.float64]


class PairedComparison:
    """Running totals for the candidates. Those still `running` have all had the same samples.

    A `prior` has a winning chance and an equity for each. Its gaps count, ever less as samples come, and
    its level hardly does. A row of NaN says nothing.
    """

    def __init__(self, count: int, prior: NDArray[np.float64] | None = None) -> None:
        self._prior = prior
        self.running = np.arange(count, dtype=np.int32)
        self._samples = np.zeros(count, np.int64)
        self._sums = np.zeros((count, 2))
        self._squares = np.zeros((count, 2))
        self._products = np.zeros((count, count, 2))
        self._dropped: list[_Drop] = []

    @property
    def samples(self) -> int:
        return int(self._samples.max())

    def add(self, results: NDArray[np.float64]) -> None:
        """`results[sample, place among the running]` is a winning chance and an equity."""
        samples, sums = self._samples.copy(), self._sums.copy()
        squares, products = self._squares.copy(), self._products.copy()
        samples[self.running] += len(results)
        sums[self.running] += results.sum(axis=0)
        squares[self.running] += (results**2).sum(axis=0)
        apart = results - results.mean(axis=1, keepdims=True)  # Differences keep more digits.
        products[np.ix_(self.running, self.running)] += np.einsum("sik,sjk->ijk", apart, apart)
        # All at once, so that Ctrl-C never leaves a batch half counted.
        self._samples, self._sums, self._squares, self._products = samples, sums, squares, products

    def drop_losers(self) -> None:
        """Stop sampling each candidate that is surely no better than the leader."""
        if self.samples < (_FEWEST_SAMPLES if self._prior is None else _FEWEST_SAMPLES // 2):
            return
        means = self._means()
        worths = _worth(means)
        best = int(worths.argmax())
        variances = self._gap_variances(best)
        sure = np.full(len(means), _SURE)
        if self._prior is not None:
            sure[np.argsort(-worths, kind="stable")[_CROWD:]] = _SURE_IN_A_CROWD
        beaten = worths[best] - worths + _INDIFFERENCE > sure * _worth(np.sqrt(variances))
        beaten[best] = False
        self._dropped += [
            _Drop(int(self.running[at]), int(self.running[best]), means[at] - means[best], variances[at])
            for at in np.flatnonzero(beaten)
        ]
        self.running = self.running[~beaten]

    def estimates(self) -> list[Estimate]:
        """A dropped candidate keeps its gap to the one that beat it, so that all figures are comparable."""
        means, errors = np.zeros_like(self._sums), self._errors()
        means[self.running] = self._means()
        for drop in reversed(self._dropped):
            means[drop.loser] = means[drop.leader] + drop.gap
        means[:, 0] = means[:, 0].clip(0, 1)
        return [Estimate(*row) for row in zip(means, errors, self._samples.tolist(), strict=True)]

    def gap_errors(self, first: int) -> NDArray[np.float64]:
        """The standard errors of each candidate's gaps to `first`, in winning chance and in equity."""
        places, variances = np.zeros(len(self._sums), np.int64), np.zeros_like(self._sums)
        places[self.running] = range(len(self.running))
        for drop in reversed(self._dropped):
            places[drop.loser] = places[drop.leader]
            variances[drop.loser] = variances[drop.leader] + drop.variance
        variances += variances[first] + self._gap_variances(places[first])[places]
        variances[first] = 0
        return np.sqrt(variances)

    def _pulls(self) -> NDArray[np.float64]:
        """How far the prior moves the means of those that are running."""
        means = self._sums[self.running] / self.samples
        pulls, judged = np.zeros_like(means), self._have_prior()
        if self._prior is not None and judged.any():
            misses = (self._prior[self.running] - means)[judged]
            level = misses.mean(axis=0)
            pulls[judged] = (misses - level) * PRIOR_SAMPLES / (PRIOR_SAMPLES + self.samples)
            pulls += level * _LEVEL_SAMPLES / (_LEVEL_SAMPLES + self.samples)
        return pulls

    def _have_prior(self) -> NDArray[np.bool_]:
        """For each of those that are running."""
        judged = np.zeros(len(self.running), bool)
        if self._prior is not None:
            judged[:] = ~np.isnan(self._prior[self.running, 0])
        return judged

    def _means(self) -> NDArray[np.float64]:
        return self._sums[self.running] / self.samples + self._pulls()

    def _gap_variances(self, place: int) -> NDArray[np.float64]:
        """Of the gaps between those that are running and the one at this place among them.

        A gap's error is never less than the prior has moved it, so a prior cannot outvote sure rollouts.
        """
        running, one = self.running, self.running[place]
        products, pulls = self._products, self._pulls()
        squares = products[running, running] + products[one, one] - 2 * products[one, running]
        scatter = squares / self.samples - ((self._sums[running] - self._sums[one]) / self.samples) ** 2
        judged = self._have_prior()
        weight = max(self.samples - 1, 1) + PRIOR_SAMPLES * (judged & judged[place])[:, None]
        variances: NDArray[np.float64] = np.maximum(scatter / weight, (pulls - pulls[place]) ** 2)
        return variances

    def _errors(self) -> NDArray[np.float64]:
        """Standard errors, widened so that `margin95` of one gives a 95% interval in a small sample too."""
        samples = self._samples[:, None]
        freedom = (samples - 1.0).clip(1)
        variances = (self._squares / samples - (self._sums / samples) ** 2).clip(0)
        student = Z95 + 2.4 / freedom + 3 / freedom**2 + 5.3 / freedom**4  # Student's t, to within 2%.
        errors: NDArray[np.float64] = np.sqrt(variances / freedom) * student / Z95
        # Games that are all won, or nearly all, vary too little: add two wins and two losses (Agresti-Coull).
        wins, count = self._sums[:, 0], self._samples + 4
        share = (wins.clip(0, self._samples) + 2) / count
        is_counted = (wins == self._squares[:, 0]) | (self._samples == 1)
        errors[:, 0] = np.where(is_counted, np.sqrt(share * (1 - share) / count), errors[:, 0].clip(0, 0.5))
        return errors


def _worth(results: NDArray[np.float64]) -> NDArray[np.float64]:
    return results[..., 0] + _WIN_PER_POINT * results[..., 1]

"""How far a mean over test sentences can be trusted."""

from collections.abc import Sequence

import numpy as np
from scipy import stats

_RESAMPLES = 1999


def interval(values: Sequence[float], seed: int) -> list[float] | None:
    """The mean, and the ends of its 95% percentile bootstrap interval. None if there are no values."""
    if not len(values):
        return None
    mean = low = high = float(np.mean(values))
    if np.ptp(values):
        found = stats.bootstrap(
            [values],
            np.mean,
            n_resamples=_RESAMPLES,
            method="percentile",
            random_state=np.random.default_rng(seed),
        )
        low, high = found.confidence_interval
    return [round(float(value), 2) for value in (mean, low, high)]


def paired_test(ours: Sequence[float], theirs: Sequence[float], seed: int) -> float:
    """The two-sided p-value of the mean difference, by swapping the two systems' scores at random."""
    differences = np.subtract(ours, theirs)
    if len(differences) < 2 or not differences.any():
        return 1.0
    found = stats.permutation_test(
        [differences],
        np.mean,
        permutation_type="samples",
        n_resamples=_RESAMPLES,
        random_state=np.random.default_rng(seed),
    )
    return float(found.pvalue)

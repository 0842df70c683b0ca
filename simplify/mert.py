"""Minimum error rate training (Och 2003): exact line searches over n-best lists.

In shapes, N counts sentences, K the longest list, F features and C a metric's counts.
"""

from collections.abc import Callable, Sequence

import numpy as np

Metric = Callable[[np.ndarray], np.ndarray]
"""Scores [...] for summed counts [..., C]. Higher is better."""

_SWEEPS = 6
_MARGIN = 0.1


class Pool:
    """Each sentence's candidate outputs: their features [K, F] and their counts [K, C]."""

    def __init__(self, features: Sequence[np.ndarray], counts: Sequence[np.ndarray], metric: Metric) -> None:
        longest = max(map(len, features))
        # Short lists repeat their candidates, which changes no maximum.
        self._features = np.stack([rows[np.arange(longest) % len(rows)] for rows in features]).round(9)
        self._counts = np.stack([rows[np.arange(longest) % len(rows)] for rows in counts])
        self._metric = metric
        self.varied = np.ptp(self._features, axis=1).any(axis=0)
        """[F]: whether a feature tells any two candidates apart."""

    def score(self, weights: np.ndarray) -> float:
        """The metric of the candidates that `weights` choose."""
        chosen = (self._features @ weights).argmax(axis=1)
        return float(self._metric(self._counts[np.arange(len(chosen)), chosen].sum(axis=0)))

    def line_search(self, weights: np.ndarray, direction: np.ndarray, low: float, high: float) -> float:
        """The step from `low` to `high` along `direction` at which the metric is highest."""
        heights, slopes = self._features @ weights, (self._features @ direction).round(9)
        rows = np.arange(len(heights))
        leader = np.where(slopes == slopes.min(axis=1, keepdims=True), heights, -np.inf).argmax(axis=1)
        start = self._counts[rows, leader].sum(axis=0)
        steps, changes = [np.array([-np.inf])], [start[None]]
        # Follow every sentence's upper envelope from the left, one corner at a time.
        while len(rows):
            steeper = slopes[rows] - slopes[rows, leader][:, None]
            behind = heights[rows, leader][:, None] - heights[rows]
            crossing = np.divide(behind, steeper, out=np.full(behind.shape, np.inf), where=steeper > 0)
            step, following = crossing.min(axis=1), crossing.argmin(axis=1)
            more = step < high
            rows, leader, following = rows[more], leader[more], following[more]
            steps.append(step[more])
            changes.append(self._counts[rows, following] - self._counts[rows, leader])
            leader = following
        corners = np.concatenate(steps)
        order = corners.argsort(kind="stable")
        scores = self._metric(np.concatenate(changes)[order].cumsum(axis=0))
        lefts, rights = np.maximum(corners[order], low), np.append(corners[order][1:], high)
        scores = np.where(rights - lefts > 1e-7, scores, -np.inf)
        if not np.isfinite(scores.max()):
            return 0.0
        best = np.flatnonzero(scores == scores.max())
        at = best[np.maximum(lefts[best], -rights[best]).argmin()]
        left, right = lefts[at], rights[at]
        if left < 0 < right:
            return 0.0
        margin = min((right - left) / 2, _MARGIN)
        return float(left + margin if left >= 0 else right - margin)


def optimise(
    pool: Pool, weights: np.ndarray, free: np.ndarray, signed: np.ndarray, rng: np.random.Generator
) -> np.ndarray:
    """Climb along each axis and as many random directions until none helps.

    Only `free` weights move, and only `signed` ones may fall below zero. The result's sizes sum to 1.
    """
    weights = weights / np.abs(weights).sum()
    best = pool.score(weights)
    free = free & pool.varied
    axes = np.eye(len(weights))[free]
    for _ in range(_SWEEPS):
        before = best
        for direction in [*axes, *(rng.normal(size=axes.shape) * free)]:
            direction = direction / np.abs(direction).sum()
            rising, falling = (direction > 0) & ~signed, (direction < 0) & ~signed
            low = (-weights[rising] / direction[rising]).max(initial=-np.inf)
            high = (-weights[falling] / direction[falling]).min(initial=np.inf)
            moved = weights + pool.line_search(weights, direction, low, high) * direction
            if (score := pool.score(moved)) > best + 1e-6:
                best, weights = score, moved / np.abs(moved).sum()
        if best == before:
            break
    return weights

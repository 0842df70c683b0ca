"""What people's ratings say: means, agreement, significance, and how far each metric follows them."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np
from scipy.stats import spearmanr, ttest_ind

from wrg.sari import SariCounter, count_grams, sari_of_counts, scoring_words
from wrg.simplify.curate import sentence_bleu
from wrg.simplify.findings import paired_p

CRITERIA = ("grammaticality", "meaning", "simplicity")
ORIGINAL = "original"


class Rated(NamedTuple):
    """One system's version of one sentence, with each rater's mark or None for each criterion."""

    sentence: int
    system: str
    source: str
    text: str
    references: Sequence[str]
    marks: Mapping[str, Sequence[float | None]]

    def given(self, criterion: str) -> list[float]:
        """The marks that are not missing."""
        return [mark for mark in self.marks.get(criterion, ()) if mark is not None]


def krippendorff_alpha(units: Sequence[Sequence[float]]) -> float | None:
    """Agreement on an interval scale, or None if nothing was marked twice or all marks are equal."""
    units = [unit for unit in units if len(unit) > 1]
    marks = [mark for unit in units for mark in unit]
    if len(set(marks)) < 2:
        return None
    within = sum(len(unit) * np.var(unit, ddof=1) for unit in units) / len(marks)
    return float(1 - within / np.var(marks, ddof=1))


def summarise(rated: Sequence[Rated]) -> dict[str, Any]:
    """Means by system, agreement by criterion, t-tests between systems, and the metrics' correlations."""
    systems = list(dict.fromkeys(item.system for item in rated))
    means: dict[tuple[str, str], dict[int, float]] = defaultdict(dict)
    for item in rated:
        for name in CRITERIA:
            if marks := item.given(name):
                means[item.system, name][item.sentence] = float(np.mean(marks))
    return {
        "means": {
            system: {
                "sentences": sum(item.system == system for item in rated),
                **{name: _mean(list(means[system, name].values())) for name in CRITERIA},
            }
            for system in systems
        },
        "agreement": {name: krippendorff_alpha([item.given(name) for item in rated]) for name in CRITERIA},
        "significance": [
            {"systems": [a, b], **{name: _p(means[a, name], means[b, name]) for name in CRITERIA}}
            for a, b in combinations(systems, 2)
        ],
        "correlation": _correlations([item for item in rated if item.system != ORIGINAL]),
    }


def _mean(values: list[float]) -> float | None:
    return float(np.mean(values)) if values else None


def _p(first: dict[int, float], second: dict[int, float]) -> float | None:
    """Paired by sentence; or Welch's test, if the two were mostly rated on different sentences."""
    shared, fewer = sorted(first.keys() & second.keys()), min(len(first), len(second))
    if fewer < 2:
        return None
    if 2 * len(shared) > fewer:
        return paired_p(*(np.array([side[n] for n in shared]) for side in (first, second)))
    sides = [list(side.values()) for side in (first, second)]
    return float(ttest_ind(*sides, equal_var=False).pvalue) if all(map(np.ptp, sides)) else None


def _metrics(item: Rated) -> dict[str, float]:
    source, output = tuple(scoring_words(item.source)), tuple(scoring_words(item.text))
    metrics = {}
    if gold := [tuple(scoring_words(text)) for text in item.references]:
        metrics["bleu"] = sentence_bleu(output, gold)
        metrics["sari"] = float(
            sari_of_counts(np.array(SariCounter(source, gold).count(count_grams(output))))
        )
    return metrics | {
        "bleu_to_source": sentence_bleu(output, [source]),
        "length": len(output) / max(len(source), 1),
    }


def _correlations(rated: Sequence[Rated]) -> dict[str, dict[str, Any]]:
    """Spearman's rho between each sentence-level metric and each criterion's mean mark."""
    points: dict[str, dict[str, list[tuple[float, float]]]] = defaultdict(
        lambda: {name: [] for name in CRITERIA}
    )
    for item in rated:
        for metric, value in _metrics(item).items():
            for name in CRITERIA:
                if marks := item.given(name):
                    points[metric][name].append((value, float(np.mean(marks))))
    return {metric: {name: _rho(xy) for name, xy in found.items()} for metric, found in points.items()}


def _rho(points: list[tuple[float, float]]) -> dict[str, float] | None:
    if len(points) < 3 or not np.ptp(points, axis=0).all():
        return None
    rho, p = spearmanr(points)
    return {"rho": float(rho), "p": float(p), "outputs": len(points)}

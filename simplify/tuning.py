"""Tune feature weights: decode n-best lists, pool them, run MERT, and go round again."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np

from wrg.progress import Progress, silent
from wrg.sari import ORDER, Grams, SariCounter, count_grams, sari_of_counts
from wrg.simplify.decoder import feature_values
from wrg.simplify.features import FEATURES, SIGNED
from wrg.simplify.mert import Metric, Pool, optimise
from wrg.simplify.system import System
from wrg.simplify.tokens import Words, words_of

_BLEU_COUNTS = 2 + 2 * ORDER
_SHORTFALL_COST = 10


class BleuCounter:
    """Counts for BLEU: both lengths, then the matched and the written n-grams of each order."""

    def __init__(self, references: Sequence[Words]) -> None:
        self._lengths = sorted(map(len, references))
        self._most: Grams = Counter()
        for reference in references:
            self._most |= count_grams(reference)

    def count(self, output: Grams, length: int) -> list[int]:
        """The counts of an output of `length` words."""
        matched = [0] * ORDER
        for gram, times in output.items():
            matched[len(gram) - 1] += min(times, self._most.get(gram, 0))
        nearest = min(self._lengths, key=lambda other: abs(other - length))
        return [length, nearest, *matched, *(max(length - n, 0) for n in range(ORDER))]


def bleu_of_counts(counts: np.ndarray) -> np.ndarray:
    """Corpus BLEU from 0 to 100 for counts of shape [..., 10 or more]."""
    precisions = np.maximum(counts[..., 2 : 2 + ORDER], 1e-9) / np.maximum(counts[..., 6:_BLEU_COUNTS], 1)
    brevity = np.minimum(1 - counts[..., 1] / np.maximum(counts[..., 0], 1), 0)
    return 100 * np.exp(brevity + np.log(precisions).mean(axis=-1))


def _objective(metric: str, min_bleu: float) -> Metric:
    def sari(counts: np.ndarray) -> np.ndarray:
        shortfall = np.maximum(min_bleu - bleu_of_counts(counts), 0)
        return sari_of_counts(counts[..., _BLEU_COUNTS:]) - _SHORTFALL_COST * shortfall

    return {"bleu": bleu_of_counts, "sari": sari}[metric]


class _Candidates:
    """The outputs found so far for one sentence."""

    def __init__(self, text: str, references: Sequence[str], metric: str) -> None:
        gold = [words_of(reference) for reference in references]
        self.text = text
        self._bleu = BleuCounter(gold)
        self._sari = SariCounter(words_of(text), gold) if metric == "sari" else None
        self._counts: dict[Words, np.ndarray] = {}
        self.rows: dict[tuple[Words, bytes], tuple[np.ndarray, np.ndarray]] = {}

    def add(self, words: Words, features: np.ndarray) -> np.ndarray:
        if words not in self._counts:
            grams = count_grams(words)
            counts = self._bleu.count(grams, len(words)) + (self._sari.count(grams) if self._sari else [])
            self._counts[words] = np.array(counts, np.int32)
        self.rows[words, features.round(6).tobytes()] = features, self._counts[words]
        return self._counts[words]


def tune(
    system: System,
    examples: Sequence[tuple[str, Sequence[str]]],
    *,
    metric: str,
    rounds: int,
    n_best: int,
    min_bleu: float = 0.0,
    frozen: Collection[str] = (),
    seed: int = 0,
    progress: Progress = silent,
) -> tuple[System, float]:
    """The system with the weights that decoded `examples` (texts and their references) best, and its score.

    `metric` is `bleu` or `sari`. Tuning for SARI gives up whatever would take BLEU below `min_bleu`.
    """
    objective, rng = _objective(metric, min_bleu), np.random.default_rng(seed)
    free, signed = ~np.isin(FEATURES, list(frozen)), np.isin(FEATURES, SIGNED)
    sentences = [_Candidates(text, references, metric) for text, references in examples]
    best = system, -np.inf
    for number in range(rounds + 1):
        firsts = []
        for done, sentence in enumerate(sentences, number * len(sentences) + 1):
            outputs = system.translate(sentence.text, n_best if number < rounds else 1)
            counts = [sentence.add(out.words, feature_values(out, system.model)) for out in outputs]
            firsts.append(counts[0])
            progress("Tuning", done, (rounds + 1) * len(sentences))
        if (score := float(objective(np.sum(firsts, axis=0)))) > best[1]:
            best = system, score
        if number < rounds:
            features, tallies = (
                [np.array([row[part] for row in sentence.rows.values()]) for sentence in sentences]
                for part in (0, 1)
            )
            weights = optimise(
                Pool(features, tallies, objective), np.array(system.weights), free, signed, rng
            )
            system = replace(system, weights=tuple(weights.tolist()))
    return best

"""Score a finished study, and test whether similarity or size tells its systems apart."""

from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

import numpy as np
from scipy.stats import ttest_rel

from wrg.sari import SariCounter, count_grams, sari_of_counts
from wrg.simplify.curate import sentence_bleu
from wrg.simplify.study import Study
from wrg.simplify.tokens import Words, words_of
from wrg.simplify.tuning import BleuCounter, bleu_of_counts

UNCHANGED = "unchanged"
LEVEL = 0.05


class Score(NamedTuple):
    """One system on one test set. `changed` is the percentage of sentences that it altered."""

    bleu: float
    sari: float
    changed: float
    sentences: np.ndarray
    """Each output's sentence BLEU."""


class Comparison(NamedTuple):
    """A paired t-test on sentence BLEU of two systems that differ in `size`, `bin` or being `trained`."""

    differ_in: str
    first: str
    second: str
    difference: float
    p: float


@dataclass(frozen=True)
class Findings:
    """The scores of every system, `UNCHANGED` among them, on one test set."""

    scores: dict[str, Score]
    comparisons: list[Comparison]
    bleu: np.ndarray
    """[bins, sizes]"""

    def significant(self, differ_in: str) -> tuple[int, int, int]:
        """How many such comparisons there are, how many are significant, and how many are after Holm."""
        ps = np.sort([test.p for test in self.comparisons if test.differ_in == differ_in])
        survive = np.cumprod(ps * np.arange(len(ps), 0, -1) < LEVEL)
        return len(ps), int((ps < LEVEL).sum()), int(survive.sum())

    def explained(self) -> tuple[float, float]:
        """The shares of BLEU's variance over the grid that lie between bins and between sizes."""
        whole = max(self.bleu.var(), 1e-12)
        return self.bleu.mean(axis=1).var() / whole, self.bleu.mean(axis=0).var() / whole


def paired_p(first: np.ndarray, second: np.ndarray) -> float:
    """The two-sided p of a paired t-test, also where the differences never vary."""
    differences = first - second
    if len(differences) < 2 or np.ptp(differences) < 1e-12:
        return 0.0 if len(differences) > 1 and abs(differences[0]) > 1e-12 else 1.0
    return float(ttest_rel(first, second).pvalue)


def analyse(study: Study) -> dict[str, Findings]:
    """The findings on each test set."""
    outputs = {name: study.outputs(name) for name in study.cells}
    return {test: _findings(study, test, outputs) for test in study.tests}


def _findings(study: Study, test: str, outputs: dict[str, dict[str, list[str]]]) -> Findings:
    sources = [words_of(source) for source, _ in study.tests[test]]
    gold = [[words_of(text) for text in references] for _, references in study.tests[test]]
    counters = [(BleuCounter(refs), SariCounter(src, refs)) for src, refs in zip(sources, gold, strict=True)]

    def score(written: list[Words]) -> Score:
        bleu, sari, sentences = [], [], []
        for words, references, (for_bleu, for_sari) in zip(written, gold, counters, strict=True):
            grams = count_grams(words)
            bleu.append(for_bleu.count(grams, len(words)))
            sari.append(for_sari.count(grams))
            sentences.append(100 * sentence_bleu(words, references))
        changed = 100 * np.mean([words != source for words, source in zip(written, sources, strict=True)])
        totals = bleu_of_counts(np.sum(bleu, axis=0)), sari_of_counts(np.sum(sari, axis=0))
        return Score(float(totals[0]), float(totals[1]), float(changed), np.array(sentences))

    scores = {UNCHANGED: score(sources)}
    scores |= {name: score([tuple(text.split()) for text in found[test]]) for name, found in outputs.items()}
    cells = study.cells
    rivals = [("trained", name, UNCHANGED) for name in cells]
    for first, second in combinations(cells, 2):
        same_bin, same_size = (a == b for a, b in zip(cells[first], cells[second], strict=True))
        if same_bin or same_size:
            rivals.append(("size" if same_bin else "bin", first, second))
    comparisons = []
    for kind, first, second in rivals:
        a, b = scores[first].sentences, scores[second].sentences
        comparisons.append(Comparison(kind, first, second, float((a - b).mean()), paired_p(a, b)))
    grid = np.reshape([scores[name].bleu for name in cells], (-1, len(study.settings["sizes"])))
    return Findings(scores, comparisons, grid)

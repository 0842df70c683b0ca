"""SARI (Xu et al. 2016) over a corpus, and the figures that keep it and BLEU honest."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from sacrebleu.metrics import BLEU
from sacrebleu.tokenizers.tokenizer_13a import Tokenizer13a

from wrg.errors import WrgError

ORDER = 4

Grams = Counter[tuple[str, ...]]

_PENN = {"-lrb-": "(", "-rrb-": ")", "``": '"', "''": '"'}
_PENN_MARK = re.compile("|".join(_PENN))
_CLITIC_GAP = re.compile(r" (?=n't|')")
_TOKENIZER = Tokenizer13a()


def count_grams(words: Sequence[str]) -> Grams:
    """Every n-gram of up to `ORDER` words."""
    grams: Grams = Counter()
    for n in range(1, ORDER + 1):
        grams.update(zip(*(words[skip:] for skip in range(n)), strict=False))
    return grams


class SariCounter:
    """Counts what outputs for one source did right. Counts add up over a corpus."""

    def __init__(self, source: Sequence[str], references: Sequence[Sequence[str]]) -> None:
        self._votes = len(references)
        self._source = count_grams(source)
        self._wanted: Grams = Counter()
        for reference in references:
            self._wanted.update(count_grams(reference))
        self._in_source, self._to_keep, self._to_add = [0] * ORDER, [0] * ORDER, [0] * ORDER
        for gram, times in self._source.items():
            self._in_source[len(gram) - 1] += times * self._votes
            self._to_keep[len(gram) - 1] += min(times * self._votes, self._wanted[gram])
        for gram in self._wanted.keys() - self._source.keys():
            self._to_add[len(gram) - 1] += 1

    def count(self, output: Grams) -> list[int]:
        """For each order, then for adding, keeping and deleting: the hits, and the made plus the wanted."""
        added, well_added, kept, well_kept = ([0] * ORDER for _ in range(4))
        for gram, times in output.items():
            n = len(gram) - 1
            if had := self._source.get(gram):
                weight = min(times, had) * self._votes
                kept[n] += weight
                well_kept[n] += min(weight, self._wanted.get(gram, 0))
            else:
                added[n] += 1
                well_added[n] += gram in self._wanted
        counts = []
        for n, whole in enumerate(self._in_source):
            # What is not kept is deleted, so deletion's counts follow from keeping's.
            either = kept[n] + self._to_keep[n]
            counts += [well_added[n], added[n] + self._to_add[n], well_kept[n], either]
            counts += [whole - either + well_kept[n], 2 * whole - either]
        return counts


def sari_of_counts(counts: np.ndarray) -> np.ndarray:
    """SARI from 0 to 100, the mean F1 of all operations and orders, for counts of shape [..., 24]."""
    return 200 * (counts[..., 0::2] / np.maximum(counts[..., 1::2], 1)).mean(axis=-1)


def scoring_words(text: str) -> list[str]:
    """Lower-case words that are the same for raw and for Penn-tokenised text."""
    text = _PENN_MARK.sub(lambda mark: _PENN[mark[0]], " ".join(text.lower().split()))
    return list(_TOKENIZER(_CLITIC_GAP.sub("", text)).split())


@dataclass(frozen=True)
class Simplicity:
    """A system's scores, each of SARI and BLEU beside that of leaving the input unchanged."""

    sari: float
    sari_unchanged: float
    bleu: float
    bleu_unchanged: float
    length: float
    """The outputs' words over the sources'."""
    reworded: float
    """The percentage of outputs with a word that their source lacks."""


def score_simplicity(
    sources: Sequence[str], outputs: Sequence[str], references: Sequence[Sequence[str]]
) -> Simplicity:
    """Score a corpus. `references[i]` holds the one or more right answers for `sources[i]`."""
    if not len(sources) == len(outputs) == len(references):
        counts = f"{len(sources)} sources, {len(outputs)} outputs and {len(references)} sets of references"
        raise WrgError(f"there are {counts}; give one of each for every sentence")
    if not sources or any(isinstance(answers, str) or not answers for answers in references):
        raise WrgError("SARI needs at least one sentence, and a list of one or more references for each")
    before, after = [scoring_words(text) for text in sources], [scoring_words(text) for text in outputs]
    gold = [[scoring_words(text) for text in answers] for answers in references]
    counters = [SariCounter(words, answers) for words, answers in zip(before, gold, strict=True)]
    # Repeating a reference changes no BLEU count, and gives every sentence as many.
    streams = [[" ".join(refs[k % len(refs)]) for refs in gold] for k in range(max(map(len, gold)))]
    scorer = BLEU(force=True, references=streams)

    def sari(side: list[list[str]]) -> float:
        counts = [counter.count(count_grams(words)) for counter, words in zip(counters, side, strict=True)]
        return float(sari_of_counts(np.sum(counts, axis=0)))

    def bleu(side: list[list[str]]) -> float:
        return float(scorer.corpus_score([" ".join(words) for words in side], None).score)

    new = [any(map(str.isalpha, set(out) - set(src))) for src, out in zip(before, after, strict=True)]
    length = sum(map(len, after)) / max(1, sum(map(len, before)))
    return Simplicity(sari(after), sari(before), bleu(after), bleu(before), length, 100 * sum(new) / len(new))

"""How close predicted sentences are to gold ones."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache

import numpy as np
from sacrebleu.metrics import BLEU
from scipy.optimize import linear_sum_assignment

from wrg.errors import WrgError
from wrg.files.pairs import Pair

_CLITIC = re.compile(r"\s*(?:(n)'(t)|'(\w+))")
_WORD = re.compile(r"[^\W_]+")


@dataclass(frozen=True)
class Scores:
    """Means over `count` records, in percent but for `tokens`, the words in a predicted sentence.

    `match`: the right number of sentences. `bleu`: sentence BLEU under the best one-to-one pairing, a
    sentence without a partner scoring 0. `exact`: the same sentences but for order, case and
    punctuation. `verbatim`: the same but for order.
    """

    count: int
    match: float
    bleu: float
    exact: float
    verbatim: float
    tokens: float


@dataclass(frozen=True, order=True)
class Comparison:
    """One record's scores, from 0 to 1. Of several right answers, the one that sorts highest counts.

    `pairs` has each predicted sentence with its gold partner, normalised. `sentences` counts the longer side.
    """

    verbatim: bool = False
    exact: bool = False
    bleu: float = 0.0
    match: bool = False
    pairs: Sequence[tuple[str, str]] = field(default=(), compare=False)
    sentences: int = field(default=1, compare=False)


def normalise(sentence: str) -> str:
    """Lower-case words, alike for raw and tokenised text: "didn't" and "did n't" both give "didnt"."""
    joined = _CLITIC.sub(lambda clitic: "".join(clitic.groups("")), sentence.lower().replace("’", "'"))
    return " ".join(_WORD.findall(joined))


def score(gold: Sequence[Pair], predicted: Sequence[Sequence[str]]) -> dict[str, Scores]:
    """Scores for each `kind` of pair, and last for them all under "all"."""
    if len(gold) != len(predicted) or not gold:
        raise WrgError(f"there are {len(predicted)} predictions for {len(gold)} pairs; give one for each")
    results = [compare(ours, pair) for pair, ours in zip(gold, predicted, strict=True)]
    rows = np.array([(result.verbatim, result.exact, result.bleu, result.match) for result in results], float)
    kinds = defaultdict(list)
    for n, pair in enumerate(gold):
        if pair.kind not in (None, "all"):
            kinds[str(pair.kind)].append(n)
    table = {}
    for kind, members in [*sorted(kinds.items()), ("all", list(range(len(gold))))]:
        verbatim, exact, bleu, match = (100 * rows[members].mean(axis=0)).tolist()
        tokens = mean_length([predicted[n] for n in members])
        table[kind] = Scores(len(members), match, bleu, exact, verbatim, tokens)
    return table


def mean_length(records: Sequence[Sequence[str]]) -> float:
    """The words in a sentence, over all the records' sentences that have any."""
    sizes = [len(words.split()) for sentences in records for words in _normalised(sentences)]
    return sum(sizes) / max(len(sizes), 1)


def compare(predicted: Sequence[str], gold: Pair) -> Comparison:
    return max(_compare(predicted, answer) for answer in (gold.simple, *gold.also))


def _normalised(sentences: Sequence[str]) -> list[str]:
    return [words for sentence in sentences if (words := normalise(sentence))]


@cache
def _bleu() -> BLEU:
    # Without `effective_order`, a perfect three-word sentence would score 0.
    return BLEU(tokenize="none", effective_order=True)


def _compare(predicted: Sequence[str], gold: Sequence[str]) -> Comparison:
    ours, theirs = _normalised(predicted), _normalised(gold)
    if not ours or not theirs:
        return Comparison()
    if sorted(ours) == sorted(theirs):
        verbatim = sorted(predicted) == sorted(gold)
        return Comparison(verbatim, True, 1.0, True, list(zip(ours, ours, strict=True)), len(ours))
    table = np.array([[_bleu().sentence_score(a, [b]).score / 100 for b in theirs] for a in ours])
    rows, columns = linear_sum_assignment(table, maximize=True)
    pairs = [(ours[a], theirs[b]) for a, b in zip(rows, columns, strict=True)]
    bleu = table[rows, columns].sum() / max(table.shape)
    return Comparison(bleu=bleu, match=len(ours) == len(theirs), pairs=pairs, sentences=max(table.shape))

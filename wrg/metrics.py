"""How close predicted sentences are to gold ones."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import astuple, dataclass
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
class _Result:
    """Of several right answers, the one that sorts highest counts."""

    verbatim: bool = False
    exact: bool = False
    bleu: float = 0.0
    match: bool = False


def normalise(sentence: str) -> str:
    """Lower-case words, alike for raw and tokenised text: "didn't" and "did n't" both give "didnt"."""
    joined = _CLITIC.sub(lambda clitic: "".join(clitic.groups("")), sentence.lower().replace("’", "'"))
    return " ".join(_WORD.findall(joined))


def score(gold: Sequence[Pair], predicted: Sequence[Sequence[str]]) -> dict[str, Scores]:
    """Scores for each `kind` of pair, and last for them all under "all"."""
    if len(gold) != len(predicted) or not gold:
        raise WrgError(f"there are {len(predicted)} predictions for {len(gold)} pairs; give one for each")
    results = [
        max(_compare(ours, answer) for answer in (pair.simple, *pair.also))
        for pair, ours in zip(gold, predicted, strict=True)
    ]
    kinds = defaultdict(list)
    for n, pair in enumerate(gold):
        if pair.kind not in (None, "all"):
            kinds[str(pair.kind)].append(n)
    table = {}
    for kind, members in [*sorted(kinds.items()), ("all", list(range(len(gold))))]:
        verbatim, exact, bleu, match = (
            100 * np.mean([astuple(results[n]) for n in members], axis=0)
        ).tolist()
        sizes = [len(words.split()) for n in members for words in _normalised(predicted[n])]
        table[kind] = Scores(len(members), match, bleu, exact, verbatim, sum(sizes) / max(len(sizes), 1))
    return table


def _normalised(sentences: Sequence[str]) -> list[str]:
    return [words for sentence in sentences if (words := normalise(sentence))]


@cache
def _bleu() -> BLEU:
    # Without `effective_order`, a perfect three-word sentence would score 0.
    return BLEU(tokenize="none", effective_order=True)


def _compare(predicted: Sequence[str], gold: Sequence[str]) -> _Result:
    ours, theirs = _normalised(predicted), _normalised(gold)
    if not ours or not theirs:
        return _Result()
    if sorted(ours) == sorted(theirs):
        return _Result(sorted(predicted) == sorted(gold), True, 1.0, True)
    table = np.array([[_bleu().sentence_score(a, [b]).score / 100 for b in theirs] for a in ours])
    paired = table[linear_sum_assignment(table, maximize=True)]
    return _Result(bleu=paired.sum() / max(table.shape), match=len(ours) == len(theirs))

"""Tables 5 and 6: how close a system's sentences are to the gold ones."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from wrg.benchmarks.abcd.statistics import interval
from wrg.benchmarks.abcd.systems import System
from wrg.benchmarks.abcd.workspace import write_text
from wrg.benchmarks.accuracy import CASES
from wrg.files.output import json_line
from wrg.files.pairs import Pair, read_pairs
from wrg.metrics import Comparison, compare, mean_length, normalise, score

Outputs = Sequence[Sequence[str]]


def outputs_of(system: System) -> Outputs:
    """Its sentences for the test set. The copy in the work folder is for people: it may outlive its model."""
    if system.outputs is not None:
        return system.outputs
    outputs = system.split([pair.complex for pair in system.space.gold])
    lines = (json_line({"simple": simple}) for simple in outputs)
    write_text(system.space.work / "outputs" / f"{system.name}.jsonl", "".join(lines))
    return outputs


def case_scores(system: System) -> dict[str, list[float]] | None:
    """For each file and each kind of the model-labelled cases: their number, and the percentage exact."""
    if system.outputs is not None:
        return None
    table = {}
    for path in sorted(CASES.glob("test/*.jsonl")):
        cases = list(read_pairs(path))
        for kind, scores in score(cases, system.split([case.complex for case in cases])).items():
            table[f"{path.stem}: {kind}"] = [scores.count, round(scores.exact, 1)]
    return table


def comparisons(gold: Sequence[Pair], outputs: Outputs) -> list[Comparison]:
    return [compare(ours, pair) for ours, pair in zip(outputs, gold, strict=True)]


def measure(
    gold: Sequence[Pair], outputs: Outputs, similarity: Mapping[tuple[str, str], float] | None, seed: int
) -> dict[str, Any]:
    """Means and intervals, in percent, and each example's BLEU. `similarity` is each pair's BERTScore."""
    results = comparisons(gold, outputs)
    each = {name: [100 * float(getattr(r, name)) for r in results] for name in ("match", "bleu", "exact")}
    if similarity is not None:
        totals = [100 * sum(similarity[pair] for pair in result.pairs) for result in results]
        each["bertscore"] = [total / r.sentences for total, r in zip(totals, results, strict=True)]
        each["bertscore_paired"] = [
            total / len(r.pairs) for total, r in zip(totals, results, strict=True) if r.pairs
        ]
    split = [n for n, pair in enumerate(gold) if len(pair.simple) > 1]
    right = [n for n in split if results[n].match]
    kept = {
        name: interval([each[name][n] for n in right], seed) for name in ("bleu", "bertscore") if name in each
    }
    return {
        "examples": len(gold),
        "tokens": round(mean_length(outputs), 2),
        "gold_tokens": round(float(np.mean([len(normalise(s).split()) for p in gold for s in p.simple])), 2),
        "new_words": round(new_words(gold, outputs), 2),
        "all": {name: interval(values, seed) for name, values in each.items()},
        "right_count": {"split": len(split), "count": len(right), **kept},
        "each_bleu": [round(value, 1) if value % 1 else int(value) for value in each["bleu"]],
    }


def new_words(gold: Sequence[Pair], outputs: Outputs) -> float:
    """The percentage of output words that the source has neither whole nor beside an apostrophe."""
    new = total = 0
    for pair, sentences in zip(gold, outputs, strict=True):
        known = {*normalise(pair.complex).split(), *re.findall(r"[^\W_]+", pair.complex.lower())}
        words = [word for sentence in sentences for word in normalise(sentence).split()]
        new, total = new + sum(word not in known for word in words), total + len(words)
    return 100 * new / max(total, 1)

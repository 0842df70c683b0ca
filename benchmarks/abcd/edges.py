"""Tables 2 to 4: the labels of the paper's edges, and how well a model predicts them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from wrg.benchmarks.abcd.sentences import comparisons
from wrg.benchmarks.abcd.statistics import interval
from wrg.benchmarks.abcd.systems import System
from wrg.benchmarks.abcd.workspace import Workspace
from wrg.edits import Edit
from wrg.graph import build_batch
from wrg.models.abcd.model import AbcdModel, count_labels
from wrg.models.folder import AnyModel
from wrg.parse import Parse
from wrg.segment.deciding import propose
from wrg.store import read_graphs
from wrg.triples import LABELS, Labels, Triples, build_triples, inverse_weights, label_triples


def label_table(space: Workspace) -> dict[str, Any]:
    """The count and the class weight of each edit in the training graphs, under both sets of rules."""
    examples, _ = read_graphs(space.graphs("train"))
    counts = {labels: count_labels(examples, labels) for labels in LABELS}
    rules = {
        name: {"counts": n.tolist(), "weights": inverse_weights(n).tolist()} for name, n in counts.items()
    }
    return {"sentences": len(examples), "rules": rules}


def measure(system: System) -> dict[str, Any]:
    """The confusion matrix on the test graphs, the scores that follow from it, and those of the sentences."""
    examples, gold = system.space.test_examples, system.space.gold
    confusion = np.zeros((len(Edit), len(Edit)), int)
    for batch, triples, edits in predicted_edits(system, [replace(example.parse) for example in examples]):
        truth = label_triples(triples, [examples[n].pieces for n in batch], _labels(system))
        np.add.at(confusion, (truth, edits), 1)
    results = comparisons(gold, system.split([pair.complex for pair in gold]))
    return {
        **system.about(),
        "labels": _labels(system),
        "sentences": len(examples),
        "confusion": confusion.tolist(),
        **class_scores(confusion),
        "match": interval([100 * result.match for result in results], system.space.run.seed),
        "bleu": interval([100 * result.bleu for result in results], system.space.run.seed),
    }


def class_scores(confusion: np.ndarray) -> dict[str, Any]:
    """`confusion` [4, 4] has a row for each gold edit. A class that is never predicted scores 0."""
    hits, predicted, gold = confusion.diagonal(), confusion.sum(0), confusion.sum(1)
    f1 = 2 * hits / np.maximum(predicted + gold, 1)
    scores = {"precision": hits / np.maximum(predicted, 1), "recall": hits / np.maximum(gold, 1), "f1": f1}
    return {name: values.round(4).tolist() for name, values in scores.items()} | {
        "macro_f1": round(f1.mean(), 4)
    }


def predicted_edits(
    system: System, parses: Sequence[Parse]
) -> Iterator[tuple[list[int], Triples, np.ndarray]]:
    """For each batch: its positions in `parses`, the paper's edges, and their edits [E].

    wrg's own design classifies other edges, so its edits are those that its clauses imply.
    """
    model = system.model
    assert isinstance(model, AnyModel)
    if isinstance(model, AbcdModel):
        for batch, triples, chances in model.classify(parses):
            yield batch, triples, chances.argmax(1)
    else:
        triples = build_triples(build_batch(parses), "revised")
        splits = propose(model, parses, system.mode(model))
        yield list(range(len(parses))), triples, label_triples(triples, splits, "revised")


def _labels(system: System) -> Labels:
    return system.model.labels if isinstance(system.model, AbcdModel) else "revised"

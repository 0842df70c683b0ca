"""The speed of every system, on the same sentences and in one run."""

import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TypeVar

from wrg.benchmarks.abcd.edges import predicted_edits
from wrg.benchmarks.abcd.systems import System
from wrg.models.devices import choose_device
from wrg.models.folder import AnyModel

Item = TypeVar("Item")

_SENTENCES = 200
_ROUNDS = 3
_ENOUGH_SECONDS = 3.0


def sentence_rate(system: System) -> float:
    """Sentences a second from raw text, the parser included."""
    texts = [pair.complex for pair in _sample(system.space.gold)]
    return _rate(lambda n: len(system.split(texts[:n])))


def edge_rate(system: System) -> float:
    """The paper's edges a second, from parsed sentences to edits."""
    assert isinstance(system.model, AnyModel)
    system.model.deploy(choose_device(system.space.device))
    parses = [example.parse for example in _sample(system.space.test_examples)]
    return _rate(
        lambda n: sum(len(edits) for *_, edits in predicted_edits(system, list(map(replace, parses[:n]))))
    )


def _sample(items: Sequence[Item]) -> Sequence[Item]:
    return items[:: max(1, len(items) // _SENTENCES)][:_SENTENCES]


def _rate(run: Callable[[int], int]) -> float:
    """The best of up to three rounds, after a short one that warms up. `run` returns the units done."""
    run(2)
    best = spent = 0.0
    for _ in range(_ROUNDS):
        start = time.perf_counter()
        units = run(_SENTENCES)
        seconds = time.perf_counter() - start
        best, spent = max(best, units / seconds), spent + seconds
        if spent > _ENOUGH_SECONDS:
            break
    return round(best, 1)

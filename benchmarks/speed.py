"""Time wrg against its parser and a generator, in one process and on the same sentences."""

import statistics
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

import spacy

from wrg.models.decoding import classify_edges
from wrg.models.model import Model, inference_batches
from wrg.parser import UNUSED_COMPONENTS, locate
from wrg.progress import Progress
from wrg.segment.clauses import clauses_of
from wrg.segment.deciding import has_joint, settle
from wrg.segment.results import Trace
from wrg.segment.segmenter import segment
from wrg.segment.splitter import Splitter
from wrg.settings import RULES

_ROUNDS = 3
_LATENCY_SENTENCES = 100


def measure(texts: Sequence[str], settings: Mapping[str, Any], progress: Progress) -> dict[str, Any]:
    """Sentences a second, median seconds for one sentence, and seconds a sentence by stage.

    The systems take turns, and each keeps its best round. The parser is spaCy's own, with only its tagger
    and parser, at the better of two batch sizes.
    """
    splitter = Splitter.load(**settings, progress=progress)
    parser = splitter._loaded_parser().name
    rules = Splitter.load(RULES, parser=parser, device="cpu")
    nlp = spacy.load(locate(parser), exclude=UNUSED_COMPONENTS)
    runs: list[tuple[str, Callable[[], object]]] = [
        ("parser", lambda: list(nlp.pipe(texts, batch_size=32))),
        ("parser", lambda: list(nlp.pipe(texts, batch_size=256))),
        ("wrg", lambda: list(splitter.pipe(texts))),
        ("rules", lambda: list(rules.pipe(texts))),
    ]
    rates: dict[str, float] = {}
    for n, (name, run) in enumerate(runs * _ROUNDS, 1):
        rates[name] = max(rates.get(name, 0), len(texts) / _seconds(run))
        progress("Timing", n, len(runs) * _ROUNDS)
    sample = texts[:: max(1, len(texts) // _LATENCY_SENTENCES)]
    singles = [(_seconds(nlp, text), _seconds(splitter.split, text)) for text in [*sample, *sample]]
    latency = dict(zip(("parser", "wrg"), map(statistics.median, zip(*singles, strict=True)), strict=True))
    simple = [" ".join(result.simple) for result in splitter.pipe(texts)]
    return {"per_second": rates, "latency": latency, "stages": _stages(splitter, texts), "simple": simple}


def _seconds(run: Callable[..., object], *arguments: object) -> float:
    start = time.perf_counter()
    run(*arguments)
    return time.perf_counter() - start


def _stages(splitter: Splitter, texts: Sequence[str]) -> dict[str, float]:
    """The steps of `Splitter.pipe`, one after another."""
    spent: dict[str, float] = defaultdict(float)

    @contextmanager
    def stage(name: str) -> Iterator[None]:
        start = time.perf_counter()
        yield
        spent[name] += (time.perf_counter() - start) / len(texts)

    model, mode = splitter._model, splitter.mode
    if not isinstance(model, Model):
        return {}
    with stage("parse"):
        parses = [parse for parse in splitter._loaded_parser().parse(texts) if parse and parse.words]
    parses = [parse for parse in parses if mode != "faithful" or has_joint(parse)]
    for numbers in inference_batches(parses):
        batch = [parses[n] for n in numbers]
        with stage("graphs"):
            graphs = model.encode(batch, [mode] * len(batch))
        with stage("network"):
            edits = classify_edges(model.network, graphs, faithful=mode == "faithful")
        with stage("segmenter"):
            splits = segment(edits)
        with stage("guards"):
            splits = [settle(*pair, mode, splitter._threshold) for pair in zip(batch, splits, strict=True)]
        with stage("clauses"):
            for parse, pieces in zip(batch, splits, strict=True):
                clauses_of(Trace(0, parse.text, parse, pieces), 0, 0, mode)
    return dict(spent)

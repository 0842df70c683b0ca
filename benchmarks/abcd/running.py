"""Run whatever a table still lacks. Each result is a file of its own, so a run resumes where it stopped."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache

import torch

from wrg.benchmarks.abcd import cells, edges, sentences, systems, timing
from wrg.benchmarks.abcd.bertscore import Scorer
from wrg.benchmarks.abcd.systems import System
from wrg.benchmarks.abcd.workspace import Workspace, read_result
from wrg.errors import WrgError

Say = Callable[[str], None]


@dataclass(frozen=True)
class Choice:
    """The built-in systems to run, and a user's model folders, classifiers and files of outputs."""

    names: Sequence[str]
    models: Sequence[str] = ()
    classifiers: Sequence[str] = ()
    predictions: Sequence[str] = ()

    def systems(self, space: Workspace, corpora: Sequence[str]) -> list[System]:
        """This reads a user's files, so that a fault in one shows before any training."""
        ablated = cells.ABLATION_CORPUS if cells.ABLATION_CORPUS in corpora else corpora[0]
        names = [name for name in self.names if name not in cells.ABLATIONS or space.name == ablated]
        own = [systems.from_folder(folder, space) for folder in self.models]
        own += [systems.from_classifier(spec, space) for spec in self.classifiers]
        own += [system for path in self.predictions for system in systems.from_outputs(path, space, corpora)]
        uses = Counter(
            name.lower() for name in [*{*cells.EDGE_SYSTEMS, *cells.SENTENCE_SYSTEMS}, *(s.name for s in own)]
        )
        if taken := next((name for name, count in uses.items() if count > 1), None):
            raise WrgError(f"two systems are named {taken}; rename your folder, class or file")
        return [systems.built_in(name, space) for name in dict.fromkeys(names)] + own


def run_edges(space: Workspace, chosen: Sequence[System], timed: bool, say: Say) -> None:
    if not (labels := space.results / "labels.json").exists():
        space.record(labels, edges.label_table(space))
    for system in chosen:
        if not _is_done("edges", system):
            say(f"{space.name}: {system.name}")
            space.record(space.path("edges", system.name), edges.measure(system))
    if timed:
        _time("edges", space, chosen, cells.EDGE_SYSTEMS, timing.edge_rate, say)


def run_sentences(
    space: Workspace, chosen: Sequence[System], bertscore: tuple[str, int] | None, timed: bool, say: Say
) -> None:
    """BERTScore's model reads all the systems' sentences at once, since they have most in common."""
    judge = bertscore and list(bertscore)
    pending = [system for system in chosen if not _is_done("sentences", system, judge)]
    scorer = _scorer(*bertscore, space.device) if bertscore and pending else None
    outputs = []
    for system in pending:
        say(f"{space.name}: {system.name}")
        outputs.append(sentences.outputs_of(system))
    similarity = None
    if scorer:
        say(f"{space.name}: BERTScore")
        results = (result for ours in outputs for result in sentences.comparisons(space.gold, ours))
        similarity = scorer(pair for result in results for pair in result.pairs)
    for system, ours in zip(pending, outputs, strict=True):
        fields = {**system.about(), "bertscore_model": judge, "cases": sentences.case_scores(system)}
        scores = sentences.measure(space.gold, ours, similarity, space.run.seed)
        space.record(space.path("sentences", system.name), fields | scores)
    if timed:
        runnable = [name for name in cells.SENTENCE_SYSTEMS if name != "unchanged"]
        chosen = [system for system in chosen if system.name != "unchanged"]
        _time("sentences", space, chosen, runnable, timing.sentence_rate, say)


_scorer = cache(Scorer)


def _is_done(table: str, system: System, judge: object = None) -> bool:
    earlier = read_result(system.space.path(table, system.name))
    return bool(
        earlier and earlier.get("source") == system.source and judge in (None, earlier.get("bertscore_model"))
    )


def _time(
    table: str,
    space: Workspace,
    chosen: Sequence[System],
    known: Sequence[str],
    rate: Callable[[System], float],
    say: Say,
) -> None:
    """Speeds compare only within a run: if one is lacking, every system that is at hand is timed again."""
    path = space.results / f"{table}-speed.json"
    earlier = (read_result(path) or {}).get("sources", {})
    if all(earlier.get(system.name, "") == system.source for system in chosen if system.is_ready):
        return
    say(f"{space.name}: timing")
    others = {name: systems.built_in(name, space) for name in known if space.path(table, name).exists()}
    ready = [system for system in (others | {s.name: s for s in chosen}).values() if system.is_ready]
    rates = {system.name: rate(system) for system in ready}
    sources = {system.name: system.source for system in ready}
    space.record(path, {"threads": torch.get_num_threads(), "per_second": rates, "sources": sources})

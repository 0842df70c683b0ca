"""Faithful mode's accuracy, with and without the guards."""

from collections.abc import Sequence
from pathlib import Path

from wrg.benchmarks.treebank import judge, read_trees
from wrg.errors import InputError
from wrg.files.pairs import read_pairs
from wrg.metrics import score
from wrg.segment.deciding import propose
from wrg.segment.render import render
from wrg.segment.splitter import Splitter
from wrg.sentences import sentence_ranges

CASES = Path(__file__).with_name("cases")


def measure(splitter: Splitter, treebank: Path | None) -> dict[str, tuple[int, float, float]]:
    """For each row: the number of sentences, and the percentage right with the guards and without."""
    rows = {}
    for path in sorted(CASES.glob("test/*.jsonl")):
        pairs = list(read_pairs(path))
        guarded, bare = (score(pairs, ours)["all"] for ours in _outputs(splitter, [p.complex for p in pairs]))
        rows[f"{path.stem}, exact"] = (len(pairs), guarded.exact, bare.exact)
        rows[f"{path.stem}, verbatim"] = (len(pairs), guarded.verbatim, bare.verbatim)
    if treebank:
        if not (trees := list(read_trees(treebank))):
            raise InputError(treebank, "it has no whole sentence with a `# text` line; give a CoNLL-U file")
        with_guards, without = (judge(trees, ours) for ours in _outputs(splitter, [t.text for t in trees]))
        for name, hits in with_guards.items():
            count = max(len(hits), 1)
            rows[f"treebank, {name}"] = (len(hits), 100 * sum(hits) / count, 100 * sum(without[name]) / count)
    return rows


def _outputs(splitter: Splitter, texts: Sequence[str]) -> tuple[list[list[str]], list[list[str]]]:
    """Each text's sentences as a user gets them, and as they were proposed."""
    parts = [(n, text[start:end]) for n, text in enumerate(texts) for start, end in sentence_ranges(text)]
    parses = splitter._loaded_parser().parse([part for _, part in parts])
    splits = iter(propose(splitter._model, [parse for parse in parses if parse], splitter.mode))
    bare: list[list[str]] = [[] for _ in texts]
    for (n, part), parse in zip(parts, parses, strict=True):
        pieces = next(splits) if parse else []
        bare[n] += [render(parse, piece)[0] for piece in pieces] if parse and len(pieces) > 1 else [part]
    return [result.simple for result in splitter.pipe(texts)], bare

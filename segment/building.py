"""`wrg build`: from pairs of complex and simple sentences to a graph folder."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from itertools import islice
from os import PathLike

import numpy as np

from wrg.align import align
from wrg.edits import Edit, distant_labels
from wrg.errors import InputError
from wrg.files.pairs import Pair, read_pairs
from wrg.metrics import Scores, score
from wrg.parse import MAX_TOKENS
from wrg.parser import Parser
from wrg.progress import Progress, silent
from wrg.segment.render import render
from wrg.segment.segmenter import segment
from wrg.settings import DEFAULT_GRAPHS, DEFAULT_PARSER, MODES, Mode, check_mode
from wrg.store import GRAPHS, Example, write_graphs

_CHUNK = 500


@dataclass(frozen=True)
class BuildReport:
    """`labels` counts edges by edit, and `skipped` lists the lines of the pairs left out, by cause.

    `rebuilt` scores the sentences that the labels give against the gold ones: the best a model can do.
    """

    graphs: int
    modes: dict[str, int]
    labels: dict[str, int]
    skipped: dict[str, list[int]]
    rebuilt: Scores


def build(
    corpus: str | PathLike[str],
    output: str | PathLike[str] = DEFAULT_GRAPHS,
    *,
    mode: str | None = None,
    parser: str | PathLike[str] = DEFAULT_PARSER,
    input_format: str | None = None,
    progress: Progress = silent,
) -> BuildReport:
    """Parse and align the pairs in `corpus`, and write them to the graph folder `output`.

    `mode` is the kind of split that they teach: by default each record's own `mode`, or else "all".
    """
    GRAPHS.check_target(output)
    pairs = list(read_pairs(corpus, format=input_format))
    if mode is not None:
        pairs = [replace(pair, mode=check_mode(mode)) for pair in pairs]
    if stray := next((pair for pair in pairs if pair.mode not in (None, *MODES)), None):
        raise InputError(corpus, f"its mode is {stray.mode!r}; set --mode {' or '.join(MODES)}", stray.line)
    loaded = Parser.load(parser, progress)
    examples, skipped = [], dict[str, list[int]]()
    for n, (pair, outcome) in enumerate(zip(pairs, align_pairs(pairs, loaded), strict=True), 1):
        if isinstance(outcome, str):
            skipped.setdefault(outcome, []).append(pair.line)
        else:
            examples.append(outcome)
        progress("Building graphs", n, len(pairs))
    if not examples:
        causes = f" ({'; '.join(skipped)})" if skipped else ""
        raise InputError(
            corpus, f'it has no usable pair{causes}; a record is {{"complex": ..., "simple": [...]}}'
        )
    report = _report(examples, skipped)
    write_graphs(output, examples, {"parser": loaded.name, "report": asdict(report)})
    return report


def align_pairs(pairs: Iterable[Pair], parser: Parser) -> Iterator[Example | str]:
    """An example for each pair, or the cause of its being skipped."""
    rest = iter(pairs)
    while chunk := list(islice(rest, _CHUNK)):
        parses = iter(parser.parse([text for pair in chunk for text in (pair.complex, *pair.simple)]))
        for pair in chunk:
            source, *simple = islice(parses, 1 + len(pair.simple))
            gold = [parse for parse in simple if parse and parse.words]
            mode: Mode = check_mode(pair.mode or "all")
            if pair.complex and pair.simple and (source is None or None in simple):
                yield f"a sentence is over {MAX_TOKENS} tokens"
            elif source is None or not source.words or not gold:
                yield "one side is blank"
            elif pieces := align(source, gold):
                yield Example(replace(source), [parse.text for parse in gold], pieces, mode)
            else:
                yield "a simple sentence has no source word of its own"


def _report(examples: Sequence[Example], skipped: dict[str, list[int]]) -> BuildReport:
    counts = np.zeros(len(Edit), int)
    rebuilt = []
    for start in range(0, len(examples), _CHUNK):
        chunk = examples[start : start + _CHUNK]
        parses = [replace(example.parse) for example in chunk]
        edits = distant_labels(parses, [example.pieces for example in chunk])
        counts += np.bincount(edits.edit, minlength=len(Edit))
        for parse, pieces in zip(parses, segment(edits), strict=True):
            rebuilt.append([render(parse, piece)[0] for piece in pieces])
    gold = [Pair(example.parse.text, tuple(example.gold)) for example in examples]
    labels = {edit.name.lower(): int(counts[edit]) for edit in Edit}
    modes = dict(Counter(str(example.mode) for example in examples))
    return BuildReport(len(examples), modes, labels, skipped, score(gold, rebuilt)["all"])

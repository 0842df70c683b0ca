"""Word links for a corpus: learned in both directions and merged, or read from a Pharaoh file."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import product
from os import fspath
from typing import Any

from wrg.errors import InputError
from wrg.extras import optional_module
from wrg.files.aligned import whole_lines
from wrg.files.source import open_source
from wrg.progress import Progress, silent
from wrg.simplify.align import Aligner, Links
from wrg.simplify.corpus import Path
from wrg.simplify.settings import LONGEST_SENTENCE
from wrg.simplify.tokens import Words

Bitext = Sequence[tuple[Words, Words]]

_ROUNDS, _SLOW_ROUNDS = 4, 2
_NEIGHBOURS = ((-1, 0), (0, -1), (1, 0), (0, 1), (-1, -1), (-1, 1), (1, -1), (1, 1))
_LINK = re.compile(r"([0-9]{1,6})-([0-9]{1,6})")


def align(pairs: Bitext, aligner: str = "hmm", progress: Progress = silent) -> list[Links]:
    """Align both ways with `hmm` or `ibm4`, and merge the two."""
    one_way = {"hmm": _hmm, "ibm4": _model4}[aligner]
    progress("Aligning words", 0, 2)
    forward = one_way(pairs)
    progress("Aligning words", 1, 2)
    backward = one_way([(target, source) for source, target in pairs])
    progress("Aligning words", 2, 2)
    return [grow_diag_final_and(a, {(i, j) for j, i in b}) for a, b in zip(forward, backward, strict=True)]


def _hmm(pairs: Bitext) -> list[Links]:
    aligner = Aligner(pairs)
    for _ in range(_ROUNDS):
        aligner.step_model1()
    for _ in range(_ROUNDS):
        aligner.step_hmm()
    return aligner.links()


class _Unpegged:
    """Makes an NLTK model climb from one alignment of a pair, not from one for every possible link."""

    def sample(self: Any, pair: Any) -> tuple[Any, Any]:
        best = self.hillclimb(self.best_model2_alignment(pair))
        return self.neighboring(best), best


def _model4(pairs: Bitext) -> list[Links]:
    nltk = optional_module("nltk.translate", "research", "IBM model 4")
    model3, model4 = (type("Model", (_Unpegged, base), {}) for base in (nltk.IBMModel3, nltk.IBMModel4))
    corpus = [nltk.AlignedSent(list(target), list(source)) for source, target in pairs]
    one_class = {word: 0 for pair in pairs for side in pair for word in side}
    tables = vars(model3(corpus, _SLOW_ROUNDS))
    for name, depth in (("head_distortion_table", 3), ("non_head_distortion_table", 2)):
        tables[name] = _uniform(depth)
    model4(corpus, _SLOW_ROUNDS, one_class, one_class, tables)
    return [{(i, j) for j, i in pair.alignment if i is not None} for pair in corpus]


def _uniform(depth: int) -> Any:
    return defaultdict(lambda: _uniform(depth - 1)) if depth else 1 / (2 * LONGEST_SENTENCE)


def grow_diag_final_and(forward: Links, backward: Links) -> Links:
    """Grow the shared links into neighbours that link a new word; then add those that link two."""
    links, waiting = forward & backward, forward ^ backward
    sources, targets = {i for i, _ in links}, {j for _, j in links}

    def add(i: int, j: int) -> None:
        links.add((i, j))
        waiting.remove((i, j))
        sources.add(i)
        targets.add(j)

    size = -1
    while waiting and size < len(links):
        size = len(links)
        for (i, j), (down, right) in product(sorted(links), _NEIGHBOURS):
            if (i + down, j + right) in waiting and not (i + down in sources and j + right in targets):
                add(i + down, j + right)
    for i, j in [*sorted(forward & waiting), *sorted(backward & waiting)]:
        if i not in sources and j not in targets:
            add(i, j)
    return links


def read_pharaoh(path: Path, pairs: Bitext) -> list[Links]:
    """A line of links such as `0-0 1-2` for each pair. A blank line has none."""
    with open_source(fspath(path)) as file:
        lines = whole_lines(file)
    while len(lines) > len(pairs) and not lines[-1]:
        lines.pop()
    if len(lines) != len(pairs):
        problem = f"it has {len(lines)} lines of links but there are {len(pairs)} pairs"
        raise InputError(path, f"{problem}; give each pair one line")
    found = []
    for number, (line, (source, target)) in enumerate(zip(lines, pairs, strict=True), 1):
        links = set()
        for item in line.split():
            if not (link := _LINK.fullmatch(item)):
                raise InputError(path, f"{item[:40]!r} is not a link; write links as 0-0 1-2", number)
            if int(link[1]) >= len(source) or int(link[2]) >= len(target):
                problem = f"{item} lies outside a pair of {len(source)} and {len(target)} words"
                raise InputError(path, f"{problem}; count from 0, the complex side first", number)
            links.add((int(link[1]), int(link[2])))
        found.append(links)
    return found

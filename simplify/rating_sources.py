"""Where versions to rate come from (a study, or files of outputs), and ratings that others published."""

import math
import random
from collections.abc import Mapping, Sequence

from wrg.errors import InputError, WrgError
from wrg.files.pairs import Pair, read_predictions
from wrg.simplify.corpus import Path, answers
from wrg.simplify.ratings import CRITERIA, ORIGINAL, Rated
from wrg.simplify.sheets import Sentence, named_rows
from wrg.simplify.study import Study, system_name
from wrg.simplify.tokens import detokenize, words_of

_PAPERS_BINS = (0, 3, 7)
_PUBLISHED = ("sys_name", "orig_sent", "simp_sent", "fluency", "meaning", "simplicity")


def _sentence(source: str, references: Sequence[str], versions: Mapping[str, str]) -> Sentence:
    """Write all versions in one way, or their spacing and case would give the systems away."""
    written = {name: detokenize(text, source) for name, text in versions.items()}
    return Sentence(detokenize(source, source), references, written)


def from_study(path: Path, systems: Sequence[str] = ()) -> list[Sentence]:
    """The in-domain test set. By default the systems are those of the paper's Table 5."""
    study = Study.load(path)
    sizes = study.settings["sizes"]
    systems = systems or [system_name(bin, size) for bin in _PAPERS_BINS for size in (sizes[0], sizes[-1])]
    for name in systems:
        if name not in study.cells:
            raise InputError(path, f"it has no system {name!r}; choose from {', '.join(study.cells)}")
    outputs = {name: study.outputs(name)["in_domain"] for name in systems}
    return [
        _sentence(source, references, {name: texts[n] for name, texts in outputs.items()})
        for n, (source, references) in enumerate(study.tests["in_domain"])
    ]


def from_files(pairs: Sequence[Pair], files: Mapping[str, Path]) -> list[Sentence]:
    """The pairs with each named system's predictions for them."""
    if ORIGINAL in files:
        raise WrgError(f"the name {ORIGINAL!r} is the unchanged sentence's; give the system another")
    outputs = {name: read_predictions(file, expected=len(pairs)) for name, file in files.items()}
    return [
        _sentence(
            pair.complex, [*filter(None, answers(pair))], {k: " ".join(v[n]) for k, v in outputs.items()}
        )
        for n, pair in enumerate(pairs)
    ]


def choose(sentences: Sequence[Sentence], count: int, seed: int) -> list[Sentence]:
    """A sample of the sentences that at least one system changed."""
    changed = [each for each in sentences if any(text != each.source for text in each.versions.values())]
    if not changed:
        raise WrgError("no system changed any sentence, so there is nothing to rate; choose other systems")
    return random.Random(seed).sample(changed, min(count, len(changed)))


def read_published(path: str, pairs: Sequence[Pair] | None = None) -> list[Rated]:
    """Mean ratings in the layout of Simplicity-DA. `pairs` give the references of its sources."""
    gold = {_letters(pair.complex): answers(pair) for pair in pairs or ()}
    numbers: dict[str, int] = {}
    rated = []
    mend = f"give the columns {', '.join(_PUBLISHED)}; or, for a sheet, name its exported folder first"
    for line, (system, source, text, *cells) in named_rows(path, _PUBLISHED, mend):
        if not system or not source:
            raise InputError(path, "sys_name or orig_sent is empty; fill it in, or delete the row", line)
        key = _letters(source)
        if pairs is not None and key not in gold:
            raise InputError(
                path, "this source is not among the references; give the pairs that were rated", line
            )
        marks = {name: [_number(cell, path, line)] for name, cell in zip(CRITERIA, cells, strict=True)}
        rated.append(
            Rated(numbers.setdefault(key, len(numbers)), system, source, text, gold.get(key, ()), marks)
        )
    if not rated:
        raise InputError(path, f"it holds no ratings; give a table with the columns {', '.join(_PUBLISHED)}")
    return rated


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, "".join(words_of(text))))


def _number(cell: str, path: str, line: int) -> float | None:
    if not cell:
        return None
    try:
        if math.isfinite(number := float(cell.replace(",", "."))):
            return number
    except ValueError:
        pass
    raise InputError(path, f"{cell[:40]!r} is not a rating; write a number, or leave the cell empty", line)

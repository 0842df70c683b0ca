"""A folder's results, read back for the report, and the cells that its tables share."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from wrg.benchmarks.abcd.cells import EDGE_SYSTEMS, SENTENCE_SYSTEMS
from wrg.benchmarks.abcd.workspace import read_result
from wrg.errors import InputError
from wrg.models.abcd.settings import BILSTM, WRG_ENCODER

Result = dict[str, Any]
EDITS = "ABCD"
NONE = "–"
ABOUT_WRG = """`wrg` is the shipped model in mode `all`. It learned from DeSSE, MinWiki and more, so
`wrg-refit`, its design trained on one corpus, is the one to compare with the other trained systems."""


@dataclass(frozen=True)
class Results:
    """One corpus's results for one table, by system: the built-in ones first."""

    corpus: str
    systems: dict[str, Result]
    speed: Result
    labels: Result

    def rate(self, name: str) -> float | None:
        """Units a second, if this very system was timed."""
        timed = self.speed.get("sources", {}).get(name, "") == self.systems[name]["source"]
        return self.speed["per_second"][name] if timed else None


def read_results(folder: Path, table: str) -> list[Results]:
    order = {name: n for n, name in enumerate(EDGE_SYSTEMS if table == "edges" else SENTENCE_SYSTEMS)}
    found = []
    for corpus in sorted(path.parent for path in folder.glob("*/run.json")):
        paths = sorted(
            corpus.glob(f"{table}/*.json"), key=lambda path: (order.get(path.stem, len(order)), path)
        )
        if systems := {path.stem: read_result(path) or {} for path in paths}:
            others = (read_result(corpus / f"{name}.json") or {} for name in (f"{table}-speed", "labels"))
            found.append(Results(corpus.name, systems, *others))
    return found


@contextmanager
def reading(folder: Path) -> Iterator[None]:
    """Report a result that was edited out of shape as such."""
    try:
        yield
    except (KeyError, IndexError, TypeError, ValueError) as error:
        problem = f"a result in it is damaged ({type(error).__name__}: {error})"
        raise InputError(folder, f"{problem}; delete the edited file, and run again") from error


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """Markdown, with the first column to the left and the others to the right."""
    lines = [header, ["---", *["--:"] * (len(header) - 1)], *rows]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def number(value: float | None, digits: int = 1) -> str:
    return NONE if value is None else f"{value:,.{digits}f}"


def with_interval(values: Sequence[float] | None) -> str:
    return "{:.1f} ({:.1f}–{:.1f})".format(*values) if values else NONE


def printed(figures: Sequence[float] | None, size: int, digits: int = 2) -> list[str]:
    """The paper's figures, each in a cell of its own."""
    return [number(value, 0 if isinstance(value, int) else digits) for value in figures or ()] or [
        NONE
    ] * size


def training(result: Result) -> str:
    """How much a system was trained: a figure means little without it."""
    run = result.get("training")
    if not run or not run.get("history"):
        return NONE
    history, layers = run["history"], ((result.get("design") or {}).get("network") or {})
    words = f"{len(history)} epoch{'s' * (len(history) > 1)}"
    if run.get("epoch_sentences"):
        words += f" of at most {run['epoch_sentences']:,} pairs"
    if layers.get("encoder", BILSTM) not in (BILSTM, WRG_ENCODER) and layers["layers"]:
        words += f", top {layers['layers']} layers"
    seconds = sum(epoch.get("seconds", 0) for epoch in history)
    return words + f", {seconds / 60:.1f} min" * bool(seconds)


def machine(results: Results) -> str:
    """What the speeds were measured on."""
    if not results.speed:
        return "Speed has not been measured."
    versions, threads = results.speed["versions"], results.speed["threads"]
    where = versions.get("gpu") or f"{threads} thread{'s' * (threads > 1)} of {versions['cpu']}"
    return f"Speeds are from one run on {where}; read them as ratios."

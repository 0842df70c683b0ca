"""Write a table's Markdown and pictures from all the results in a folder."""

from pathlib import Path

from filelock import FileLock

from wrg.benchmarks.abcd import edge_report, plots, sentence_report
from wrg.benchmarks.abcd.results import read_results, reading
from wrg.benchmarks.abcd.workspace import write_text
from wrg.errors import InputError


def write_report(folder: Path, table: str, work: Path) -> str:
    """`table` is "edges" or "sentences". Runs that share a `work` folder take turns. Returns the Markdown."""
    with FileLock(work / "report.lock"), reading(folder):
        corpora = read_results(folder, table)
        if not corpora:
            raise InputError(folder, "it has no results yet; name a system with --only, or give one of yours")
        text = (edge_report if table == "edges" else sentence_report).report(corpora)
        write_text(folder / f"{table}.md", text)
        plots.learning_curves(corpora, folder / f"{table}-learning.svg")
        if table == "edges":
            plots.confusion(corpora, folder / "confusion.svg")
        else:
            plots.quality_against_speed(corpora, folder / "quality-speed.svg")
    return text

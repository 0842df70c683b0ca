"""The report's pictures, as SVG."""

from collections.abc import Sequence
from itertools import cycle
from pathlib import Path
from typing import Any

import numpy as np

from wrg.benchmarks.abcd.cells import ABLATIONS, SHIPPED
from wrg.benchmarks.abcd.results import EDITS, Results
from wrg.figures import new_figure, save_figure

_MARKERS = "osD^vPX"


def quality_against_speed(corpora: Sequence[Results], path: Path) -> None:
    """A system that was not timed is a level line."""
    figure, panels = _panels(corpora)
    styles = _styles(corpora)
    for axes, results in zip(panels, corpora, strict=True):
        for name, result in results.systems.items():
            mean, low, high = result["all"]["bleu"]
            if rate := results.rate(name):
                spread = [[max(mean - low, 0)], [max(high - mean, 0)]]
                axes.errorbar(rate, mean, spread, linestyle="none", label=name, **styles[name])
            else:
                axes.axhline(mean, linestyle=":", color=styles[name]["color"], label=f"{name} (not timed)")
        axes.set(xscale="log", xlabel="Sentences a second", ylabel="BLEU, with its 95% interval")
    _finish(figure, path)


def learning_curves(corpora: Sequence[Results], path: Path) -> None:
    """The shipped model is left out: it was validated on other sentences."""
    figure, panels = _panels(corpora)
    styles = _styles(corpora)
    for axes, results in zip(panels, corpora, strict=True):
        for name, result in results.systems.items():
            if name not in SHIPPED and (history := result.get("training", {}).get("history")):
                epochs, scores = ([epoch[key] for epoch in history] for key in ("number", "score"))
                axes.plot(epochs, scores, "--" if name in ABLATIONS else "-", label=name, **styles[name])
        axes.set(xlabel="Epoch", ylabel="Mean of match and BLEU on held-out pairs")
        axes.locator_params(axis="x", integer=True)
    _finish(figure, path)


def confusion(corpora: Sequence[Results], path: Path) -> None:
    """A row of matrices for each corpus."""
    rows = [[name for name in r.systems if name not in ABLATIONS] or list(r.systems) for r in corpora]
    columns = max(map(len, rows))
    figure = new_figure(2.1 * columns + 0.4, 2.3 * len(corpora) + 0.3)
    for row, (results, names) in enumerate(zip(corpora, rows, strict=True)):
        for column, name in enumerate(names):
            counts = np.array(results.systems[name]["confusion"])
            shares = 100 * counts / np.maximum(counts.sum(1, keepdims=True), 1)
            axes = figure.add_subplot(len(corpora), columns, row * columns + column + 1)
            axes.pcolormesh(shares, cmap="Blues", vmin=0, vmax=100)
            for (y, x), share in np.ndenumerate(shares):
                ink = "white" if share > 60 else "black"
                axes.text(x + 0.5, y + 0.5, f"{share:.0f}", ha="center", va="center", color=ink)
            axes.set_xticks(np.arange(len(EDITS)) + 0.5, EDITS)
            axes.set_yticks(np.arange(len(EDITS)) + 0.5, EDITS)
            axes.invert_yaxis()
            axes.set_title(f"{results.corpus}: {name}", fontsize="medium")
    figure.supxlabel("Predicted, % of the row", fontsize="medium")
    figure.supylabel("Gold", fontsize="medium")
    save_figure(figure, path)


def _panels(corpora: Sequence[Results]) -> tuple[Any, Any]:
    figure = new_figure(4.8 * len(corpora) + 2.2, 4.8)
    panels = figure.subplots(1, len(corpora), squeeze=False)[0]
    for axes, results in zip(panels, corpora, strict=True):
        axes.set_title(results.corpus)
        axes.grid(alpha=0.3)
    return figure, panels


def _styles(corpora: Sequence[Results]) -> dict[str, dict[str, str]]:
    """One look for each system, in every panel."""
    names = dict.fromkeys(name for results in corpora for name in results.systems)
    looks = zip(enumerate(names), cycle(_MARKERS), strict=False)
    return {name: {"color": f"C{n % 10}", "marker": marker} for (n, name), marker in looks}


def _finish(figure: Any, path: Path) -> None:
    shown = {
        label: handle
        for axes in figure.axes
        for handle, label in zip(*axes.get_legend_handles_labels(), strict=True)
    }
    if shown:
        figure.legend(shown.values(), shown, loc="outside right upper", fontsize="small")
    save_figure(figure, path)

"""Plots for reports, saved as SVG whose text stays text and whose bytes repeat."""

import io
from pathlib import Path
from typing import Any

from wrg.extras import optional_module
from wrg.files.output import open_output


def new_figure(width: float, height: float) -> Any:
    """A matplotlib figure of this size in inches."""
    module = optional_module("matplotlib.figure", "research", "A plot")
    return module.Figure(figsize=(width, height), layout="constrained")


def save_figure(figure: Any, path: Path) -> None:
    import matplotlib

    drawing = io.StringIO()
    with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "wrg"}):
        figure.savefig(drawing, format="svg", metadata={"Date": None, "Creator": None})
    with open_output(path) as output:
        output.write(drawing.getvalue())

"""A study's tables and heat map."""

from collections.abc import Iterator

import numpy as np

from wrg.figures import new_figure, save_figure
from wrg.files.output import open_output
from wrg.simplify.curate import BINS
from wrg.simplify.findings import LEVEL, UNCHANGED, Findings
from wrg.simplify.study import Study
from wrg.simplify.tables import as_csv, markdown

_TITLES = {"in_domain": "In domain", "out_of_domain": "Out of domain"}
_KINDS = {
    "bin": "Same size, other bin",
    "size": "Same bin, other size",
    "trained": "Against the unchanged input",
}


def scaling_note(study: Study) -> str | None:
    """What to tell the user if the sizes are not those asked for."""
    asked, sizes = sorted(set(study.settings["study"]["sizes"])), study.settings["sizes"]
    if asked == sizes:
        return None
    smallest, name = min(zip(study.settings["available"], BINS, strict=True))
    wanted, used = (", ".join(map(str, values)) for values in (asked, sizes))
    return f"Bin {name} has {smallest} pairs, so the sizes {wanted} are scaled down to {used}."


def write_report(study: Study, findings: dict[str, Findings]) -> str:
    """Write `report.md`, `scores.csv` and `t-tests.csv`, and return the first."""
    scores: list[tuple] = [("test", "system", "bin", "size", "bleu", "sari", "changed")]
    tests: list[tuple] = [("test", "differ_in", "first", "second", "difference", "p")]
    for test, found in findings.items():
        for name, score in found.scores.items():
            cell = ("", "") if name == UNCHANGED else (BINS[study.cells[name][0]], study.cells[name][1])
            scores.append((test, name, *cell, *(f"{value:.2f}" for value in score[:3])))
        tests += [(test, *row[:3], f"{row.difference:.2f}", f"{row.p:.2g}") for row in found.comparisons]
    report = "\n".join(_sections(study, findings))
    for name, text in (("report.md", report), ("scores.csv", as_csv(scores)), ("t-tests.csv", as_csv(tests))):
        with open_output(study.folder / name) as output:
            output.write(text)
    return report


def _sections(study: Study, findings: dict[str, Findings]) -> Iterator[str]:
    yield "# Similarity and size of the training pairs\n"
    yield (
        "Aligner {aligner}, {rounds} rounds of MERT on {n_best}-best lists, stack size {stack_size}, "
        "distortion limit {distortion_limit}, seed {seed}.\n"
    ).format_map(study.settings["study"])
    if note := scaling_note(study):
        yield note + "\n"
    for test, found in findings.items():
        yield f"## {_TITLES[test]}, {len(study.tests[test])} pairs\n"
        for metric in ("bleu", "sari"):
            baseline = getattr(found.scores[UNCHANGED], metric)
            yield f"{metric.upper()} (the unchanged input scores {baseline:.2f}):\n"
            grid = np.reshape([getattr(found.scores[name], metric) for name in study.cells], found.bleu.shape)
            rows = [(name, *row) for name, row in zip(BINS, grid.tolist(), strict=True)]
            yield markdown(("Bin", *study.settings["sizes"]), rows)
        header = "Paired t-tests on sentence BLEU", "Tests", f"p < {LEVEL}", "After Holm's correction"
        yield markdown(header, [(title, *found.significant(kind)) for kind, title in _KINDS.items()])
        yield "The bin explains {:.0%} of the variance in BLEU, and the size {:.0%}.\n".format(
            *found.explained()
        )


def write_heat_map(study: Study, findings: dict[str, Findings]) -> None:
    """Write `heat-map.svg`: each cell's BLEU, coloured by its distance from the unchanged input's."""
    figure = new_figure(5.5 * len(findings), 4.2)
    panels = figure.subplots(1, len(findings), squeeze=False)[0]
    for axes, (test, found) in zip(panels, findings.items(), strict=True):
        baseline = found.scores[UNCHANGED].bleu
        gain = found.bleu - baseline
        reach = max(np.abs(gain).max(), 0.1)
        mesh = axes.pcolormesh(gain, cmap="RdBu", vmin=-reach, vmax=reach)
        for (row, column), bleu in np.ndenumerate(found.bleu):
            ink = "white" if abs(gain[row, column]) > 0.6 * reach else "black"
            axes.text(column + 0.5, row + 0.5, f"{bleu:.1f}", ha="center", va="center", color=ink)
        axes.set_xticks(np.arange(gain.shape[1]) + 0.5, study.settings["sizes"])
        axes.set_yticks(np.arange(len(BINS)) + 0.5, BINS)
        axes.invert_yaxis()
        axes.set(title=f"{_TITLES[test]}: BLEU (unchanged input {baseline:.1f})", xlabel="Training pairs")
        axes.set(ylabel="Sentence BLEU of the training pairs")
        figure.colorbar(mesh, label="Difference from the unchanged input")
    save_figure(figure, study.folder / "heat-map.svg")

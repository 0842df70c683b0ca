"""Tables 2 to 4 and the ablations, in Markdown."""

from collections.abc import Iterator

import numpy as np

from wrg.benchmarks.abcd import published
from wrg.benchmarks.abcd.cells import ABLATIONS, CELLS
from wrg.benchmarks.abcd.results import (
    ABOUT_WRG,
    EDITS,
    Results,
    machine,
    number,
    printed,
    table,
    training,
    with_interval,
)

_OPENING = """# Edge classifiers

Written by `wrg bench edges`. A, B, C and D are Accept, Break, Copy and Drop. Columns headed "paper" are from
Gao, Huang and Passonneau (2021), whose parser, and so whose edges, differ; all others are measured.
Brackets hold 95% bootstrap intervals over the test sentences."""


def report(corpora: list[Results]) -> str:
    parts = [_OPENING, ABOUT_WRG, *(part for results in corpora for part in _corpus(results))]
    return (
        "\n\n".join([*parts, "![Confusion](confusion.svg)", "![Learning curves](edges-learning.svg)"]) + "\n"
    )


def _corpus(results: Results) -> Iterator[str]:
    yield f"## {results.corpus}"
    if results.labels:
        yield f"### Table 2: labels of {results.labels['sentences']:,} training graphs"
        yield _labels(results)
    main = [name for name in results.systems if name not in ABLATIONS]
    if main:
        yield f"### Table 3: F1 on {results.systems[main[0]]['sentences']:,} test graphs"
        yield "`all` is the mean of the four. `bilstm-literal` has other edges and labels than the rest."
        yield _f1(results, main)
        yield "### Precision and recall"
        yield _precision(results, main)
    if "bilstm-mlp" in results.systems:
        yield "### Table 4: what `bilstm-mlp` predicts for each gold edit, %"
        yield _confusion(results)
    if len(main) < len(results.systems):
        yield "### Ablations"
        yield _ablations(results)
    yield "### Cost"
    yield f"Minutes are processor time, validation included. {machine(results)}"
    rows = (
        [f"`{name}`", number(r["parameters"], 0), training(r), number(results.rate(name), 0)]
        for name, r in results.systems.items()
    )
    yield table(["system", "parameters", "training", "edges/s"], rows)


def _labels(results: Results) -> str:
    rows = []
    for name, rules in results.labels["rules"].items():
        shares = 100 * np.array(rules["counts"]) / max(sum(rules["counts"]), 1)
        paper = (published.SHARES.get(results.corpus), published.WEIGHTS.get(results.corpus))
        rows.append([f"{name}, share %", *(number(x, 2) for x in shares), *printed(paper[0], 4)])
        rows.append([f"{name}, weight", *(number(x, 4) for x in rules["weights"]), *printed(paper[1], 4, 4)])
    return table(["rules", *EDITS, *(f"paper {edit}" for edit in EDITS)], rows)


def _scores(results: Results, name: str) -> list[str]:
    result = results.systems[name]
    f1 = [number(value, 2) for value in (*result["f1"], result["macro_f1"])]
    return [f"`{name}`", *f1, with_interval(result["match"]), with_interval(result["bleu"])]


def _f1(results: Results, names: list[str]) -> str:
    paper, columns = published.F1.get(results.corpus, {}), [*EDITS, "all"]
    rows = ([*_scores(results, name), *printed(paper.get(name), 5)] for name in names)
    return table(["system", *columns, "match", "BLEU", *(f"paper {column}" for column in columns)], rows)


def _precision(results: Results, names: list[str]) -> str:
    columns = [(measure, n) for n in range(len(EDITS)) for measure in ("precision", "recall")]
    rows = ([f"`{name}`", *(number(results.systems[name][m][n], 2) for m, n in columns)] for name in names)
    return table(["system", *(f"{EDITS[n]} {measure}" for measure, n in columns)], rows)


def _confusion(results: Results) -> str:
    paper = published.CONFUSION.get(results.corpus, {})
    rows = (
        [
            edit,
            f"{sum(row):,}",
            *(number(100 * n / max(sum(row), 1)) for n in row),
            *printed(paper.get(edit), 4),
        ]
        for edit, row in zip(EDITS, results.systems["bilstm-mlp"]["confusion"], strict=True)
    )
    return table(["gold", "edges", *EDITS, *(f"paper {edit}" for edit in EDITS)], rows)


def _ablations(results: Results) -> str:
    """Each whole model, and under it those that lack a part."""
    names = [
        name
        for ablated in ABLATIONS
        if ablated in results.systems
        for name in (CELLS[ablated].ablates, ablated)
    ]
    rows = (_scores(results, name) for name in dict.fromkeys(names) if name in results.systems)
    return table(["system", *EDITS, "all", "match", "BLEU"], rows)

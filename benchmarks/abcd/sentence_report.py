"""Tables 5 and 6 and the model-labelled cases, in Markdown."""

from collections.abc import Iterator

from wrg.benchmarks.abcd import published
from wrg.benchmarks.abcd.results import (
    ABOUT_WRG,
    NONE,
    Results,
    machine,
    number,
    printed,
    table,
    training,
    with_interval,
)
from wrg.benchmarks.abcd.statistics import paired_test

_OPENING = """# Output sentences

Written by `wrg bench sentences`. Columns headed "paper" are from Gao, Huang and Passonneau (2021), whose
scorer was not released; all others are measured. Brackets hold 95% bootstrap intervals over the test
sentences. A sentence without a partner scores 0, except under "paired only"."""


def report(corpora: list[Results]) -> str:
    parts = [_OPENING, ABOUT_WRG, *(part for results in corpora for part in _corpus(results))]
    pictures = ["![Quality against speed](quality-speed.svg)", "![Learning curves](sentences-learning.svg)"]
    return "\n\n".join([*parts, *pictures]) + "\n"


def _corpus(results: Results) -> Iterator[str]:
    first = next(iter(results.systems.values()))
    yield f"## {results.corpus}"
    yield f"### Table 5: all {first['examples']:,} examples"
    judges = {
        "{} layer {}".format(*r["bertscore_model"]) for r in results.systems.values() if r["bertscore_model"]
    }
    yield (
        f"A gold sentence has {first['gold_tokens']:.1f} tokens. "
        + (
            f"BERTScore is by `{'` and `'.join(sorted(judges))}`."
            if judges
            else "BERTScore has not been measured."
        )
    )
    yield _all(results)
    yield f"### Table 6: of the {first['right_count']['split']:,} that are split, those with the right count"
    yield _right_count(results)
    yield "### Exact match, new words, speed, and BLEU against the best other system"
    yield f"New words are not in the source. p is from a paired permutation test. {machine(results)}"
    yield _more(results)
    if runnable := {name: r["cases"] for name, r in results.systems.items() if r["cases"]}:
        yield "### Model-labelled cases, % exact"
        yield "Their answers keep the meaning, which is not this corpus's task."
        kinds = sorted(next(iter(runnable.values())).items(), key=lambda item: not item[0].endswith(": all"))
        rows = (
            [kind, str(count), *(number(cases.get(kind, [0, None])[1], 0) for cases in runnable.values())]
            for kind, (count, _) in kinds
        )
        yield table(["kind", "cases", *(f"`{name}`" for name in runnable)], rows)


def _all(results: Results) -> str:
    paper, columns = published.SENTENCES.get(results.corpus, {}), ["tokens", "match", "BLEU", "BERTScore"]
    rows = (
        [
            f"`{name}`",
            training(result),
            number(result["tokens"]),
            *(with_interval(result["all"].get(measure)) for measure in ("match", "bleu", "bertscore")),
            number((result["all"].get("bertscore_paired") or [None])[0]),
            *printed(paper.get(name), 4),
        ]
        for name, result in results.systems.items()
    )
    return table(["system", "training", *columns, "paired only", *(f"paper {c}" for c in columns)], rows)


def _right_count(results: Results) -> str:
    paper, columns = published.RIGHT_COUNT.get(results.corpus, {}), ["count", "BLEU", "BERTScore"]
    rows = (
        [
            f"`{name}`",
            number(result["right_count"]["count"], 0),
            *(with_interval(result["right_count"].get(measure)) for measure in ("bleu", "bertscore")),
            *printed(paper.get(name), 3),
        ]
        for name, result in results.systems.items()
    )
    return table(["system", *columns, *(f"paper {column}" for column in columns)], rows)


def _more(results: Results) -> str:
    rows = (
        [
            f"`{name}`",
            with_interval(result["all"]["exact"]),
            number(result["new_words"], 2),
            number(results.rate(name)),
            *_against_best(results, name),
        ]
        for name, result in results.systems.items()
    )
    return table(["system", "exact", "new words %", "sentences/s", "best other", "BLEU gap", "p"], rows)


def _against_best(results: Results, name: str) -> list[str]:
    bleu = {other: result["all"]["bleu"][0] for other, result in results.systems.items()}
    best = max((other for other in bleu if other != name), key=bleu.__getitem__, default=None)
    if best is None:
        return [NONE] * 3
    ours, theirs = results.systems[name], results.systems[best]
    p = paired_test(ours["each_bleu"], theirs["each_bleu"], ours["run"]["seed"])
    return [f"`{best}`", f"{bleu[name] - bleu[best]:+.1f}", "≤ 0.001" if p <= 0.001 else f"{p:.3f}"]

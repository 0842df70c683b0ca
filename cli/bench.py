"""`wrg bench`."""

import json
import os
from itertools import islice
from pathlib import Path
from typing import Any

import click

from wrg.cli import tables
from wrg.cli.common import note, print_table, progress_bars, quiet_option, splitter_options
from wrg.cli.records import Job, reading_options
from wrg.errors import InputError, WrgError
from wrg.files.records import Record

_MOST_RECORDS = 2000


@click.group(commands=[tables.edges, tables.sentences, tables.train])
def command() -> None:
    """Measure wrg, and the ABCD paper's systems beside it.

    \b
    Example:
      wrg bench speed
    """


@command.command()
@click.option(
    "-i", "--input", metavar="FILE", help="Sentences to time, one a record.  [default: built-in cases]"
)
@reading_options
@splitter_options
@click.option(
    "--generator/--no-generator", default=True, help="Time t5-small too, if the extra `bench` is there."
)
@click.option("--scale", is_flag=True, help="Also split 20,000 and 200,000 sentences, and try two workers.")
@click.option(
    "--format", "layout", type=click.Choice(["text", "json"]), default="text", help="The output's format."
)
@quiet_option
def speed(generator: bool, scale: bool, layout: str, **settings: Any) -> None:
    """Time wrg on one core against its parser, the rules and t5-small.

    \b
    Example:
      wrg bench speed --input test.jsonl --scale
    """
    from wrg.segment.workers import ONE_THREAD

    os.environ.update(ONE_THREAD)  # before NumPy and torch are imported
    records = _records(settings)
    from wrg.benchmarks import processes
    from wrg.benchmarks.generator import generator_rate
    from wrg.benchmarks.speed import measure
    from wrg.models.devices import choose_device

    texts = [record.text for record in records]
    report = {"hardware": processes.hardware(choose_device(settings["device"]).type), "sentences": len(texts)}
    with progress_bars() as progress:
        timed = measure(texts, settings, progress)
        references = [
            _reference(record, ours) for record, ours in zip(records, timed.pop("simple"), strict=True)
        ]
        try:
            timed["per_second"] |= {"t5-small": generator_rate(texts, references)} if generator else {}
        except WrgError as error:
            note(f"t5-small is left out: {error}.")
        timed["cold_start"] = processes.cold_start(texts[0], settings)
        report |= {**timed, "runs": processes.corpus_runs(texts, settings, scale, progress)}
    if layout == "json":
        click.echo(json.dumps(report, indent=1))
    else:
        _print(report)


@command.command()
@click.option(
    "--treebank",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="A CoNLL-U file of gold trees to judge against too.",
)
@splitter_options
@quiet_option
def accuracy(treebank: Path | None, **settings: Any) -> None:
    """Score faithful splits on the built-in cases, with and without the guards.

    \b
    Example:
      wrg bench accuracy --treebank en_ewt-ud-dev.conllu
    """
    from wrg.benchmarks.accuracy import measure
    from wrg.segment.splitter import Splitter

    with progress_bars() as progress:
        table = measure(Splitter.load(**settings, progress=progress), treebank)
    rows = [[name, str(n), f"{guarded:.1f}", f"{bare:.1f}"] for name, (n, guarded, bare) in table.items()]
    print_table(["% right", "sentences", "with guards", "without"], rows)


def _records(settings: dict[str, Any]) -> list[Record]:
    import wrg.benchmarks

    given = {name: settings.pop(name) for name in ("input", "input_format", "field", "paragraphs")}
    cases = sorted(Path(wrg.benchmarks.__file__).with_name("cases").glob("*/*.jsonl"))
    jobs = [Job(**given)] if given["input"] else [Job(input=str(path)) for path in cases]
    records = list(islice((r for job in jobs for r in job.records() if r.text.strip()), _MOST_RECORDS))
    if not records:
        raise InputError(given["input"], "it has no text; give a file of sentences")
    return records


def _reference(record: Record, ours: str) -> str:
    """The gold sentences if the record has them, else wrg's."""
    gold = record.fields.get("simple")
    return " ".join(map(str, gold)) if isinstance(gold, list) and gold else ours


def _print(report: dict[str, Any]) -> None:
    click.echo(", ".join(f"{name} {value}" for name, value in report["hardware"].items()))
    click.echo(f"{report['sentences']:,} sentences, one thread\n")
    rates, stages = report["per_second"], report["stages"]
    rows = [
        [name, f"{r:.1f}", f"{r / rates['parser']:.2f}", f"{rates['wrg'] / r:.2f}"]
        for name, r in rates.items()
    ]
    print_table(["throughput", "sentences/s", "against parser", "wrg against it"], rows)
    if stages:
        click.echo()
        rows = [[name, f"{1000 * s:.3f}", f"{s / sum(stages.values()):.0%}"] for name, s in stages.items()]
        print_table(["stage", "ms/sentence", "share"], rows)
    warm, cold = report["latency"], report["cold_start"]
    click.echo(
        f"\nOne warm sentence: {1000 * warm['wrg']:.1f} ms, "
        f"{warm['wrg'] / warm['parser']:.2f} of the parser's time"
        f"\nCold start: {cold['wrg']:.1f} s, "
        f"{cold['wrg'] / cold['imports']:.2f} of importing PyG and spaCy\n"
    )
    rows = [
        [
            f"{r['sentences']:,}",
            str(r["workers"]),
            f"{r['seconds']:.1f}",
            f"{r['megabytes'] or float('nan'):.0f}",
        ]
        for r in report["runs"]
    ]
    print_table(["wrg split, sentences", "workers", "seconds", "peak memory, MB"], rows)

"""`wrg split`."""

import gc
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import redirect_stdout
from typing import Any

import click

from wrg.cli.common import note, progress_bars, quiet_option, splitter_options
from wrg.cli.records import Answer, Job, answer_records, record_options
from wrg.progress import Progress


@click.command()
@record_options
@splitter_options
@click.option("--workers", type=click.IntRange(1), help="Processes to split in, one core each.  [default: 1]")
@click.option(
    "--engine",
    type=click.Choice(["local", "ray"]),
    default="local",
    help="With `ray`, --input and --output are folders of JSON Lines or Parquet shards.",
)
@click.option("--address", metavar="A", help="The Ray cluster.  [default: a new one on this machine]")
@quiet_option
def command(workers: int | None, engine: str, address: str | None, **arguments: Any) -> None:
    """Split texts into simple sentences.

    \b
    Examples:
      wrg split "Sokuhi was born in Fujian and was ordained at 17."
      wrg split --input reviews.csv --field body --output clauses.jsonl
    """
    job = Job.take(arguments)
    if engine == "ray":
        return _on_ray(job, arguments, workers, address)
    if address:
        raise click.UsageError("--address needs --engine ray.")

    def pipe(texts: Iterable[str], progress: Progress) -> Iterator[Answer]:
        if workers and workers > 1:
            from wrg.segment.workers import pipe_in_workers

            results = pipe_in_workers(texts, workers, arguments)
        else:
            from wrg.segment.splitter import Splitter

            splitter = Splitter.load(**arguments, progress=progress)
            gc.freeze()  # spare each collection the libraries' million objects
            typed = job.source == "-" and sys.stdin.isatty()
            results = map(splitter.split, texts) if typed else splitter.pipe(texts)
        for result in results:
            yield result.simple, {"clauses": [clause.to_dict() for clause in result]}

    answer_records(job, pipe, {name: value for name, value in arguments.items() if name != "device"})


def _on_ray(job: Job, settings: dict[str, Any], workers: int | None, address: str | None) -> None:
    if not job.input or not job.output or job.format == "text" or job.input_format or job.paragraphs:
        raise click.UsageError(
            "--engine ray takes an --input folder and an --output folder, and keeps each shard's format."
        )
    from wrg.segment.cluster import LOCAL_RAY_ENVIRONMENT, RAY_ENVIRONMENT, split_on_ray
    from wrg.segment.shards import ShardJob

    os.environ.update(RAY_ENVIRONMENT | ({} if address else LOCAL_RAY_ENVIRONMENT))
    shards = ShardJob(job.input, job.output, settings, job.field, job.output_field, job.on_error == "skip")
    with progress_bars() as progress, redirect_stdout(sys.stderr):  # where Ray reports a dead worker
        records, bad = split_on_ray(
            shards, address=address, workers=workers, resume=job.resume, progress=progress
        )
    note(f"Split {records:,} records into {job.output}.")
    if bad:
        click.echo(f"Skipped {bad} bad record{'s' * (bad > 1)}; each has an `error`.", err=True)

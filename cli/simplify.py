"""`wrg simplify`."""

import sys
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from typing import Any

import click

from wrg.cli.common import quiet_option
from wrg.cli.records import Answer, Job, answer_records, record_options
from wrg.progress import Progress


@click.command()
@record_options
@click.option(
    "--model", default="default", metavar="NAME|DIR", help="`default` or a folder of `wrg smt fit`."
)
@click.option("--split", is_flag=True, help="Split sentences first.")
@click.option("--split-model", metavar="NAME|DIR", help="The --model of `wrg split`. Implies --split.")
@quiet_option
def command(model: str, split: bool, split_model: str | None, **arguments: Any) -> None:
    """Replace words with simpler ones.

    Names, numbers, negation and quotations stay. JSON Lines output lists each replacement with its span.

    \b
    Examples:
      wrg simplify "The bridge was constructed in approximately two years."
      wrg simplify --split --input notes.txt --output simple.jsonl
    """
    job = Job.take(arguments)
    split_model = split_model or ("default" if split else None)

    def pipe(texts: Iterable[str], progress: Progress) -> Iterator[Answer]:
        from wrg.simplify.simplifier import Simplifier

        simplifier, splitter = Simplifier.load(model), None
        if split_model:
            from wrg.segment.splitter import Splitter

            splitter = Splitter.load(split_model, progress=progress)
        typed = job.source == "-" and sys.stdin.isatty()
        for batch in ([text] for text in texts) if typed else [texts]:
            for result in simplifier.pipe(batch, splitter=splitter):
                yield result.simple, {"replacements": [asdict(edit) for edit in result.replacements]}

    answer_records(job, pipe, {"command": "simplify", "model": model, "split_model": split_model})

"""`wrg eval`."""

import json
from dataclasses import asdict, astuple
from typing import Any

import click
from click.core import ParameterSource

from wrg.cli.common import print_table, progress_bars, quiet_option, splitter_options
from wrg.files.pairs import PAIR_FORMATS


@click.command()
@click.argument("gold")
@click.option("--predictions", metavar="FILE", help="Score these sentences instead of running a model.")
@splitter_options
@click.option("--input-format", type=click.Choice(PAIR_FORMATS), help="Overrides the ending of GOLD.")
@click.option("--format", type=click.Choice(["text", "json"]), default="text", help="The output's format.")
@quiet_option
def command(
    gold: str, predictions: str | None, input_format: str | None, format: str, **settings: Any
) -> None:
    """Score a model or a file of predictions against gold pairs.

    \b
    Examples:
      wrg eval test.jsonl --mode all
      wrg eval test.jsonl --predictions theirs.jsonl
    """
    from wrg.segment.evaluation import evaluate

    context = click.get_current_context()
    given = [name for name in settings if context.get_parameter_source(name) != ParameterSource.DEFAULT]
    if predictions and given:
        raise click.UsageError(f"Give --predictions or --{given[0]}, not both.")
    with progress_bars() as progress:
        splitter = None
        if not predictions:
            from wrg.segment.splitter import Splitter

            splitter = Splitter.load(**settings, progress=progress)
        table = evaluate(
            gold, splitter=splitter, predictions=predictions, input_format=input_format, progress=progress
        )
    if format == "json":
        click.echo(json.dumps({kind: asdict(scores) for kind, scores in table.items()}, indent=1))
    else:
        rows = [
            [kind, str(s.count), *(f"{value:.1f}" for value in astuple(s)[1:])] for kind, s in table.items()
        ]
        print_table(["kind", "count", "match", "bleu", "exact", "verbatim", "tokens"], rows)

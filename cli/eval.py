"""`wrg eval`."""

import json
from dataclasses import asdict, astuple
from typing import Any

import click
from click.core import ParameterSource

from wrg.benchmarks.baselines.names import RULE_BASELINES
from wrg.cli.common import print_table, progress_bars, quiet_option, splitter_options
from wrg.files.pairs import PAIR_FORMATS


@click.command()
@click.argument("gold")
@click.option("--predictions", metavar="FILE", help="Score these sentences instead of running a model.")
@click.option(
    "--baseline",
    metavar="NAME|DIR",
    help=f"Score {', '.join(RULE_BASELINES)}, or a folder made by `wrg bench train`.",
)
@click.option(
    "--task",
    type=click.Choice(["split", "simplify"]),
    default="split",
    show_default=True,
    help="`simplify` gives SARI and BLEU, and --model is then that of `wrg simplify`.",
)
@splitter_options
@click.option("--input-format", type=click.Choice(PAIR_FORMATS), help="Overrides the ending of GOLD.")
@click.option("--format", type=click.Choice(["text", "json"]), default="text", help="The output's format.")
@quiet_option
def command(
    gold: str, predictions: str | None, task: str, input_format: str | None, format: str, **settings: Any
) -> None:
    """Score a model or a file of predictions against gold pairs.

    \b
    Examples:
      wrg eval test.jsonl --mode all
      wrg eval test.jsonl --predictions theirs.jsonl
      wrg eval test.jsonl --baseline dcp-recur
      wrg eval test.jsonl --task simplify
    """
    context = click.get_current_context()
    given = [name for name in settings if context.get_parameter_source(name) != ParameterSource.DEFAULT]
    if predictions and given:
        raise click.UsageError(f"Give --predictions or --{given[0]}, not both.")
    if task == "simplify":
        if others := [name for name in given if name != "model"]:
            raise click.UsageError(f"--{others[0]} belongs to --task split.")
        return _simplicity(gold, settings["model"], predictions, input_format, format)
    baseline = settings.pop("baseline")
    if baseline and (others := [name for name in given if name not in ("baseline", "parser", "device")]):
        raise click.UsageError(f"Give --baseline or --{others[0]}, not both.")
    with progress_bars() as progress:
        if baseline:
            from wrg.benchmarks.baselines.loading import load_baseline
            from wrg.metrics import score
            from wrg.segment.evaluation import read_gold

            pairs = read_gold(gold, input_format)
            split = load_baseline(
                baseline, parser=settings["parser"], device=settings["device"], progress=progress
            )
            table = score(pairs, split([pair.complex for pair in pairs]))
        else:
            from wrg.segment.evaluation import evaluate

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


def _simplicity(
    gold: str, model: str, predictions: str | None, input_format: str | None, format: str
) -> None:
    from wrg.simplify.evaluation import evaluate_simplifier

    with progress_bars() as progress:
        scores = evaluate_simplifier(
            gold, model=model, predictions=predictions, input_format=input_format, progress=progress
        )
    if format == "json":
        click.echo(json.dumps(asdict(scores), indent=1))
        return
    rows = {
        "system": (scores.sari, scores.bleu, scores.length, scores.reworded),
        "input unchanged": (scores.sari_unchanged, scores.bleu_unchanged, 1, 0),
    }
    cells = [[name, *"{:.1f} {:.1f} {:.2f} {:.0f}%".format(*row).split()] for name, row in rows.items()]
    print_table(["output", "sari", "bleu", "length", "reworded"], cells)

"""`wrg fit`."""

from typing import Any

import click

from wrg.cli.common import device_option, note, progress_bars, quiet_option
from wrg.models.settings import FitSettings
from wrg.settings import DEFAULT_GRAPHS, DEFAULT_MODEL_OUTPUT

_DEFAULTS = FitSettings()


@click.command(context_settings={"show_default": True})
@click.argument("graphs", nargs=-1, metavar="[DIR]...")
@click.option("-o", "--output", default=DEFAULT_MODEL_OUTPUT, metavar="MODEL", help="The model folder.")
@click.option("--init", metavar="MODEL", help="Fine-tune `default` or a model folder.")
@click.option("--vectors", metavar="NAME|DIR", help="A spaCy pipeline with word vectors for a new network.")
@click.option(
    "--epochs", type=click.IntRange(1), default=_DEFAULTS.epochs, help="The most passes over the graphs."
)
@click.option(
    "--patience",
    type=click.IntRange(1),
    default=_DEFAULTS.patience,
    help="Stop after so many epochs without gain.",
)
@click.option(
    "--validation", type=float, default=_DEFAULTS.validation, help="The share of sentences held out."
)
@click.option(
    "--learning-rate", type=float, help="The peak rate.  [default: 0.0025, a tenth of it with --init]"
)
@click.option(
    "--seed", type=click.IntRange(0, 2**63 - 1), default=_DEFAULTS.seed, help="Fixes all randomness."
)
@click.option("--resume", is_flag=True, help="Go on from the last epoch's checkpoint.")
@device_option
@quiet_option
def command(graphs: tuple[str, ...], output: str, **settings: Any) -> None:
    """Train a model on graph folders.

    Without a DIR it reads wrg-graphs. The checkpoint is kept in MODEL.checkpoint.

    \b
    Examples:
      wrg fit
      wrg fit my-graphs -o my-model --init default --epochs 3
    """
    from wrg.segment.fitting import fit

    with progress_bars() as progress:
        history = fit(
            graphs or DEFAULT_GRAPHS,
            output,
            progress=progress,
            on_epoch=lambda e: note(f"Epoch {e.number}: loss {e.loss:.4f}, validation score {e.score:.1f}"),
            **settings,
        )
    best = max(reversed(history), key=lambda epoch: epoch.score)
    click.echo(
        f"Saved epoch {best.number} of {len(history)} in {output} (validation score {best.score:.1f})."
    )

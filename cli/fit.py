"""`wrg fit`."""

from typing import TYPE_CHECKING, Any

import click

from wrg.cli.common import device_option, note, progress_bars, quiet_option
from wrg.models.abcd.settings import PRESETS
from wrg.models.settings import FitSettings
from wrg.settings import DEFAULT_GRAPHS, DEFAULT_MODEL_OUTPUT

if TYPE_CHECKING:
    from wrg.models.training import Epoch

_DEFAULTS = FitSettings()

seed_option = click.option(
    "--seed", type=click.IntRange(0, 2**63 - 1), default=_DEFAULTS.seed, help="Fixes all randomness."
)


@click.command(context_settings={"show_default": True})
@click.argument("graphs", nargs=-1, metavar="[DIR]...")
@click.option("-o", "--output", default=DEFAULT_MODEL_OUTPUT, metavar="MODEL", help="The model folder.")
@click.option("--init", metavar="MODEL", help="Fine-tune `default` or a model folder.")
@click.option("--preset", type=click.Choice(PRESETS), help="Train a model of the ABCD paper, not wrg's own.")
@click.option(
    "--encoder", metavar="NAME|DIR", help="A preset's: `bilstm`, or a Hugging Face model.  [default: bilstm]"
)
@click.option(
    "--layers", type=click.IntRange(1), help="How many of that model's top layers learn.  [default: 2]"
)
@click.option(
    "--labels",
    type=click.Choice(["revised", "literal"]),
    help="A preset's graph and label rules; `literal` follows the paper's text.  [default: revised]",
)
@click.option("--paper-settings", is_flag=True, help="Give a preset the settings of the paper's Appendix C.")
@click.option(
    "--vectors",
    metavar="NAME|DIR|FILE",
    help="Word vectors for a new network: a spaCy pipeline or a GloVe text file.  "
    "[default: none, and en_core_web_md for a preset]",
)
@click.option(
    "--epochs",
    type=click.IntRange(1),
    help="The most passes over the graphs.  [default: 10, or the preset's]",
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
    "--learning-rate",
    type=float,
    help="The peak rate.  [default: 0.0025 or the preset's, a tenth of it with --init]",
)
@seed_option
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
      wrg fit my-graphs -o abcd --preset abcd-bilinear
    """
    from wrg.segment.fitting import fit

    with progress_bars() as progress:
        history = fit(
            graphs or DEFAULT_GRAPHS,
            output,
            progress=progress,
            on_epoch=report_epoch,
            **settings,
        )
    report_best(history, output)


def report_epoch(epoch: "Epoch") -> None:
    note(f"Epoch {epoch.number}: loss {epoch.loss:.4f}, validation score {epoch.score:.1f}")


def report_best(history: "list[Epoch]", output: str) -> None:
    best = max(reversed(history), key=lambda epoch: epoch.score)
    click.echo(
        f"Saved epoch {best.number} of {len(history)} in {output} (validation score {best.score:.1f})."
    )

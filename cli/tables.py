"""`wrg bench edges`, `wrg bench sentences` and `wrg bench train`."""

import re
from collections.abc import Callable, Sequence
from dataclasses import fields
from pathlib import Path
from typing import Any

import click

from wrg.benchmarks.abcd.cells import EDGE_SYSTEMS, SENTENCE_SYSTEMS, Run
from wrg.benchmarks.baselines.names import GENERATORS, T5_SMALL
from wrg.cli.common import Command, device_option, note, options, progress_bars, quiet_option
from wrg.cli.fit import report_best, report_epoch, seed_option
from wrg.settings import CORPUS_NAMES, DEFAULT_DATA, DEFAULT_GRAPHS

_RUN = Run()
_NONE = "none"
_FOLDER = click.Path(file_okay=False, path_type=Path)


def _table_options(systems: Sequence[str]) -> Callable[[Command], Command]:
    return options(
        click.option("--data", type=_FOLDER, default=DEFAULT_DATA, help="Holds a folder for each corpus."),
        click.option(
            "--corpus",
            "corpora",
            multiple=True,
            default=CORPUS_NAMES,
            metavar="NAME",
            help="A folder there with train.jsonl and test.jsonl. May be repeated.",
        ),
        click.option(
            "-o", "--output", type=_FOLDER, default="wrg-bench", help="Gets results, tables and plots."
        ),
        click.option("--work", type=_FOLDER, default="wrg-work", help="Gets graphs, models and outputs."),
        click.option(
            "--only",
            multiple=True,
            type=click.Choice([*systems, _NONE]),
            metavar="NAME",
            help=f"Run just this built-in system. May be repeated. One of {', '.join(systems)}; or {_NONE}.",
        ),
        click.option("--model", "models", multiple=True, metavar="DIR", help="Add a model folder of yours."),
        click.option(
            "--classifier",
            "classifiers",
            multiple=True,
            metavar="FILE.py:CLASS",
            help="Train and add a torch.nn.Module of yours.",
        ),
        click.option(
            "--epochs", type=click.IntRange(1), help="Train every system so long, not as fits a CPU."
        ),
        click.option("--vectors", default=_RUN.vectors, metavar="NAME|FILE", help="As for `wrg fit`."),
        click.option("--encoder", default=_RUN.encoder, metavar="NAME|DIR", help="What `bert` stands for."),
        click.option(
            "--generator", default=_RUN.generator, metavar="NAME|DIR", help="What `t5-small` stands for."
        ),
        seed_option,
        click.option(
            "--time/--no-time", "timed", default=True, help="Measure speed. It needs an idle machine."
        ),
        device_option,
        quiet_option,
    )


@click.command(context_settings={"show_default": True})
@_table_options(EDGE_SYSTEMS)
def edges(**arguments: Any) -> None:
    """Rebuild the ABCD paper's Tables 2 to 4, on edge classifiers.

    It trains what it needs, which takes hours on a CPU. Run again, it goes on where it stopped.

    \b
    Examples:
      wrg bench edges
      wrg bench edges --only bilstm-mlp --classifier mine.py:Net
    """
    _run("edges", EDGE_SYSTEMS, arguments)


@click.command(context_settings={"show_default": True})
@_table_options(SENTENCE_SYSTEMS)
@click.option(
    "--predictions",
    multiple=True,
    metavar="FILE|DIR",
    help="Add another system's outputs: a file like NAME.desse.txt, or a folder of such.",
)
@click.option(
    "--bertscore",
    default="FacebookAI/roberta-large",
    metavar="NAME|DIR",
    help=f"BERTScore's model, or {_NONE}.",
)
@click.option("--bertscore-layer", type=click.IntRange(1), default=17, help="The layer of it that is read.")
def sentences(bertscore: str, bertscore_layer: int, **arguments: Any) -> None:
    """Rebuild the ABCD paper's Tables 5 and 6, on output sentences.

    It trains what it needs, which takes hours on a CPU. Run again, it goes on where it stopped.

    \b
    Examples:
      wrg bench sentences
      wrg bench sentences --only wrg --predictions mine.desse.txt
    """
    _run(
        "sentences", SENTENCE_SYSTEMS, arguments, None if bertscore == _NONE else (bertscore, bertscore_layer)
    )


def _run(
    table: str, systems: Sequence[str], given: dict[str, Any], bertscore: tuple[str, int] | None = None
) -> None:
    corpora = list(dict.fromkeys(given["corpora"]))
    if odd := [name for name in corpora if not re.fullmatch(r"[^\W_][\w-]*", name)]:
        raise click.UsageError(
            f"--corpus {odd[0]}: give the name of a folder in --data, of letters, digits and -."
        )
    from wrg.benchmarks.abcd import running
    from wrg.benchmarks.abcd.report import write_report
    from wrg.benchmarks.abcd.workspace import Workspace
    from wrg.extras import optional_module

    optional_module("matplotlib", "bench", f"wrg bench {table}")
    names = [name for name in given["only"] or systems if name != _NONE]
    choice = running.Choice(names, given["models"], given["classifiers"], given.get("predictions", ()))
    run = Run(**{field.name: given[field.name] for field in fields(Run)})
    with progress_bars() as progress:
        data, work, output, device = (given[key] for key in ("data", "work", "output", "device"))
        spaces = [Workspace(c, data / c, work / c, output / c, run, device, progress) for c in corpora]
        for space in spaces:
            space.claim()
        for space, chosen in [(space, choice.systems(space, corpora)) for space in spaces]:
            if table == "edges":
                running.run_edges(space, chosen, given["timed"], note)
            else:
                running.run_sentences(space, chosen, bertscore, given["timed"], note)
    click.echo(write_report(output, table, work), nl=False)
    note(f"The tables are in {output / f'{table}.md'}.")


@click.command(context_settings={"show_default": True})
@click.argument("kind", type=click.Choice(GENERATORS))
@click.argument("graphs", default=DEFAULT_GRAPHS, metavar="[DIR]")
@click.option("-o", "--output", metavar="DIR", help="The baseline's folder.  [default: its name]")
@click.option("--init", metavar="NAME|DIR", help=f"A T5 model to fine-tune.  [default: {T5_SMALL}]")
@click.option("--epochs", type=click.IntRange(1), help="Passes over the pairs.  [default: as fits a CPU]")
@seed_option
@click.option("--resume", is_flag=True, help="Go on from the last epoch's checkpoint.")
@device_option
@quiet_option
def train(kind: str, graphs: str, output: str | None, **settings: Any) -> None:
    """Train a generator on a graph folder's pairs, for `wrg eval --baseline`.

    \b
    Example:
      wrg bench train copy512 wrg-graphs -o copy512
    """
    if settings["init"] and kind == "copy512":
        raise click.UsageError("--init belongs to t5-small.")
    from wrg.benchmarks.baselines.generators import fit_generator

    with progress_bars() as progress:
        history = fit_generator(
            kind, graphs, output or kind, progress=progress, on_epoch=report_epoch, **settings
        )
    report_best(history, output or kind)

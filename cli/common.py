"""Options, notes and progress bars that the commands share. Nothing here imports torch or spaCy."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

import click

from wrg.progress import Progress, silent
from wrg.settings import DEFAULT_THRESHOLD, MODES

Command = TypeVar("Command", bound=Callable[..., Any])


def options(*decorators: Callable[[Any], Any]) -> Callable[[Command], Command]:
    """Several click options as one decorator."""

    def apply(command: Command) -> Command:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return apply


def _set_quiet(ctx: click.Context, param: click.Parameter, value: bool) -> None:
    ctx.meta["quiet"] = value or ctx.meta.get("quiet") or ctx.find_root().params.get("quiet")


quiet_option = click.option(
    "-q", "--quiet", is_flag=True, expose_value=False, callback=_set_quiet, help="Show no progress or advice."
)
device_option = click.option(
    "--device",
    type=click.Choice(["auto", "cpu", "cuda"]),
    default="auto",
    show_default=True,
    help="Where the network runs.",
)
parser_option = click.option(
    "--parser", metavar="NAME|DIR", help="A spaCy pipeline.  [default: en_core_web_sm]"
)
splitter_options = options(
    click.option(
        "--model", default="default", metavar="NAME|DIR", help="`default`, `rules` or a model folder."
    ),
    click.option(
        "--mode",
        type=click.Choice(MODES),
        help="`faithful` keeps the meaning; `all` is the ABCD paper's task.  "
        "[default: faithful, if the model has it]",
    ),
    parser_option,
    click.option(
        "--threshold",
        type=click.FloatRange(0, 1),
        default=DEFAULT_THRESHOLD,
        show_default=True,
        help="Split only with more confidence than this.",
    ),
    device_option,
)
"""The arguments of `Splitter.load`."""


def _is_quiet() -> bool:
    return bool(click.get_current_context().meta.get("quiet"))


def note(message: str) -> None:
    """Tell the user something, on standard error, unless `--quiet`."""
    if not _is_quiet():
        from tqdm import tqdm

        tqdm.write(message, file=sys.stderr)


@contextmanager
def progress_bars(wanted: bool = True) -> Iterator[Progress]:
    """A `Progress` that draws a bar for each long task, on a terminal only."""
    if not wanted or _is_quiet() or not sys.stderr.isatty():
        yield silent
        return
    from tqdm import tqdm

    bars: dict[str, Any] = {}

    def close() -> None:
        while bars:
            bars.popitem()[1].close()

    def show(task: str, done: int, total: int | None) -> None:
        if task not in bars:
            close()
            large = (total or 0) > 10**6
            bars[task] = tqdm(desc=task, total=total, leave=False, delay=0.3, unit="", unit_scale=large)
        bars[task].update(done - bars[task].n)
        if done == total:
            close()

    try:
        yield show
    finally:
        close()


def print_table(header: list[str], rows: list[list[str]]) -> None:
    """Columns on standard output, the first to the left and the others to the right."""
    widths = [max(map(len, column)) for column in zip(header, *rows, strict=True)]
    for name, *cells in [header, *rows]:
        click.echo("  ".join([name.ljust(widths[0]), *map(str.rjust, cells, widths[1:])]))

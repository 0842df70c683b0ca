"""`wrg data`."""

import click

from wrg.cli.common import progress_bars, quiet_option
from wrg.settings import CORPUS_NAMES, DEFAULT_DATA


@click.group()
def command() -> None:
    """Fetch the corpora of the ABCD paper.

    \b
    Example:
      wrg data get desse
    """


@command.command()
@click.argument("name", type=click.Choice(CORPUS_NAMES))
@click.option(
    "-o", "--output", default=DEFAULT_DATA, show_default=True, metavar="DIR", help="Gets a folder NAME."
)
@click.option("--from", "local", metavar="DIR", help="Convert a local copy of the published files.")
@quiet_option
def get(name: str, output: str, local: str | None) -> None:
    """Download a corpus, check it, and write it as JSON Lines.

    Sentences of the test set are left out of the other parts.

    \b
    Examples:
      wrg data get desse
      wrg data get minwiki --from DeSSE/MinWiki
    """
    from wrg.corpora import get_corpus

    with progress_bars() as progress:
        parts = get_corpus(name, output, local=local, progress=progress)
    for part in parts:
        leaked = f" ({part.published:,} published, less {part.leaked} with a test sentence)" * bool(
            part.leaked
        )
        click.echo(f"{part.path}: {part.published - part.leaked:,} pairs{leaked}")

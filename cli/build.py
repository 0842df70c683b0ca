"""`wrg build`."""

import click

from wrg.cli.common import parser_option, progress_bars, quiet_option
from wrg.files.pairs import PAIR_FORMATS
from wrg.settings import DEFAULT_GRAPHS, DEFAULT_PARSER, MODES


@click.command()
@click.argument("corpus")
@click.option(
    "-o", "--output", default=DEFAULT_GRAPHS, show_default=True, metavar="DIR", help="The graph folder."
)
@click.option(
    "--mode",
    type=click.Choice(MODES),
    help="The kind of split that the pairs teach.  [default: each record's `mode`, else all]",
)
@click.option("--input-format", type=click.Choice(PAIR_FORMATS), help="Overrides the file's ending.")
@parser_option
@quiet_option
def command(corpus: str, output: str, mode: str | None, input_format: str | None, parser: str | None) -> None:
    """Turn sentence pairs into labelled graphs.

    CORPUS has records {"complex": "...", "simple": ["...", "..."]}, or is a `.complex` file beside its
    `.simple` one, or WikiSplit's TSV.

    \b
    Example:
      wrg build pairs.jsonl -o wrg-graphs
    """
    from wrg.segment.building import build

    with progress_bars() as progress:
        report = build(
            corpus,
            output,
            mode=mode,
            parser=parser or DEFAULT_PARSER,
            input_format=input_format,
            progress=progress,
        )
    edges = sum(report.labels.values())
    click.echo(f"Graphs: {report.graphs:,} in {output} (mode {' and '.join(report.modes)})")
    click.echo(
        "Labels: " + ", ".join(f"{name.title()} {n:,} ({n / edges:.1%})" for name, n in report.labels.items())
    )
    click.echo(f"Pairs skipped: {sum(map(len, report.skipped.values())):,}")
    for cause, lines in report.skipped.items():
        shown = ", ".join(map(str, lines[:5])) + ", ..." * (len(lines) > 5)
        click.echo(f"  {len(lines):,} because {cause} (line {shown})")
    best = report.rebuilt
    click.echo(
        f"The labels rebuild the gold sentences at BLEU {best.bleu:.1f}, and {best.exact:.1f}% exactly."
    )

"""`wrg rate`: export and report."""

import json
import os
from typing import Any

import click

from wrg.cli.common import note, print_table, quiet_option
from wrg.cli.curate import read_corpora, seed_option


@click.group(context_settings={"show_default": True})
def command() -> None:
    """Have people rate simplifications.

    \b
    Example:
      wrg rate export study -o sheets
    """


@command.command()
@click.argument("source", metavar="STUDY|PAIRS")
@click.option("-o", "--output", required=True, metavar="DIR", help="The folder of sheets.")
@click.option(
    "--system",
    "systems",
    multiple=True,
    metavar="NAME[=FILE]",
    help="A system of STUDY, or a file of outputs for PAIRS. Repeatable.  [default: the paper's six]",
)
@click.option("--raters", type=click.IntRange(1, 1000), default=3, help="Sheets to write, one a person.")
@click.option("--sentences", type=click.IntRange(1), default=20, help="Sentences on each sheet.")
@seed_option
@quiet_option
def export(
    source: str, output: str, systems: tuple[str, ...], raters: int, sentences: int, seed: int
) -> None:
    """Write blind, shuffled rating sheets.

    \b
    Examples:
      wrg rate export study -o sheets
      wrg rate export test.jsonl --system ours=ours.jsonl --system theirs=theirs.txt -o sheets
    """
    from wrg.simplify.rating_sources import choose, from_files, from_study
    from wrg.simplify.sheets import export_sheets

    if os.path.isdir(source):
        versions = from_study(source, systems)
    else:
        pairs = read_corpora((source,), (), None)
        files = dict(system.partition("=")[::2] for system in systems)
        if not files or len(files) < len(systems) or not all([*files, *files.values()]):
            raise click.UsageError(
                "With a file of pairs, give each --system as NAME=FILE, under its own name."
            )
        versions = from_files(pairs, files)
    chosen = choose(versions, sentences, seed)
    if len(chosen) < sentences:
        note(f"Only {len(chosen)} sentences were changed by any system.")
    export_sheets(chosen, output, raters, seed)
    click.echo(f"Wrote {raters} sheets of {len(chosen)} sentences in {output}.")
    click.echo(f"Each has the original and the versions of {', '.join(chosen[0].versions)}.")
    note("Give each person one sheet and instructions.md. Keep key.json from them.")


@command.command()
@click.argument("ratings", metavar="DIR|FILE")
@click.argument("sheets", nargs=-1, metavar="[SHEET]...")
@click.option("--references", metavar="PAIRS", help="The references for a FILE of published ratings.")
@click.option("--format", type=click.Choice(["text", "json"]), default="text", help="The output's format.")
def report(ratings: str, sheets: tuple[str, ...], references: str | None, format: str) -> None:
    """Give means, agreement, significance and each metric's correlation with the ratings.

    DIR is the exported folder; without a SHEET, its own sheets are read. FILE is a table of mean
    ratings with the columns of Simplicity-DA.

    \b
    Examples:
      wrg rate report sheets
      wrg rate report sheets returned/*.csv
    """
    from wrg.simplify.rating_sources import read_published
    from wrg.simplify.ratings import summarise
    from wrg.simplify.sheets import read_sheets

    if os.path.isdir(ratings):
        if references:
            raise click.UsageError("The folder holds its own references; leave out --references.")
        rated = read_sheets(ratings, sheets)
    elif sheets:
        raise click.UsageError("Name the exported folder first, then the sheets.")
    else:
        rated = read_published(ratings, read_corpora((references,), (), None) if references else None)
    summary = summarise(rated)
    if format == "json":
        click.echo(json.dumps(summary, indent=1))
    else:
        _print(summary)


def _print(summary: dict[str, Any]) -> None:
    criteria = list(summary["agreement"])

    def cells(values: dict[str, Any], spelling: str) -> list[str]:
        return ["-" if values[name] is None else spelling.format(values[name]) for name in criteria]

    means = [[name, str(row["sentences"]), *cells(row, "{:.2f}")] for name, row in summary["means"].items()]
    print_table(["Mean rating", "sentences", *criteria], means)
    tables = {
        "Agreement": [["Krippendorff's alpha", *cells(summary["agreement"], "{:.2f}")]],
        "p of a t-test": [
            [" / ".join(row["systems"]), *cells(row, "{:.2g}")] for row in summary["significance"]
        ],
        "Spearman's rho": [
            [name, *cells(row, "{0[rho]:.2f} (p {0[p]:.1g})")] for name, row in summary["correlation"].items()
        ],
    }
    for title, rows in tables.items():
        click.echo()
        print_table([title, *criteria], rows)

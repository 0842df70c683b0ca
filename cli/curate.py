"""`wrg curate`."""

import os
from typing import TYPE_CHECKING, Any

import click

from wrg.cli.common import note, options, progress_bars, quiet_option
from wrg.errors import InputError, WrgError
from wrg.files.output import json_line, open_output
from wrg.files.pairs import PAIR_FORMATS, Pair

if TYPE_CHECKING:
    from wrg.simplify.curate import Curated

_BAR = 40

corpus_options = options(
    click.argument("pairs", nargs=-1, required=True),
    click.option(
        "--simple",
        multiple=True,
        metavar="FILE",
        help="The simple side of PAIRS, line by line. Repeat it for more references.",
    ),
    click.option("--input-format", type=click.Choice(PAIR_FORMATS), help="Overrides the ending of PAIRS."),
)
"""The arguments of `read_corpora`."""

exclude_option = click.option(
    "--exclude",
    multiple=True,
    metavar="FILE",
    help="Leave out copies of this test set's sentences. Repeatable.",
)
seed_option = click.option("--seed", type=click.IntRange(0), default=0, help="Fixes all randomness.")


def read_corpora(paths: tuple[str, ...], simple: tuple[str, ...], input_format: str | None) -> list[Pair]:
    """The pairs of every file, none of which may be empty."""
    from wrg.simplify.corpus import read_corpus

    if simple and len(paths) > 1:
        raise click.UsageError("--simple answers one file of sentences; give only that one as PAIRS.")
    pairs = []
    for path in paths:
        if not (found := read_corpus(path, simple=simple, format=input_format)):
            raise InputError(path, 'it has no pairs; a record is {"complex": ..., "simple": [...]}')
        pairs += found
    return pairs


@click.command(context_settings={"show_default": True})
@corpus_options
@click.option(
    "-o", "--output", metavar="FILE", help="Write the kept pairs as JSON Lines; - is standard output."
)
@click.option("--min", "low", type=click.FloatRange(0, 1), default=0.0, help="The lowest sentence BLEU kept.")
@click.option("--max", "high", type=click.FloatRange(0, 1), default=1.0, help="The highest.")
@exclude_option
@click.option("--keep-duplicates", is_flag=True, help="Keep pairs that repeat an earlier one.")
@click.option("--sample", type=click.IntRange(1), metavar="N", help="Keep N of the pairs, at random.")
@seed_option
@quiet_option
def command(
    pairs: tuple[str, ...],
    simple: tuple[str, ...],
    input_format: str | None,
    output: str | None,
    exclude: tuple[str, ...],
    **choices: Any,
) -> None:
    """Score training pairs by how alike their sides are, and keep the useful ones.

    Without --output it only draws the histogram.

    \b
    Examples:
      wrg curate pairs.jsonl
      wrg curate pairs.jsonl --min 0.3 --max 0.9 --exclude test.jsonl -o kept.jsonl
      wrg curate hard.txt --simple easy.txt --sample 2000 -o kept.jsonl
    """
    from wrg.simplify.corpus import read_test_sentences
    from wrg.simplify.curate import curate

    if output and output.lower().endswith((".csv", ".tsv", ".gz")):
        raise click.UsageError("The pairs are written as plain JSON Lines; end --output in .jsonl.")
    _refuse_overwriting(output, *pairs, *simple, *exclude)
    corpus = read_corpora(pairs, simple, input_format)
    with progress_bars() as progress:
        result = curate(corpus, exclude=read_test_sentences(exclude), progress=progress, **choices)
    (note if output == "-" else click.echo)(_summary(result, len(corpus)))
    if output and not result.kept:
        raise WrgError(
            f"no pair is left, so {output} was not written; widen --min and --max, or give more pairs"
        )
    if choices["sample"] and len(result.kept) < choices["sample"]:
        note(f"Only {len(result.kept):,} pairs qualify, fewer than --sample asks for.")
    if output:
        with open_output(output) as file:
            for pair, bleu in result.kept:
                labels = {name: value for name in ("also", "kind", "mode") if (value := getattr(pair, name))}
                file.write(
                    json_line({"complex": pair.complex, "simple": pair.simple, **labels, "bleu": bleu})
                )


def _refuse_overwriting(output: str | None, *inputs: str) -> None:
    """Raise if `output` is one of the files that are read."""
    for path in inputs:
        if output and os.path.isfile(output) and os.path.isfile(path) and os.path.samefile(output, path):
            raise WrgError(f"{output}: this is the same file as the input ({path}); choose another --output")


def _summary(result: "Curated", total: int) -> str:
    from wrg.simplify.curate import BINS

    tallest = max(*result.histogram, 1)
    lines = ["Sentence BLEU    Pairs"]
    for name, n in zip(BINS, result.histogram, strict=True):
        lines.append(f"{name:<13}{n:>9,}  {'#' * -(-_BAR * n // tallest)}".rstrip())
    removed = ", ".join(f"{n:,} {cause}" for cause, n in result.removed.items())
    return "\n".join(
        [*lines, f"Kept {len(result.kept):,} of {total:,} pairs{f' ({removed})' * bool(removed)}."]
    )

"""`wrg eval`: score a splitter, or another system's sentences, against gold pairs."""

from collections.abc import Sequence
from os import PathLike
from typing import TYPE_CHECKING

from wrg.errors import InputError, WrgError
from wrg.files.pairs import Pair, read_pairs, read_predictions
from wrg.metrics import Scores, score
from wrg.progress import Progress, silent

if TYPE_CHECKING:
    from wrg.segment.splitter import Splitter


def evaluate(
    gold: str | PathLike[str],
    *,
    splitter: "Splitter | None" = None,
    predictions: str | PathLike[str] | Sequence[Sequence[str]] | None = None,
    input_format: str | None = None,
    progress: Progress = silent,
) -> dict[str, Scores]:
    """Scores for each `kind` of pair in the file `gold`, and for them all under "all".

    Give a `splitter` (by default the shipped one), or `predictions`: a file, or each record's sentences.
    """
    if splitter is not None and predictions is not None:
        raise WrgError("give a splitter or predictions, not both")
    pairs = read_gold(gold, input_format)
    if isinstance(predictions, str | PathLike):
        predictions = read_predictions(predictions, expected=len(pairs))
    elif predictions is None:
        from wrg.segment.splitter import Splitter

        predictions = []
        for result in (splitter or Splitter.load(progress=progress)).pipe(pair.complex for pair in pairs):
            predictions.append(result.simple)
            progress("Splitting", len(predictions), len(pairs))
    return score(pairs, predictions)


def read_gold(path: str | PathLike[str], input_format: str | None = None) -> list[Pair]:
    """The pairs of a file, each of which must have an answer."""
    pairs = list(read_pairs(path, format=input_format))
    if not pairs:
        raise InputError(path, 'it has no pairs; a record is {"complex": ..., "simple": [...]}')
    if blank := next((pair for pair in pairs if not pair.simple), None):
        raise InputError(path, "the record has no simple sentence; add one, or remove the record", blank.line)
    return pairs

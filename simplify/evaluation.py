"""Score a simplifier, or another system's outputs, against references."""

from wrg.errors import InputError
from wrg.files.pairs import read_predictions
from wrg.progress import Progress, silent
from wrg.sari import Simplicity, score_simplicity
from wrg.simplify.corpus import answers, read_corpus
from wrg.simplify.simplifier import Simplifier


def evaluate_simplifier(
    gold: str,
    *,
    model: str = "default",
    predictions: str | None = None,
    input_format: str | None = None,
    progress: Progress = silent,
) -> Simplicity:
    """Score the file `predictions`, or else the outputs of `model`, on the pairs of `gold`."""
    pairs = read_corpus(gold, format=input_format)
    if not pairs:
        raise InputError(gold, 'it has no pairs; a record is {"complex": ..., "simple": [...]}')
    if blank := next((pair for pair in pairs if not pair.complex or not pair.simple), None):
        raise InputError(gold, "a side of this pair is blank; fill it in, or remove the record", blank.line)
    sources = [pair.complex for pair in pairs]
    if predictions is not None:
        outputs = read_predictions(predictions, expected=len(pairs))
    else:
        outputs = []
        for result in Simplifier.load(model).pipe(sources):
            outputs.append(result.simple)
            progress("Simplifying", len(outputs), len(pairs))
    return score_simplicity(sources, [" ".join(output) for output in outputs], list(map(answers, pairs)))

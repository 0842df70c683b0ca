"""Language models in the ARPA text format."""

import math
import re
from collections import Counter
from collections.abc import Iterator
from os import fspath
from sys import intern

from wrg.errors import InputError
from wrg.files.source import open_source
from wrg.simplify.corpus import Path
from wrg.simplify.lm import END, NEVER, UNKNOWN, LanguageModel
from wrg.simplify.tokens import Words

_COUNT = re.compile(r"ngram\s+([0-9]{1,2})\s*=\s*([0-9]{1,12})")
_SECTION = re.compile(r"\\([1-9][0-9]?)-grams:")
_MEND = "export the language model again"


def arpa_lines(model: LanguageModel) -> Iterator[str]:
    """The lines of the model's ARPA file."""
    sizes = Counter(map(len, model.grams))
    yield "\\data\\\n"
    yield from (f"ngram {n}={sizes[n]}\n" for n in sorted(sizes))
    for n in sorted(sizes):
        yield f"\n\\{n}-grams:\n"
        for gram in sorted(gram for gram in model.grams if len(gram) == n):
            backoff = f"\t{model.backoffs[gram]:.7g}" if gram in model.backoffs else ""
            yield f"{model.grams[gram]:.7g}\t{' '.join(gram)}{backoff}\n"
    yield "\n\\end\\\n"


def read_arpa(path: Path) -> LanguageModel:
    """Read a model of any order, gzipped or not. Without `<unk>`, that is as likely as the rarest word."""
    grams, backoffs, promised = _entries(fspath(path))
    sizes = Counter(map(len, grams))
    for n in sorted(promised.keys() | sizes.keys()):
        if promised.get(n, 0) != sizes[n]:
            problem = f"the header promises {promised.get(n, 0)} {n}-grams but there are {sizes[n]}"
            raise InputError(path, f"{problem}; {_MEND}")
    if (END,) not in grams:
        raise InputError(path, f"it has no 1-gram {END}; {_MEND} with sentence ends")
    if grams.get((UNKNOWN,), NEVER) <= NEVER:
        known = [score for gram, score in grams.items() if len(gram) == 1 and score > NEVER]
        grams[UNKNOWN,] = min(known, default=NEVER)
    order = max(sizes)
    model = LanguageModel(grams, {gram: weight for gram, weight in backoffs.items() if len(gram) < order})
    # Pruning may have removed an n-gram that a longer one begins with: put it back at its backed-off score.
    for context in sorted({gram[:n] for gram in grams for n in range(1, len(gram))}, key=len):
        model.backoffs.setdefault(context, 0.0)
        if context not in grams:
            grams[context] = model.score(context[:-1], context[-1:])[0]
    return model


def _entries(path: str) -> tuple[dict[Words, float], dict[Words, float], dict[int, int]]:
    grams: dict[Words, float] = {}
    backoffs: dict[Words, float] = {}
    promised: dict[int, int] = {}
    order = None
    with open_source(path) as source:
        for number, text, problem in source.lines():
            if problem:
                raise InputError(path, problem, number)
            if not (text := text.strip()) or order is None:
                order = 0 if text == "\\data\\" else order
            elif text == "\\end\\":
                return grams, backoffs, promised
            elif section := _SECTION.fullmatch(text):
                order = int(section[1])
            elif not order and (count := _COUNT.fullmatch(text)):
                promised[int(count[1])] = int(count[2])
            else:
                fields = re.split(r"[ \t]+", text)
                scores = [_score(field) for field in (fields[0], *fields[order + 1 :])]
                if not order or not 1 <= len(fields) - order <= 2 or any(map(math.isnan, scores)):
                    shape = f"a log probability, {order} words and perhaps a back-off weight"
                    raise InputError(path, f"expected {shape if order else 'ngram N=COUNT'}; {_MEND}", number)
                gram = tuple(map(intern, fields[1 : order + 1]))
                grams[gram] = min(scores[0], 0.0)
                if any(scores[1:]):
                    backoffs[gram] = scores[1]
    missing = "\\data\\, so it is not an ARPA file" if order is None else "\\end\\, so it is cut short"
    raise InputError(path, f"it has no line {missing}; {_MEND}")


def _score(text: str) -> float:
    try:
        score = float(text)
    except ValueError:
        return math.nan
    return max(score, NEVER) if score < -NEVER else math.nan

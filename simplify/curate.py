"""Choose training pairs by how alike their two sides are (Štajner, Béchara and Saggion 2015)."""

import random
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from sacrebleu.metrics import BLEU

from wrg.errors import WrgError
from wrg.files.pairs import Pair
from wrg.progress import Progress, silent
from wrg.simplify.corpus import answers
from wrg.simplify.tokens import Words, words_of

BIN_TOPS = (0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1.0)
BINS = ("[0, 0.3]", *(f"({top - 0.1:.1f}, {top:g}]" for top in BIN_TOPS[1:]))

NEAR_COPY = 0.7
"""The Dice overlap of word trigrams from which two sentences count as one."""

_BLEU = BLEU(tokenize="none", effective_order=True)


def sentence_bleu(output: Words, references: Sequence[Words]) -> float:
    """Smoothed sentence BLEU from 0 to 1."""
    score = _BLEU.sentence_score(" ".join(output), [" ".join(words) for words in references]).score
    return round(float(score) / 100, 6)


def bin_of(bleu: float) -> int:
    """The index in `BINS` of a pair's sentence BLEU."""
    return bisect_left(BIN_TOPS, bleu)


def _bare(words: Words) -> Words:
    """What is left of a sentence however it was punctuated and tokenised."""
    return tuple("".join(c if c.isalnum() else " " for c in " ".join(words)).split())


class Overlap:
    """Sentences to keep out of training. `words in overlap` also finds near copies."""

    def __init__(self, texts: Iterable[str]) -> None:
        sentences = {bare for text in texts if (bare := _bare(words_of(text)))}
        self._exact = {"".join(bare) for bare in sentences}
        self._sizes: list[int] = []
        self._holders: dict[Words, list[int]] = defaultdict(list)
        for index, trigrams in enumerate(map(self._trigrams, sentences)):
            self._sizes.append(len(trigrams))
            for trigram in trigrams:
                self._holders[trigram].append(index)

    @staticmethod
    def _trigrams(words: Words) -> set[Words]:
        return set(zip(words, words[1:], words[2:], strict=False))

    def __contains__(self, words: Words) -> bool:
        if not self._exact:
            return False
        bare = _bare(words)
        if "".join(bare) in self._exact:
            return True
        trigrams = self._trigrams(bare)
        shared = Counter(index for trigram in trigrams for index in self._holders.get(trigram, ()))
        return any(2 * n >= NEAR_COPY * (len(trigrams) + self._sizes[index]) for index, n in shared.items())


@dataclass
class Curated:
    """The pairs kept, in their order, each with its sentence BLEU; and what became of the others."""

    kept: list[tuple[Pair, float]] = field(default_factory=list)
    removed: Counter[str] = field(default_factory=Counter)
    histogram: list[int] = field(default_factory=lambda: [0] * len(BINS))
    """The distinct, usable pairs in each bin, before the range and the sample are applied."""


def curate(
    pairs: Sequence[Pair],
    *,
    low: float = 0.0,
    high: float = 1.0,
    exclude: Iterable[str] = (),
    keep_duplicates: bool = False,
    sample: int | None = None,
    seed: int = 0,
    progress: Progress = silent,
) -> Curated:
    """Keep the distinct pairs that score from `low` to `high` and have no side among `exclude`."""
    if not 0 <= low <= high <= 1:
        raise WrgError(f"--min is {low:g} and --max is {high:g}; keep both from 0 to 1, the lower first")
    result, overlap = Curated(), Overlap(exclude)
    seen: set[tuple[str, str]] = set()
    for done, pair in enumerate(pairs, 1):
        progress("Scoring pairs", done, len(pairs))
        source, targets = words_of(pair.complex), [words_of(text) for text in answers(pair)]
        key = "".join(_bare(source)), "".join(_bare(targets[0]))
        if not all(key):
            result.removed["blank"] += 1
        elif key in seen and not keep_duplicates:
            result.removed["duplicate"] += 1
        elif any(side in overlap for side in (source, *targets)):
            result.removed["in a test set"] += 1
        else:
            seen.add(key)
            bleu = sentence_bleu(source, targets)
            result.histogram[bin_of(bleu)] += 1
            if low <= bleu <= high:
                result.kept.append((pair, bleu))
            else:
                result.removed["out of range"] += 1
    if sample is not None and sample < len(result.kept):
        result.removed["not sampled"] = len(result.kept) - sample
        chosen = random.Random(seed).sample(range(len(result.kept)), sample)
        result.kept = [result.kept[index] for index in sorted(chosen)]
    return result

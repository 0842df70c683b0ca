"""An n-gram language model in back-off form, estimated with interpolated Kneser-Ney smoothing."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from math import log10

from wrg.simplify.tokens import Words

START, END, UNKNOWN = "<s>", "</s>", "<unk>"
NEVER = -99.0


class LanguageModel:
    """Base-10 log probabilities of n-grams, and the back-off weight of each context."""

    def __init__(self, grams: dict[Words, float], backoffs: dict[Words, float]) -> None:
        """`grams` must hold `UNKNOWN`, and `backoffs` every n-gram that a longer one begins with."""
        self.grams, self.backoffs = grams, backoffs
        self.order = max(map(len, grams))

    def score(self, state: Words, words: Words) -> tuple[float, Words]:
        """The log probability of `words` after `state`, and the least history that later words need."""
        grams, backoffs = self.grams, self.backoffs
        total = 0.0
        for word in words:
            gram = (*state, word if (word,) in grams else UNKNOWN)
            while (found := grams.get(gram)) is None:
                total += backoffs.get(gram[:-1], 0.0)
                gram = gram[1:]
            total += found
            while gram and gram not in backoffs:
                gram = gram[1:]
            state = gram
        return total, state


def kneser_ney(
    sentences: Iterable[Words], order: int = 3, *, min_count: int = 1, discount: float | None = None
) -> LanguageModel:
    """Estimate a model. Each order's discount comes from its counts unless `discount` is given.

    The longest n-grams are left out when seen under `min_count` times, and their mass backs off.
    """
    levels = _counts(sentences, order)
    # An unknown word counts as seen once.
    words = levels[0] + Counter([(UNKNOWN,)])
    size = words.total()
    chances = {gram: times / size for gram, times in words.items()}
    backoffs: dict[Words, float] = {}
    for counts in levels[1:]:
        spectrum = Counter(counts.values())
        cut = discount or (spectrum[1] + 1) / (spectrum[1] + 2 * spectrum[2] + 2)
        least = min_count if counts is levels[-1] else 1
        totals: dict[Words, int] = defaultdict(int)
        held: dict[Words, float] = defaultdict(float)
        for gram, times in counts.items():
            totals[gram[:-1]] += times
            if times >= least:
                held[gram[:-1]] += times - cut
        backoffs |= {context: 1 - mass / totals[context] for context, mass in held.items()}
        for gram, times in counts.items():
            if times >= least:
                context = gram[:-1]
                chances[gram] = (times - cut) / totals[context] + backoffs[context] * chances[gram[1:]]
    grams = {gram: log10(chance) for gram, chance in chances.items()} | {(START,): NEVER}
    return LanguageModel(grams, {context: log10(weight) for context, weight in backoffs.items()})


def _counts(sentences: Iterable[Words], order: int) -> list[Counter[Words]]:
    """By order: how often the longest and the opening n-grams occur; for others, after how many words."""
    levels: list[Counter[Words]] = [Counter() for _ in range(order)]
    spellings: dict[str, str] = {}
    for sentence in sentences:
        words = (START, *(spellings.setdefault(word, word) for word in sentence), END)
        levels[-1].update(zip(*(words[skip:] for skip in range(order)), strict=False))
        for n in range(2, min(order, len(words) + 1)):
            levels[n - 1][words[:n]] += 1
    for n in range(order - 1, 0, -1):
        levels[n - 1].update(gram[1:] for gram in levels[n])
    return levels

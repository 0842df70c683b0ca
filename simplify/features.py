"""The features that score an output, and the options that a phrase table offers for a sentence."""

from collections.abc import Callable, Sequence
from math import log
from operator import mul
from typing import NamedTuple

from wrg.simplify.lm import LanguageModel
from wrg.simplify.phrases import Rule, Table
from wrg.simplify.tokens import Words

START_WEIGHTS = {
    "inverse_phrase": 0.2,
    "inverse_lexical": 0.2,
    "direct_phrase": 0.2,
    "direct_lexical": 0.2,
    "words": 0.5,
    "phrases": 0.0,
    "changes": 0.0,
    "support": 0.0,
    "language_model": 0.2,
    "distortion": 0.6,
}
"""Moses's features, and two more: the rules that change their phrase, and -1 / the count of each."""

FEATURES = tuple(START_WEIGHTS)
SIGNED = ("words", "phrases", "changes")
"""More of any other feature is never worse, so its weight is never negative."""

LN10 = log(10)
OPTIONS_PER_PHRASE = 10

Allowed = Callable[[int, int, Words], bool]
"""Whether a range of the source may become these other words."""


class Option(NamedTuple):
    """A way to write one range of the source."""

    start: int
    end: int
    words: Words
    features: tuple[float, ...]
    """All but the last two, which depend on the neighbours."""
    score: float
    estimate: float
    """`score` with the language model's opinion of the words alone."""


def collect_options(
    source: Words,
    table: Table,
    longest: int,
    model: LanguageModel,
    weights: Sequence[float],
    allowed: Allowed | None = None,
) -> list[Option]:
    """The best options for each range. A word with none passes through; under `allowed`, any word may."""

    def option(start: int, end: int, rule: Rule) -> Option:
        words = tuple(rule.target.split(" "))
        changes = words != source[start:end]
        features = (*map(log, rule.scores), len(words), 1, changes, -changes / rule.seen)
        score = sum(map(mul, features, weights))
        return Option(
            start, end, words, features, score, score + weights[-2] * LN10 * model.score((), words)[0]
        )

    options = []
    for start, word in enumerate(source):
        for end in range(start + 1, min(start + longest, len(source)) + 1):
            phrase = " ".join(source[start:end])
            rules = table.get(phrase, [])
            same = [rule for rule in rules if rule.target == phrase]
            others = [rule for rule in rules if rule.target != phrase]
            if allowed:
                others = [rule for rule in others if allowed(start, end, tuple(rule.target.split(" ")))]
            if end == start + 1 and not same and (allowed or not others):
                # A word that training always changed counts as left alone once.
                same = [Rule(word, (1 / (1 + sum(rule.seen for rule in others)),) * 4, 1)]
            others = sorted(others, key=lambda rule: -rule.scores[2])[: OPTIONS_PER_PHRASE - len(same)]
            options += [option(start, end, rule) for rule in same + others]
    return options

"""A phrase-based system: a phrase table, a language model, weights, and the limits of its search."""

from dataclasses import dataclass, field

from wrg.simplify.decoder import Translation, decode
from wrg.simplify.features import START_WEIGHTS, collect_options
from wrg.simplify.guards import Guard
from wrg.simplify.lm import LanguageModel
from wrg.simplify.phrases import Table
from wrg.simplify.tokens import tokenize

_LONGEST_RUN = 200
"""A longer sentence is decoded in runs of this many words, which keeps the time linear."""


@dataclass(frozen=True, kw_only=True)
class System:
    """Rewrites one sentence at a time."""

    table: Table = field(repr=False)
    model: LanguageModel
    longest: int
    """The most words in a source phrase."""
    names: frozenset[str] | None = field(repr=False)
    """Words known as names. None turns the guards off, as in the paper."""
    stack_size: int
    distortion_limit: int
    weights: tuple[float, ...] = tuple(START_WEIGHTS.values())

    def translate(self, text: str, n_best: int = 1) -> list[Translation]:
        """The best distinct outputs for the tokens of `text`. One of over 200 words gets just one."""
        tokens = tokenize(text)
        source = tuple(token.word for token in tokens)
        guard = None if self.names is None else Guard.of(text, tokens, self.names)
        runs = []
        for at in range(0, max(len(source), 1), _LONGEST_RUN):
            run = slice(at, at + _LONGEST_RUN)
            part = guard.part(run) if guard else None
            allowed = part.allows if part else None
            outputs = decode(
                collect_options(source[run], self.table, self.longest, self.model, self.weights, allowed),
                self.model,
                self.weights,
                stack_size=self.stack_size,
                distortion_limit=self.distortion_limit,
                walls=part.walls if part else 0,
                n_best=n_best,
            )
            if len(source) <= _LONGEST_RUN:
                return outputs
            runs.append((at, outputs[0]))
        words = tuple(word for _, best in runs for word in best.words)
        options = [o._replace(start=o.start + at, end=o.end + at) for at, best in runs for o in best.options]
        return [Translation(words, sum(best.score for _, best in runs), tuple(options))]

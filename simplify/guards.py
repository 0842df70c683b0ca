"""What no model may change, drop or bring in: names, numbers, negation, quotations and punctuation."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Self

from wrg.marks import scan_marks
from wrg.simplify.lexicon import NEGATIONS, NEGATIVE_PREFIXES, NUMBERS, UNITS
from wrg.simplify.tokens import Token, Words, written_words

_PLAIN = re.compile(r"[a-z]+(?:-[a-z]+)*")
_CHUNK = re.compile(r"(?:(?!--)[^\s—–])+")
_LONE_WORD = re.compile(r"[(\[*_]*+[A-Za-z]++(?:-[A-Za-z]++)*+(?:[)\]*_.,;:!?…]|\[\d+\])*+")
_QUOTATION = re.compile(r"""``.*?(?:``|''|\Z)|["“«][^"”»]*+["”»]?|`[^`']*+[`']""", re.DOTALL)
_ORDINARY = 0.5


def is_fixed(word: str) -> bool:
    """Whether a lower-case word is a number, a negation, or not a plain word at all."""
    if not _PLAIN.fullmatch(word):
        return True
    return any(part in NEGATIONS or part in NUMBERS for part in word.split("-"))


def find_names(texts: Iterable[str]) -> frozenset[str]:
    """The words that have a capital at least half the time when they do not open a sentence."""
    seen: Counter[str] = Counter()
    capitalised: Counter[str] = Counter()
    for text in texts:
        if text.islower():
            continue
        words = written_words(text)
        for before, word in pairwise(words):
            if before[-1].isalnum() or before == ",":
                seen[word.lower()] += 1
                capitalised[word.lower()] += not word.islower()
    return frozenset(w for w, n in seen.items() if capitalised[w] >= _ORDINARY * n and not is_fixed(w))


@dataclass(frozen=True)
class Guard:
    """The words of a sentence, and which of them must stay."""

    source: Words
    held: Sequence[bool]
    names: frozenset[str]

    @classmethod
    def of(cls, text: str, tokens: Sequence[Token], names: frozenset[str]) -> Self:
        """Guard a sentence. `names` finds those that a capital cannot: the first word, or in lower case."""
        closed = bytearray(len(text))
        # A word joined to more than punctuation is part of an address, a contraction or code.
        ranges = [chunk.span() for chunk in _CHUNK.finditer(text) if not _LONE_WORD.fullmatch(chunk[0])]
        ranges += [quotation.span() for quotation in _QUOTATION.finditer(text)]
        paired, unopened, _ = scan_marks(text)
        ranges += [(start, end) for start, end in paired if text[start] in "'‘"]
        ranges += [(0, at) for at in unopened if text[at] in '"”»' and text[at - 1 : at].strip()][-1:]
        for start, end in ranges:
            closed[start:end] = b"\1" * (end - start)
        written = [text[token.start : token.end] for token in tokens]
        capitals = [word != word.lower() for word in written]
        first = next((at for at, word in enumerate(written) if word[0].isalpha()), 0)
        if written and written[first][1:] == written[first][1:].lower():
            capitals[first] &= any(capitals[first + 1 : first + 2])
        held = [
            capital or bool(closed[token.start]) or is_fixed(token.word) or token.word in names
            for token, capital in zip(tokens, capitals, strict=True)
        ]
        for at in range(1, len(tokens)):
            held[at - 1] |= tokens[at].word == "n't"
            counted = tokens[at - 1].word[-1].isdigit() or tokens[at - 1].word.split("-")[-1] in NUMBERS
            held[at] |= counted and tokens[at].word in UNITS
            # A word between capitals is part of the name.
            held[at] |= capitals[at - 1] and any(capitals[at + 1 : at + 2])
        return cls(tuple(token.word for token in tokens), held, names)

    def part(self, run: slice) -> Self:
        """The guard of some of the words."""
        return type(self)(self.source[run], self.held[run], self.names)

    @property
    def walls(self) -> int:
        """A bit for each word that must stay."""
        return sum(1 << at for at, held in enumerate(self.held) if held)

    def allows(self, start: int, end: int, words: Words) -> bool:
        """Whether `words` leave every held word of the range where it is, and bring in none."""
        low, high = changed_part(self.source[start:end], words)
        if any(self.held[start + low : end - high]):
            return False
        old, new = self.source[start + low : end - high], words[low : len(words) - high]
        if any(_opposites(a, b) for a in old for b in new):
            return False
        return not any(is_fixed(word) or word in self.names for word in new)


def _opposites(first: str, second: str) -> bool:
    short, long = sorted((first, second), key=len)
    return long.endswith(short) and long.removesuffix(short) in NEGATIVE_PREFIXES


def changed_part(before: Words, after: Words) -> tuple[int, int]:
    """How many words two phrases share at their start and at their end, leaving each at least one."""
    spare = min(len(before), len(after)) - 1
    low = next((n for n in range(spare) if before[n] != after[n]), spare)
    high = next((n for n in range(spare - low) if before[-1 - n] != after[-1 - n]), spare - low)
    return low, high

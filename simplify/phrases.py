"""Extract the phrase pairs that word links allow, and score them (Koehn, Och and Marcu 2003)."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from math import prod
from typing import NamedTuple

from wrg.progress import Progress, silent
from wrg.simplify.align import Links
from wrg.simplify.links import Bitext
from wrg.simplify.tokens import Words

_NULL = ""


class Rule(NamedTuple):
    """One way to write a source phrase."""

    target: str
    scores: tuple[float, ...]
    """In Moses's order: p(source | target), its lexical weight, p(target | source), its lexical weight."""
    seen: float
    """How often the pair was extracted."""


Table = dict[str, list[Rule]]
"""The rules of each source phrase. Single spaces part a phrase's words."""


def phrase_spans(
    links: Links, sources: int, targets: int, longest: int
) -> Iterator[tuple[int, int, int, int]]:
    """The source and target range of each pair of phrases that holds a link and cuts none."""
    reached: list[list[int]] = [[] for _ in range(sources)]
    first, last = [sources] * targets, [-1] * targets
    for i, j in links:
        reached[i].append(j)
        first[j], last[j] = min(first[j], i), max(last[j], i)
    for start in range(sources):
        low, high = targets, 0
        for end in range(start + 1, min(start + longest, sources) + 1):
            for j in reached[end - 1]:
                low, high = min(low, j), max(high, j + 1)
            if not 0 < high - low <= longest or min(first[low:high]) < start or max(last[low:high]) >= end:
                continue
            for left in range(low, max(high - longest, 0) - 1, -1):
                if left < low and last[left] >= 0:
                    break
                for right in range(high, min(left + longest, targets) + 1):
                    if right > high and last[right - 1] >= 0:
                        break
                    yield start, end, left, right


class _Lexicon:
    """w(word | the word that it is linked to), from the links' counts."""

    def __init__(self) -> None:
        self._together: Counter[tuple[str, str]] = Counter()
        self._given: Counter[str] = Counter()

    @staticmethod
    def _partners(given: Words, words: Words, links: Links) -> list[list[str]]:
        partners: list[list[str]] = [[] for _ in words]
        for i, j in sorted(links):
            partners[j].append(given[i])
        return [linked or [_NULL] for linked in partners]

    def add(self, given: Words, words: Words, links: Links) -> None:
        for word, linked in zip(words, self._partners(given, words, links), strict=True):
            for other in linked:
                self._together[other, word] += 1
                self._given[other] += 1

    def weights(self, given: Words, words: Words, links: Links) -> list[float]:
        """Each word's factor. A phrase cuts no link, so it is the same in every phrase of the sentence."""
        return [
            sum(self._together[other, word] / self._given[other] for other in linked) / len(linked)
            for word, linked in zip(words, self._partners(given, words, links), strict=True)
        ]


def build_table(
    pairs: Bitext, links: Sequence[Links], longest: int, min_count: int = 1, progress: Progress = silent
) -> Table:
    """The rules extracted at least `min_count` times. Probabilities count the rarer ones too."""
    direct, inverse = _Lexicon(), _Lexicon()
    for (source, target), linked in zip(pairs, links, strict=True):
        direct.add(source, target, linked)
        inverse.add(target, source, {(j, i) for i, j in linked})
    found: dict[tuple[str, str], tuple[int, float, float]] = {}
    for done, ((source, target), linked) in enumerate(zip(pairs, links, strict=True), 1):
        progress("Extracting phrases", done, len(pairs))
        back = inverse.weights(target, source, {(j, i) for i, j in linked})
        forth = direct.weights(source, target, linked)
        for start, end, left, right in phrase_spans(linked, len(source), len(target), longest):
            key = " ".join(source[start:end]), " ".join(target[left:right])
            seen, a, b = found.get(key, (0, 0.0, 0.0))
            found[key] = seen + 1, max(a, prod(back[start:end])), max(b, prod(forth[left:right]))
    as_source: dict[str, int] = defaultdict(int)
    as_target: dict[str, int] = defaultdict(int)
    for (before, after), (seen, _, _) in found.items():
        as_source[before] += seen
        as_target[after] += seen
    table: Table = {}
    for (before, after), (seen, a, b) in found.items():
        if seen >= min_count:
            scores = seen / as_target[after], a, seen / as_source[before], b
            table.setdefault(before, []).append(Rule(after, scores, seen))
    return table

"""Keep only the rules that swap words for commoner ones, as writers did with the neighbours untouched."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from wrg.simplify.align import Links
from wrg.simplify.guards import changed_part, is_fixed
from wrg.simplify.lexicon import LIGHT, LOGICAL
from wrg.simplify.links import Bitext
from wrg.simplify.phrases import Table
from wrg.simplify.tokens import Words

Swap = tuple[Words, Words]


def _swaps(source: Words, target: Words, links: Links) -> Iterator[tuple[Swap, Words]]:
    """What differs between two neighbouring words that both sides share, and those two words."""
    same = sorted((i, j) for i, j in links if source[i] == target[j] or {source[i], target[j]} == {"a", "an"})
    for (i, j), (end, right) in zip([(-1, -1), *same], same, strict=False):
        if end > i + 1 and right > j + 1:
            yield (source[i + 1 : end], target[j + 1 : right]), (source[i] if i >= 0 else "", source[end])


def count_swaps(pairs: Bitext, links: Sequence[Links], names: frozenset[str]) -> Counter[Swap]:
    """In how many settings each swap was made. Names and numbers count as one, or templates would win."""
    settings: dict[Swap, set[Words]] = defaultdict(set)
    for (source, target), linked in zip(pairs, links, strict=True):
        for swap, around in _swaps(source, target, linked):
            settings[swap].add(tuple("" if word in names or word[:1].isdigit() else word for word in around))
    return Counter({swap: len(found) for swap, found in settings.items()})


def careful_rules(
    table: Table, pairs: Bitext, links: Sequence[Links], names: frozenset[str], min_count: int
) -> Table:
    """The careful rules of `table`, with the rules that leave the same phrases and their words alone."""
    swaps = count_swaps(pairs, links, names)
    frequency = Counter(word for _, target in pairs for word in target)

    def simpler(before: Words, after: Words) -> bool:
        if swaps[before, after] < max(min_count, 2 * swaps[after, before] + 1):
            return False
        if any(is_fixed(word) or word in names or word in LOGICAL for word in before + after):
            return False
        lost, gained = set(before) - set(after) - LIGHT, set(after) - set(before) - LIGHT
        if not lost or len(lost) > max(len(gained), 1) or len(gained) > len(lost) + 1:
            return False
        return min(frequency[word] for word in after) > min(frequency[word] for word in lost)

    good = {swap for swap in swaps if simpler(*swap)}

    def is_good(source: str, target: str) -> bool:
        before, after = tuple(source.split(" ")), tuple(target.split(" "))
        low, high = changed_part(before, after)
        return (before[low : len(before) - high], after[low : len(after) - high]) in good

    changing = {source for source, rules in table.items() if any(is_good(source, r.target) for r in rules)}
    wanted = changing | {word for source in changing for word in source.split(" ")}
    kept = {s: [r for r in table[s] if r.target == s or is_good(s, r.target)] for s in table if s in wanted}
    return {source: rules for source, rules in kept.items() if rules}

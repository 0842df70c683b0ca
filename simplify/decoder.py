"""A stack decoder (Koehn 2004): distortion, future cost, recombination and n-best lists."""

from collections.abc import Iterator, Sequence
from functools import cache
from heapq import heappop, heappush, heappushpop, nlargest
from itertools import count
from math import inf
from typing import NamedTuple

import numpy as np

from wrg.simplify.features import LN10, Option
from wrg.simplify.lm import END, START, LanguageModel
from wrg.simplify.tokens import Words


class Translation(NamedTuple):
    """An output, its score, and its options in the order of writing."""

    words: Words
    score: float
    options: tuple[Option, ...]


class _Node:
    """Every partial output with the same covered words, last position and language model state."""

    __slots__ = ("arcs", "future", "score")

    def __init__(self, score: float, future: float) -> None:
        self.score, self.future = score, future
        self.arcs: list[tuple[float, _Node, Option]] = []


_Stack = dict[tuple[int, int, Words], _Node]


class _Chart:
    """A sentence's options by range, and what covering the rest of it should score."""

    def __init__(self, options: Sequence[Option]) -> None:
        self.size = max((option.end for option in options), default=0)
        self.ranges: list[dict[int, list[Option]]] = [{} for _ in range(self.size)]
        for option in sorted(options, key=lambda option: (option.end, -option.score)):
            self.ranges[option.start].setdefault(option.end, []).append(option)
        self._best = [{end: max(o.estimate for o in at[end]) for end in at} for at in self.ranges]
        self._up_to: dict[int, list[float]] = {}

    def _gap(self, start: int, end: int) -> float:
        scores = self._up_to.setdefault(end, [0.0])
        while (at := end - len(scores)) >= start:
            scores.append(max(best + scores[end - to] for to, best in self._best[at].items() if to <= end))
        return scores[end - start]

    def future(self, covered: int) -> float:
        total, left = 0.0, ~covered & ((1 << self.size) - 1)
        while left:
            lowest = left & -left
            past = (left + lowest) & ~left
            total += self._gap(lowest.bit_length() - 1, past.bit_length() - 1)
            left &= left + lowest
        return total

    def moves(self, covered: int, last: int, limit: int, walls: int) -> Iterator[tuple[int, list[Option]]]:
        """The new coverage and the options of each range that may come next."""
        gap = _first_gap(covered)
        for start in range(gap, min(gap + max(limit, 1), self.size)):
            if abs(start - last) > limit:
                continue
            for end, options in self.ranges[start].items():
                mask = (1 << end) - (1 << start)
                # A jump must leave the gap within reach, and neither pass nor move a wall.
                if covered & mask or (start > gap and (end - gap > limit or walls & (1 << end) - (1 << gap))):
                    break
                yield covered | mask, options


def _first_gap(covered: int) -> int:
    return (~covered & (covered + 1)).bit_length() - 1


def decode(
    options: Sequence[Option],
    model: LanguageModel,
    weights: Sequence[float],
    *,
    stack_size: int,
    distortion_limit: int,
    walls: int = 0,
    n_best: int = 1,
) -> list[Translation]:
    """The best distinct outputs, best first. Every source word needs an option of its own.

    Nothing is reordered across a position whose bit is set in `walls`. The language model's weight must
    not be negative.
    """
    chart = _Chart(options)
    fluency, distortion = weights[-2] * LN10, weights[-1]
    stacks: list[_Stack] = [{} for _ in range(chart.size + 1)]
    stacks[0][0, 0, (START,)] = _Node(0.0, 0.0)
    # The lowest of a stack's best totals so far: what falls below it would be pruned anyway.
    floors = [[-inf] * stack_size for _ in stacks]
    moves: dict[tuple[int, int], list[tuple[int, int, float, float, list[Option]]]] = {}
    scored: dict[tuple[Words, Words], tuple[float, Words]] = {}

    rest = cache(chart.future)

    def moves_from(covered: int, last: int) -> Iterator[tuple[int, int, float, float, list[Option]]]:
        for after, choices in chart.moves(covered, last, distortion_limit, walls):
            start, end = choices[0][:2]
            way_back = abs(end - _first_gap(after)) if after.bit_count() < chart.size else 0
            future = rest(after) - distortion * way_back
            yield after, after.bit_count(), -distortion * abs(start - last), future, choices

    for stack in stacks[:-1]:
        for (covered, last, state), node in nlargest(stack_size, stack.items(), key=_promise):
            if (covered, last) not in moves:
                moves[covered, last] = list(moves_from(covered, last))
            for after, size, jump, future, choices in moves[covered, last]:
                floor, base = floors[size], node.score + jump
                for option in choices:
                    if base + option.score + future < floor[0]:
                        break
                    if (found := scored.get((state, option.words))) is None:
                        found = scored[state, option.words] = model.score(state, option.words)
                    score = base + option.score + fluency * found[0]
                    if size == chart.size:
                        score += fluency * model.score(found[1], (END,))[0]
                    if score + future < floor[0]:
                        continue
                    key = (after, option.end, found[1])
                    if (child := stacks[size].get(key)) is None:
                        child = stacks[size][key] = _Node(score, future)
                        heappushpop(floor, score + future)
                    elif score > child.score:
                        child.score = score
                    child.arcs.append((score, node, option))
    return _best_paths(list(stacks[-1].values()), n_best)


def _promise(entry: tuple[object, _Node]) -> float:
    return entry[1].score + entry[1].future


def _best_paths(ends: list[_Node], wanted: int) -> list[Translation]:
    """Walk the lattice backwards, best first. A node's score is exact, so paths finish in order."""
    # Among equals the newest goes first, or ties would be explored side by side.
    ticks = count(0, -1)
    heap: list[tuple[float, int, _Node, Words, tuple[Option, ...]]] = []
    for node in ends:
        heappush(heap, (-node.score, next(ticks), node, (), ()))
    seen: set[tuple[_Node, Words]] = set()
    found: list[Translation] = []
    while heap and len(found) < wanted:
        cost, _, node, words, options = heappop(heap)
        if (node, words) in seen:
            continue
        seen.add((node, words))
        if not node.arcs:
            found.append(Translation(words, -cost, options))
        for score, parent, option in node.arcs:
            loss = node.score - score
            if wanted > 1 or not loss:
                heappush(heap, (cost + loss, next(ticks), parent, option.words + words, (option, *options)))
    return found


def feature_values(translation: Translation, model: LanguageModel) -> np.ndarray:
    """The values whose weighted sum is the score of a translation that is not empty."""
    options = translation.options
    ends = [0, *(option.end for option in options)]
    jumps = sum(abs(option.start - last) for option, last in zip(options, ends, strict=False))
    fluency = LN10 * model.score((START,), (*translation.words, END))[0]
    return np.array([*map(sum, zip(*(option.features for option in options), strict=True)), fluency, -jumps])

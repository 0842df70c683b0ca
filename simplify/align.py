"""Word alignment in one direction: IBM model 1, then the HMM of Vogel et al. (1996), trained by EM.

Pairs whose sources are equally long are stacked, so each step is one array operation for all of
them. In shapes, B counts the pairs of a batch, J its longest target and I its source words.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from wrg.simplify.tokens import Words

Links = set[tuple[int, int]]
"""Pairs of a source position and a target position."""

NULL_PROBABILITY = 0.1
SAME_WORD_PRIOR = 1.0
"""Both sides are English, so a word counts as once seen linked to itself. Rare words need that."""

_BATCH = 256
_FLOOR = 1e-12


class _Batch(NamedTuple):
    pairs: list[int]
    cells: np.ndarray
    """[B, J, 1 + I]: the entry of the word table for each target word and NULL or source word."""
    real: np.ndarray
    """[B, J]: false for padding."""


class Aligner:
    """Learns where each target word comes from. No side of a pair may be empty."""

    def __init__(self, pairs: Sequence[tuple[Words, Words]]) -> None:
        self._count = len(pairs)
        vocabulary = dict.fromkeys(word for pair in pairs for side in pair for word in side)
        self._ids = {word: n for n, word in enumerate(vocabulary, 1)}
        self._base = len(self._ids) + 1
        by_length = defaultdict(list)
        for index in sorted(range(len(pairs)), key=lambda index: len(pairs[index][1])):
            by_length[len(pairs[index][0])].append(index)
        groups = [run[at : at + _BATCH] for run in by_length.values() for at in range(0, len(run), _BATCH)]
        stacked = [self._stack([pairs[index] for index in group]) for group in groups]
        self._keys = np.unique(np.concatenate([keys for keys, _, _ in stacked]))
        self._batches = [
            _Batch(group, np.searchsorted(self._keys, keys).astype(np.int32)[cells], real)
            for group, (keys, cells, real) in zip(groups, stacked, strict=True)
        ]
        self._sources, targets = np.divmod(self._keys, self._base)
        self._prior = SAME_WORD_PRIOR * ((self._sources == targets) & (targets > 0))
        self._table = np.ones(len(self._keys))
        self._reach = max(by_length)
        self.jumps = 0.5 ** np.minimum(np.abs(np.arange(-self._reach, self._reach + 1) - 1), 8)
        """The weight of each jump between source positions, from the longest backwards."""

    def _stack(self, pairs: list[tuple[Words, Words]]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        sources = np.array([[0, *(self._ids[word] for word in source)] for source, _ in pairs], np.int64)
        targets = np.zeros((len(pairs), len(pairs[-1][1])), np.int64)
        for row, (_, target) in zip(targets, pairs, strict=True):
            row[: len(target)] = [self._ids[word] for word in target]
        grid = sources[:, None, :] * self._base + targets[:, :, None]
        keys, cells = np.unique(grid, return_inverse=True)
        return keys, cells.reshape(grid.shape).astype(np.int32), targets > 0

    def probability(self, target: str, source: str | None) -> float:
        """t(target | source) for two words that share a pair. None is the NULL word."""
        key = (0 if source is None else self._ids[source]) * self._base + self._ids[target]
        return float(self._table[np.searchsorted(self._keys, key)])

    def step_model1(self) -> None:
        """One round of EM in which every source position is equally likely."""
        counts = self._prior.copy()
        for batch in self._batches:
            odds = self._table[batch.cells]
            odds *= (batch.real / odds.sum(axis=2))[:, :, None]
            np.add.at(counts, batch.cells.ravel(), odds.ravel())
        self._normalise(counts)

    def step_hmm(self) -> None:
        """One round of EM in which a position depends on the one before."""
        counts, jumps = self._prior.copy(), np.full_like(self.jumps, 0.1)
        for batch in self._batches:
            posterior, moves = self._expect(batch)
            np.add.at(counts, batch.cells.ravel(), posterior.ravel())
            jumps += np.bincount(self._jump_index(len(moves)).ravel(), moves.ravel(), len(jumps))
        self._normalise(counts)
        self.jumps = jumps / jumps.sum()

    def links(self) -> list[Links]:
        """For each pair, every target word's likeliest source word under the HMM, unless that is NULL."""
        found: list[Links] = [set() for _ in range(self._count)]
        for batch in self._batches:
            best = self._expect(batch)[0].argmax(axis=2).tolist()
            for index, row in zip(batch.pairs, best, strict=True):
                found[index] = {(i - 1, j) for j, i in enumerate(row) if i}
        return found

    def _normalise(self, counts: np.ndarray) -> None:
        self._table = np.maximum(counts / np.bincount(self._sources, counts)[self._sources], _FLOOR)

    def _jump_index(self, width: int) -> np.ndarray:
        return np.arange(width)[None, :] - np.arange(width)[:, None] + self._reach

    def _expect(self, batch: _Batch) -> tuple[np.ndarray, np.ndarray]:
        width = batch.cells.shape[2] - 1
        moves = self.jumps[self._jump_index(width)]
        first = self.jumps[self._reach + 1 : self._reach + 1 + width]
        moves = moves / moves.sum(axis=1, keepdims=True)
        return forward_backward(self._table[batch.cells], batch.real, first / first.sum(), moves)


def forward_backward(
    emissions: np.ndarray, real: np.ndarray, first: np.ndarray, moves: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The posterior [B, J, 1 + I] of NULL and each source word, and the expected moves [I, I].

    `emissions` is [B, J, 1 + I], `first` [I] and `moves` [I, I]. A word that comes from NULL leaves
    the position where it was (Och and Ney 2003).
    """
    emissions = np.where(real[:, :, None], emissions, 1.0).transpose(1, 0, 2)
    null, word = NULL_PROBABILITY * emissions[:, :, :1], (1 - NULL_PROBABILITY) * emissions[:, :, 1:]
    moved, forward, scale = np.empty(word.shape), np.empty(word.shape), np.empty(null.shape)
    for j in range(len(word)):
        moved[j] = (forward[j - 1] @ moves if j else first) * word[j]
        both = moved[j] + (forward[j - 1] if j else first) * null[j]
        scale[j] = both.sum(axis=1, keepdims=True)
        forward[j] = both / scale[j]
    backward = np.ones(word.shape)
    for j in range(len(word) - 1, 0, -1):
        backward[j - 1] = ((word[j] * backward[j]) @ moves.T + null[j] * backward[j]) / scale[j]
    backward *= real.T[:, :, None] / scale
    linked = moved * backward
    unlinked = real.T[:, :, None] - linked.sum(axis=2, keepdims=True)
    arrivals = (word * backward)[1:].reshape(-1, len(first))
    expected = moves * (forward[:-1].reshape(-1, len(first)).T @ arrivals)
    return np.concatenate([unlinked, linked], axis=2).transpose(1, 0, 2), expected

"""The four edits on predicate edges: what a classifier gives, and what gold pieces imply."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from wrg.parse import Parse
from wrg.pieces import Piece


class Edit(IntEnum):
    """Accept: the word is this clause's own. Copy: it is needed here too. Drop is on a word's self loop."""

    ACCEPT = 0
    BREAK = 1
    COPY = 2
    DROP = 3


@dataclass(frozen=True)
class Edits:
    """The classified edges of a batch. Nodes are numbered through the batch.

    `ptr` [B + 1] bounds each sentence's nodes. `edge_index` [2, E] runs from each predicate to every
    word of its sentence, and has a self loop for each dropped word. `edit` [E] holds `Edit`s, and
    `certainty` [E] how sure each is, from 0 to 1. A predicate's own loop is accepted.
    """

    ptr: np.ndarray
    edge_index: np.ndarray
    edit: np.ndarray
    certainty: np.ndarray


def distant_labels(parses: Sequence[Parse], splits: Sequence[Sequence[Piece]]) -> Edits:
    """The edits that rebuild each sentence's pieces."""
    ptr = np.cumsum([0, *map(len, parses)])
    rows: list[tuple[int, int, int]] = []
    for first, parse, pieces in zip(ptr.tolist(), parses, splits, strict=False):
        for piece in pieces:
            edits = dict.fromkeys(piece.copied, Edit.COPY) | dict.fromkeys(piece.own, Edit.ACCEPT)
            rows += [(first + piece.predicate, first + i, edits.get(i, Edit.BREAK)) for i in parse.words]
        owned = set().union(*(piece.own for piece in pieces))
        rows += [(first + i, first + i, Edit.DROP) for i in parse.words if i not in owned]
    table = np.array(rows, np.int64).reshape(-1, 3).T
    return Edits(ptr, table[:2], table[2], np.ones(len(rows), np.float32))

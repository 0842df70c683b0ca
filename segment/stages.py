"""The ABCD paper's segmenter: edit the graph, find its components, copy subjects, order the words."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components

from wrg.edits import Edit
from wrg.parse import Parse
from wrg.pieces import Piece
from wrg.triples import Triples

_TOSS_UP = 0.501  # just over the default threshold, which so vetoes nothing


def segment_triples(parses: Sequence[Parse], triples: Triples, chances: np.ndarray) -> list[list[Piece]]:
    """Each sentence's pieces, from the `chances` [E, 4] of each edge's edits."""
    edit, (source, target), nodes = chances.argmax(1), triples.edge_index, int(triples.ptr[-1])
    dropped = np.zeros(nodes, bool)
    dropped[target[edit == Edit.DROP]] = True
    kept = ~dropped[source] & ~dropped[target]
    accepted = kept & (edit == Edit.ACCEPT)
    graph = csr_array((np.ones(accepted.sum(), bool), (source[accepted], target[accepted])), (nodes, nodes))
    count, component = connected_components(graph, directed=False)

    cut = kept & (component[source] != component[target])
    confidence = np.ones(count)
    for end in (source, target):
        np.minimum.at(confidence, component[end[cut]], np.maximum(1 - chances[cut, Edit.ACCEPT], _TOSS_UP))
    copies: dict[int, list[int]] = {}
    for taker, word in triples.copy_ends()[:, cut & (edit == Edit.COPY)].T.tolist():
        copies.setdefault(int(component[taker]), []).append(word)

    splits = []
    for parse, first in zip(parses, triples.ptr[:-1].tolist(), strict=True):
        members: dict[int, list[int]] = {}
        for i in parse.words:
            if not dropped[first + i]:
                members.setdefault(int(component[first + i]), []).append(i)
        pieces = []
        for label, words in members.items():
            top = min(words, key=lambda i: len(parse.ancestors(i)))
            copied = {word - first for word in copies.get(label, ())}
            pieces.append(Piece(top, set(words), copied, float(confidence[label])))
        splits.append(sorted(pieces, key=lambda piece: piece.predicate))
    return splits

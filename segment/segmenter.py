"""Read the clauses off a batch's edits: components of the accepted edges, then their copies."""

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components

from wrg.edits import Edit, Edits
from wrg.pieces import Piece


def segment(edits: Edits) -> list[list[Piece]]:
    """Each sentence's pieces, in the order of their predicates."""
    (source, target), nodes = edits.edge_index, int(edits.ptr[-1])
    accepted = edits.edit == Edit.ACCEPT
    # Only accepted edges are stored: scipy would take a stored zero for an edge.
    graph = csr_array((np.ones(accepted.sum(), bool), (source[accepted], target[accepted])), (nodes, nodes))
    count, component = connected_components(graph, directed=False)
    confidence = np.ones(count, np.float32)
    np.minimum.at(confidence, component[source], edits.certainty)

    sentence = np.repeat(np.arange(len(edits.ptr) - 1), np.diff(edits.ptr))
    place = np.arange(nodes) - edits.ptr[sentence]
    splits: list[list[Piece]] = [[] for _ in edits.ptr[1:]]
    pieces: dict[int, Piece] = {}
    for node in np.unique(source[accepted & (source == target)]).tolist():
        if (label := int(component[node])) not in pieces:
            pieces[label] = Piece(int(place[node]), set(), confidence=float(confidence[label]))
            splits[sentence[node]].append(pieces[label])
    for label, i in zip(component.tolist(), place.tolist(), strict=True):
        if label in pieces:
            pieces[label].own.add(i)
    copies = (edits.edit == Edit.COPY) & (component[source] != component[target])
    for label, i in zip(component[source[copies]].tolist(), place[target[copies]].tolist(), strict=True):
        if label in pieces:
            pieces[label].copied.add(i)
    return splits

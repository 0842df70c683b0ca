import networkx
import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from wrg.edits import Edit, Edits
from wrg.segment.segmenter import segment


@st.composite
def sentences(draw):
    size = draw(st.integers(1, 7))
    node = st.integers(0, size - 1)
    return size, draw(st.dictionaries(st.tuples(node, node), st.sampled_from(Edit), max_size=14))


def plain_version(size, edges):
    graph = networkx.empty_graph(size)
    graph.add_edges_from(edge for edge, edit in edges.items() if edit == Edit.ACCEPT)
    found = []
    for component in networkx.connected_components(graph):
        if predicates := [i for i in component if graph.has_edge(i, i)]:
            copied = {b for (a, b), edit in edges.items() if edit == Edit.COPY and a in component}
            found.append((min(predicates), component, copied - component))
    return sorted(found, key=lambda piece: piece[0])


@given(st.lists(sentences(), min_size=1, max_size=4))
def test_a_batch_agrees_with_networkx_on_each_sentence(batch):
    ptr = np.cumsum([0] + [size for size, _ in batch])
    rows = [
        (a + at, b + at, edit)
        for at, (_, edges) in zip(ptr, batch, strict=False)
        for (a, b), edit in edges.items()
    ]
    table = np.array(rows, int).reshape(-1, 3).T
    splits = segment(Edits(ptr, table[:2], table[2], np.ones(len(rows))))
    ours = [[(piece.predicate, piece.own, piece.copied) for piece in pieces] for pieces in splits]
    assert ours == [plain_version(*sentence) for sentence in batch]


def test_a_piece_is_as_sure_as_its_least_sure_edge():
    edge_index = np.array([[0, 0, 0, 2, 2], [0, 1, 2, 2, 1]])
    edit = np.array([Edit.ACCEPT, Edit.ACCEPT, Edit.BREAK, Edit.ACCEPT, Edit.COPY])
    (pieces,) = segment(Edits(np.array([0, 3]), edge_index, edit, np.array([1, 0.875, 0.75, 1, 0.5])))
    assert [piece.confidence for piece in pieces] == [0.75, 0.5]

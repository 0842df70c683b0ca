"""The paper's graph, labels and segmenter."""

import numpy as np
import pytest

from wrg.edits import Edit
from wrg.graph import RELATIONS, build_batch
from wrg.pieces import Piece
from wrg.segment.render import render
from wrg.segment.stages import segment_triples
from wrg.triples import LABELS, build_triples, inverse_weights, label_triples

SOKUHI = (
    "Sokuhi/NNP/nsubjpass/born was/VBD/auxpass/born born/VBN/ROOT/ in/IN/prep/born Fujian/NNP/pobj/in "
    ",/,/punct/born and/CC/cc/born was/VBD/auxpass/ordained ordained/VBN/conj/born ././punct/born"
)
PIECES = [Piece(2, {0, 1, 2, 3, 4}), Piece(8, {7, 8}, {0})]


def labelled(parse, pieces, labels):
    triples = build_triples(build_batch([parse]), labels)
    edits = label_triples(triples, [pieces], labels)
    return triples, dict(
        zip(map(tuple, triples.edge_index.T.tolist()), ("ABCD"[e] for e in edits), strict=True)
    )


def test_literal_labels_copy_every_distant_dependency(tree):
    triples, edits = labelled(tree(SOKUHI), PIECES, "literal")
    assert edits == {
        **dict.fromkeys([(0, 1), (2, 1), (2, 3), (3, 4), (8, 7)], "A"),
        **dict.fromkeys([(2, 8), (6, 7)], "B"),
        **dict.fromkeys([(2, 0), (8, 0)], "C"),
        **dict.fromkeys([(2, 6), (4, 6)], "D"),
    }
    both = triples.relations[list(edits).index((8, 7))]
    assert [RELATIONS[n] for n in np.flatnonzero(both)] == ["ngbh", "auxpass"]


def test_revised_labels_accept_a_distant_dependency_and_have_loops(tree):
    parse = tree("We/PRP/nsubj/saw saw/VBD/ROOT/ a/DT/det/fox red/JJ/amod/fox fox/NN/dobj/saw")
    whole = [Piece(1, set(range(5)))]
    assert labelled(parse, whole, "literal")[1][1, 4] == "C"
    edits = labelled(parse, whole, "revised")[1]
    assert [edge for edge, edit in edits.items() if edit != "A"] == [(1, 0)]
    assert {(2, 2), (2, 3), (3, 2), (1, 4)} <= set(edits)


@pytest.mark.parametrize("labels", LABELS)
def test_gold_labels_rebuild_each_sentence_of_a_batch(tree, labels):
    relative = tree("I/PRP/nsubj/met met/VBD/ROOT/ Ana/NNP/dobj/met who/WP/nsubj/sings sings/VBZ/relcl/Ana")
    parses, splits = [tree(SOKUHI), relative], [PIECES, [Piece(1, {0, 1, 2}), Piece(4, {4}, {2})]]
    triples = build_triples(build_batch(parses), labels)
    found = segment_triples(parses, triples, np.eye(4)[label_triples(triples, splits, labels)])
    assert [
        [render(parse, piece)[0] for piece in pieces] for parse, pieces in zip(parses, found, strict=True)
    ] == [
        ["Sokuhi was born in Fujian.", "Sokuhi was ordained."],
        ["I met Ana.", "Ana sings."],
    ]


def test_a_cut_is_as_sure_as_its_least_sure_edge(tree):
    parse = tree(SOKUHI)
    triples, edits = labelled(parse, PIECES, "revised")
    chances = np.eye(4)[label_triples(triples, [PIECES], "revised")]
    chances[list(edits).index((2, 8))] = [0.3, 0.7, 0, 0]
    assert [piece.confidence for piece in segment_triples([parse], triples, chances)[0]] == [0.7, 0.7]
    chances[list(edits).index((2, 8))] = np.eye(4)[Edit.ACCEPT]
    assert len(segment_triples([parse], triples, chances)[0]) == 1


def test_class_weights_are_the_papers():
    assert inverse_weights(np.array([7477, 239, 562, 1721])) == pytest.approx(
        [0.02, 0.6266, 0.2658, 0.0876], abs=1e-3
    )
    assert inverse_weights(np.array([3, 1, 0, 0])).tolist() == [0.25, 0.75, 0, 0]

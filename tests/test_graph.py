import torch
from torch_geometric.data import Batch, Data

import wrg
from wrg.graph import RELATIONS, build_batch, build_graph

MONK = (
    "Sokuhi/NNP/nsubjpass/born was/VBD/auxpass/born born/VBN/ROOT/ in/IN/prep/born Fujian/NNP/pobj/in "
    "and/CC/cc/born ordained/VBN/conj/born ././punct/born"
)


def edges(graph):
    pairs = map(tuple, graph.edge_index.T.tolist())
    return dict(zip(pairs, (RELATIONS[kind] for kind in graph.edge_type), strict=True))


def test_edges_are_typed(tree):
    graph = build_graph(tree(MONK))
    found = edges(graph)
    assert isinstance(graph, Data) and graph.validate()
    assert len(found) == graph.num_edges
    assert found[2, 0] == "nsubjpass" and found[4, 5] == "ngbh" and found[5, 5] == "self"
    assert found[6, 0] == "shared_subject" and found[6, 1] == "shared_aux"


def test_one_edge_serves_a_dependent_that_is_a_neighbour(tree):
    graph = wrg.to_networkx(build_graph(tree(MONK)))
    assert graph.edges[2, 1] == {"relation": "auxpass", "ngbh": True}
    assert not graph.has_edge(1, 2)


def test_networkx_has_the_same_graph(tree):
    graph = build_graph(tree(MONK))
    other = wrg.to_networkx(graph)
    assert {(a, b): relation for a, b, relation in other.edges(data="relation")} == edges(graph)
    assert other.nodes[4] == {"text": "Fujian", "tag": "NNP", "start": 19, "end": 25}


def test_unknown_labels_do_no_harm(tree):
    graph = build_graph(tree("Zxq/ODD/new:thing/blorps blorps/VBZ/ROOT/"))
    assert edges(graph)[1, 0] == "?" and graph.tag[0] == 0


def test_a_batch_is_its_graphs_side_by_side(parser):
    parses = parser.parse(["Go.", "The dog barked, ran and hid.", "No", "We ate and they had left."])
    ours, theirs = build_batch(parses), Batch.from_data_list([build_graph(parse) for parse in parses])
    assert edges(ours) == edges(theirs)
    for name in ("tag", "dep", "head_index", "batch", "ptr"):
        assert torch.equal(ours[name], theirs[name])

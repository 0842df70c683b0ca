import pytest
import torch

from wrg.edits import Edit
from wrg.models.decoding import classify_edges
from wrg.models.folder import load_model

TEXTS = [
    "Ana sang and danced.",
    "The mill, which was very old, burned down in May, and nobody rebuilt it.",
    "Go.",
    "We left because it rained.",
]


@pytest.fixture(scope="module")
def model(trained):
    return load_model(trained)


def logits(model, parses):
    """Those of the first sentence, with its first two tokens as predicates."""
    graphs = model.vocabulary.encode(parses, ["all"] * len(parses))
    with torch.inference_mode():
        encoding, loops = model.network(graphs)
        predicates = encoding.mask & (torch.arange(encoding.mask.shape[1]) < 2)
        edges = model.network.edges(graphs, encoding, predicates)
    return torch.cat([loops.predicate[0, : len(parses[0])], edges[:2, : len(parses[0])].flatten()])


def test_nothing_crosses_between_the_sentences_of_a_batch(model, parser):
    parses = parser.parse(TEXTS)
    torch.testing.assert_close(logits(model, parses), logits(model, parses[:1]), atol=1e-4, rtol=1e-4)


def test_deploying_changes_no_score(model, trained, parser):
    deployed, parses = load_model(trained), parser.parse(TEXTS)
    deployed.deploy(torch.device("cpu"))
    for batch in (parses, parses[:1], parses[::-1] * 15):
        torch.testing.assert_close(logits(deployed, batch), logits(model, batch), atol=1e-4, rtol=1e-4)


def test_scoring_edges_in_blocks_changes_no_score(model, parser, monkeypatch):
    parses = parser.parse(TEXTS)
    expected = logits(model, parses)
    monkeypatch.setattr("wrg.models.edges._EDGES_AT_ONCE", 1)
    torch.testing.assert_close(logits(model, parses), expected, atol=1e-4, rtol=1e-4)


def test_attention_reaches_every_edge_of_its_own_sentence_only(model):
    edges = torch.randn(3, 4, model.network.settings.edge_width, requires_grad=True)
    mask = torch.tensor([[True, True, True, False]] * 2 + [[True] * 4])
    model.network.edges.attention(edges, torch.tensor([0, 0, 1]), mask)[0, 0].sum().backward()
    assert torch.equal(edges.grad.abs().sum(-1) > 0, mask & torch.tensor([[True], [True], [False]]))


def test_every_word_is_owned_once_or_dropped(model, parser):
    parses = parser.parse(TEXTS)
    graphs = model.vocabulary.encode(parses, ["all"] * len(parses))
    edits = classify_edges(model.network, graphs, faithful=False)
    placed = edits.edge_index[1, (edits.edit == Edit.ACCEPT) | (edits.edit == Edit.DROP)]
    assert sorted(placed) == graphs.is_word.nonzero().flatten().tolist()
    assert torch.equal(graphs.batch[edits.edge_index[0]], graphs.batch[edits.edge_index[1]])

import json
import random
import shutil
from dataclasses import replace

import numpy as np
import pytest
import torch
from torch.nn.functional import leaky_relu

import wrg
from wrg.graph import RELATIONS
from wrg.models.abcd.encoders import word_pieces
from wrg.models.abcd.network import AbcdNetwork
from wrg.models.abcd.settings import PAPER_TRAINING, AbcdSettings
from wrg.models.folder import load_model
from wrg.models.training import _batches, _schedule
from wrg.models.weights import read_weights
from wrg.store import read_graphs

SENTENCE = "The council hired a lawyer and moved to Leeds."


@pytest.fixture(scope="module")
def preset(graphs, glove, tmp_path_factory):
    folder = tmp_path_factory.mktemp("abcd") / "model"
    wrg.fit(graphs, folder, preset="abcd-bilinear", vectors=str(glove), epochs=2, device="cpu")
    return folder


@pytest.fixture(scope="module")
def bert(graphs, tiny_bert, tmp_path_factory):
    """Its encoder's own folder is gone after training."""
    root = tmp_path_factory.mktemp("tuned")
    shutil.copytree(tiny_bert, root / "encoder")
    wrg.fit(graphs, root / "model", preset="abcd-mlp", encoder=str(root / "encoder"), layers=1, epochs=3)
    shutil.rmtree(root / "encoder")
    return root / "model"


def test_the_network_computes_equations_1_to_7():
    torch.manual_seed(0)
    nodes, ends = torch.randn(5, 6), torch.tensor([[0, 1, 2, 3, 4], [1, 0, 0, 4, 4]])
    relations = (torch.rand(5, len(RELATIONS)) > 0.8).float()
    network = AbcdNetwork(lambda graphs: nodes, 6, AbcdSettings(bilinear=True, hidden=7))
    for tensor in network.parameters():
        torch.nn.init.normal_(tensor, std=0.3)
    graphs = type(
        "Graphs", (), {"triple_index": ends, "triple_attr": relations, "batch": torch.tensor([0, 0, 0, 1, 1])}
    )
    attention, expected = network.attention, []
    for edges in (slice(0, 3), slice(3, 5)):
        parts = (nodes[ends[0, edges]], nodes[ends[1, edges]], relations[edges])
        heads = []
        for head, w_e in enumerate(attention.coefficient):
            maps = (layer.weight.chunk(4)[head] for layer in attention.project.children())
            joined = torch.cat([part @ weight.T for part, weight in zip(parts, maps, strict=True)], dim=1)
            heads.append(leaky_relu(joined @ w_e).softmax(0))
        scaled = attention.combine(torch.stack(heads, dim=1)) * torch.cat(parts, dim=1)
        first = torch.cat([layer.weight for layer in network.hidden.children()], dim=1)
        bilinear = torch.einsum("ea,acb,eb->ec", parts[0], network.bilinear, parts[1]) / 6**0.5
        expected.append(network.classify((scaled @ first.T + network.bias).relu()) + bilinear)
    assert torch.allclose(network(graphs), torch.cat(expected), atol=1e-5)


@pytest.mark.parametrize("name", ["preset", "bert"])
def test_it_splits_as_the_paper_does_copying_one_word(request, command, name):
    folder = request.getfixturevalue(name)
    outcome = command("split", "--model", folder, SENTENCE)
    assert outcome.out == "The council hired a lawyer.\nCouncil moved to Leeds.\n"
    assert command("split", "--model", folder, "--threshold", 1, SENTENCE).out == SENTENCE + "\n"


@pytest.mark.parametrize("name", ["preset", "bert"])
def test_odd_texts_and_their_neighbours_change_nothing(request, name):
    splitter = wrg.Splitter.load(request.getfixturevalue(name))
    texts = [SENTENCE, "Go", "?!", "", "a \ud800 \u200b b", "Quizzically " * 60 + "we left."]
    results = list(splitter.pipe(texts))
    assert [result.simple for result in results] == [splitter.split(text).simple for text in texts]
    assert all(result.simple for result in results if result.text)


def test_only_the_top_layers_of_bert_learn(bert, tiny_bert):
    from safetensors.torch import load_file

    before, after = load_file(tiny_bert / "model.safetensors"), read_weights(bert)
    changed = {
        name for name, t in before.items() if not torch.equal(t.half(), after[f"encoder.pretrained.{name}"])
    }
    assert changed and all(name.startswith("encoder.layer.2.") for name in changed)


def test_word_pieces_are_mapped_to_tokens_across_windows(bert, parser):
    tokenizer = load_model(bert).tokenizer
    parses = parser.parse(["The club didn't.", "Quizzically " * 5 + "won"])
    found = word_pieces(tokenizer, parses)
    spelt = {}
    for node, place in found["piece_links"].T.tolist():
        spelt[node] = spelt.get(node, "") + tokenizer.id_to_token(found["pieces"].flatten()[place]).lstrip(
            "#"
        )
    assert list(spelt.values()) == [token for parse in parses for token in parse.lower]
    assert len(found["pieces"]) > len(parses) and found["pieces"].shape[1] <= 32


def test_the_correction_divides_out_the_class_weights(preset, parser):
    model, parses = load_model(preset), parser.parse([SENTENCE])
    corrected = next(model.classify(parses))[2]
    model.settings = replace(model.settings, correction=False)
    divided = next(model.classify(parses))[2] / model.training["class_weights"]
    assert np.allclose(corrected, divided / divided.sum(1, keepdims=True), atol=1e-5)


def test_a_resumed_run_repeats_an_unbroken_one(preset, graphs, glove, tmp_path):
    def stop(epoch):
        raise KeyboardInterrupt

    options = {"preset": "abcd-bilinear", "vectors": str(glove), "epochs": 2, "device": "cpu"}
    with pytest.raises(KeyboardInterrupt):
        wrg.fit(graphs, tmp_path / "m", on_epoch=stop, **options)
    with pytest.raises(wrg.InputError, match="that run had other design"):
        wrg.fit(graphs, tmp_path / "m", resume=True, **options | {"labels": "literal"})
    wrg.fit(graphs, tmp_path / "m", resume=True, **options)
    assert (tmp_path / "m/weights.safetensors").read_bytes() == (preset / "weights.safetensors").read_bytes()


def test_a_preset_can_be_fine_tuned(preset, graphs, tmp_path):
    assert wrg.fit(graphs, tmp_path / "m", init=preset, epochs=1)[0].score > 85
    assert load_model(tmp_path / "m").settings.bilinear


def test_paper_settings(command, graphs, glove, tmp_path):
    command("fit", graphs, "--preset", "abcd-mlp", "--vectors", glove, "--paper-settings", "--epochs", 1)
    settings = json.loads((tmp_path / "wrg-model/settings.json").read_text())
    assert (settings["network"]["hidden"], settings["training"]["learning_rate"]) == (800, 1e-4)
    batches = _batches(read_graphs(graphs)[0], PAPER_TRAINING, random.Random(0))
    assert list(map(len, batches)) == [64, 56]
    assert [_schedule(PAPER_TRAINING, step, 2)[0] for step in (1, 2, 3)] == pytest.approx(
        [1e-4, 1e-4, 0.99e-4]
    )


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--encoder bilstm", "--encoder belongs to the paper's models"),
        ("--paper-settings", "add --preset"),
        ("--preset abcd-mlp --init default", "leave out --preset or --init"),
        ("--preset abcd-mlp --layers 2", "a Hugging Face model as --encoder"),
        ("--preset abcd-mlp --encoder . --vectors v.txt", "leave out --vectors"),
        ("--preset abcd-mlp --encoder .", "cannot load this model"),
        ("--preset abcd-mlp --vectors absent.txt", "absent.txt"),
    ],
)
def test_faults(command, graphs, arguments, message):
    outcome = command("fit", graphs, *arguments.split())
    assert outcome.status == 1 and message in outcome.err


def test_an_encoder_in_a_pickle_is_refused(command, graphs, tiny_bert, tmp_path):
    shutil.copytree(tiny_bert, tmp_path / "old", ignore=shutil.ignore_patterns("*.safetensors"))
    torch.save({}, tmp_path / "old/pytorch_model.bin")
    assert "safetensors" in command("fit", graphs, "--preset", "abcd-mlp", "--encoder", "old").err


def test_graphs_of_two_modes_are_refused(corpus, graphs, glove, tmp_path):
    wrg.build(corpus, tmp_path / "faithful", mode="faithful")
    with pytest.raises(wrg.WrgError, match="learn one mode"):
        wrg.fit([graphs, tmp_path / "faithful"], tmp_path / "m", preset="abcd-mlp", vectors=str(glove))

import json
import random

import pytest
import torch

from wrg.benchmarks.baselines import dcp, dissim
from wrg.benchmarks.baselines.generators import fit_generator, generate, load_generator
from wrg.benchmarks.baselines.names import RULE_BASELINES
from wrg.benchmarks.baselines.t5 import T5
from wrg.store import read_graphs

NESTED = (
    "Ana/NNP/nsubj/sang sang/VBD/ROOT/ and/CC/cc/sang left/VBD/conj/sang because/IN/mark/rained "
    "it/PRP/nsubj/rained rained/VBD/advcl/left and/CC/cc/rained snowed/VBD/conj/rained ././punct/sang"
)


@pytest.mark.parametrize(
    ("rule", "expected"),
    [
        (dcp.verb_phrases, ["Ana sang.", "Ana left because it rained and snowed."]),
        (dcp.subordinate_clauses, ["Ana sang and left.", "It rained and snowed."]),
        (dcp.recursively, ["Ana sang.", "Ana left.", "It rained.", "It snowed."]),
        (dissim.split, ["Ana sang.", "Ana left.", "It rained.", "It snowed."]),
    ],
)
def test_each_rule_cuts_at_its_own_depth(tree, rule, expected):
    assert rule(tree(NESTED)) == expected


@pytest.mark.parametrize(
    ("spec", "expected"),
    [
        (
            "The/DT/det/mill mill/NN/nsubj/fell ,/,/punct/mill which/WDT/nsubj/leaked leaked/VBD/relcl/mill "
            ",/,/punct/mill fell/VBD/ROOT/",
            ["The mill leaked.", "The mill fell."],
        ),
        (
            "I/PRP/nsubj/ate ate/VBD/ROOT/ figs/NNS/dobj/ate that/WDT/dobj/grew Bo/NNP/nsubj/grew "
            "grew/VBD/relcl/figs here/RB/advmod/grew",
            ["I ate figs.", "Bo grew figs here."],
        ),
        (
            "Bo/NNP/nsubj/said said/VBD/ROOT/ that/IN/mark/left we/PRP/nsubj/left left/VBD/ccomp/said",
            ["This was what Bo said.", "We left."],
        ),
        (
            "Bo/NNP/nsubj/said said/VBD/ROOT/ why/WRB/advmod/left we/PRP/nsubj/left left/VBD/ccomp/said",
            ["Bo said why we left"],
        ),
        (
            "Bo/NNP/nsubj/sing will/MD/aux/sing sing/VB/ROOT/ and/CC/cc/sing go/VB/conj/sing",
            ["Bo will sing.", "Bo will go."],
        ),
        (
            "Bo/NNP/nsubj/likes likes/VBZ/ROOT/ skiing/VBG/xcomp/likes and/CC/cc/skiing "
            "going/VBG/conj/skiing",
            ["Bo likes skiing and going"],
        ),
    ],
)
def test_dissim_rules(tree, spec, expected):
    assert dissim.split(tree(spec)) == expected


@pytest.mark.parametrize("name", RULE_BASELINES)
def test_eval_takes_each_rule_baseline(command, tmp_path, name):
    pairs = [
        ("Ana sold the land and paid the fine.", ["Ana sold the land.", "Ana paid the fine."]),
        ("", ["A."]),
    ]
    (tmp_path / "g.jsonl").write_text(
        "".join(json.dumps({"complex": c, "simple": s}) + "\n" for c, s in pairs)
    )
    scores = json.loads(command("eval", "g.jsonl", "--baseline", name, "--format", "json").out)["all"]
    assert scores["verbatim"] == (0 if name in ("unchanged", "dcp-sbar") else 50)


def test_copy512_learns_and_copies_words_that_it_never_saw(command, graphs, corpus, tmp_path):
    assert "Saved epoch" in command("bench", "train", "copy512", graphs, "--epochs", 2).out
    assert (
        json.loads(command("eval", corpus, "--baseline", "copy512", "--format", "json").out)["all"]["exact"]
        > 90
    )
    model = load_generator(tmp_path / "copy512")
    torch.nn.init.constant_(model.network.switch.bias, 50)  # it can only copy
    copied, blank = generate(model, ["The zork zork zork zork zork zork.", ""])
    assert "zork" in copied[0] and not any(blank)


def test_t5_learns_to_write_two_sentences(graphs, tiny_t5, tmp_path):
    history = fit_generator("t5-small", graphs, tmp_path / "g", init=str(tiny_t5), epochs=6)
    assert history[-1].loss < history[0].loss / 2
    assert len(generate(load_generator(tmp_path / "g"), ["The club sold the land and won a prize."])[0]) == 2


def test_the_narrow_softmax_is_the_whole_one_for_a_small_vocabulary(graphs, tiny_t5):
    model, batch = T5.new(str(tiny_t5)), read_graphs(graphs)[0][:4]
    labels = model._numbers(["<extra_id_0>".join(example.gold) for example in batch], -100)
    whole = model.network(**model.inputs([example.parse.text for example in batch]), labels=labels).loss
    assert model.loss(model.network, batch, random.Random(0)).item() == pytest.approx(whole.item())


@pytest.mark.parametrize(
    ("arguments", "message"),
    [("copy512", "must be trained first"), ("nope", "no such baseline"), ("dcp-vp --mode all", "not both")],
)
def test_faults(command, corpus, arguments, message):
    outcome = command("eval", corpus, "--baseline", *arguments.split())
    assert outcome.status and message in outcome.err

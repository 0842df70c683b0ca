import json
import shutil

import pytest
import torch

import wrg
from wrg.models.training import hold_out
from wrg.store import read_graphs


def weights(folder):
    return (folder / "weights.safetensors").read_bytes()


def test_a_new_model_learns_its_corpus(trained):
    splitter = wrg.Splitter.load(trained)
    assert splitter.mode == "all"
    assert splitter.split("The club hired a van and paid the lawyer.").simple == [
        "The club hired a van.",
        "The club paid the lawyer.",
    ]
    assert sorted(path.name for path in trained.iterdir()) == [
        "README.md",
        "settings.json",
        "weights.safetensors",
        "words.json",
    ]


def test_a_resumed_run_equals_an_unbroken_one(graphs, trained, tmp_path):
    def interrupt(epoch):
        raise KeyboardInterrupt

    state = torch.get_rng_state()
    with pytest.raises(KeyboardInterrupt):
        wrg.fit(graphs, tmp_path / "m", epochs=2, device="cpu", on_epoch=interrupt)
    assert not (tmp_path / "m").exists()
    with pytest.raises(wrg.InputError, match="other seed"):
        wrg.fit(graphs, tmp_path / "m", epochs=2, seed=1, resume=True)
    seen = []
    wrg.fit(graphs, tmp_path / "m", epochs=2, device="cpu", resume=True, on_epoch=seen.append)
    assert [epoch.number for epoch in seen] == [2]
    assert weights(tmp_path / "m") == weights(trained)
    assert torch.equal(state, torch.get_rng_state())


def test_training_stops_early_and_keeps_the_best_epoch(graphs, tmp_path, monkeypatch):
    scores, snapshots = iter([50, 70, 70, 60, 99]), []

    def validate(model, examples):
        snapshots.append(model.network.loops[0].weight.detach().half().float())
        return next(scores)

    monkeypatch.setattr("wrg.segment.fitting._validate", validate)
    history = wrg.fit(graphs, tmp_path / "m", epochs=9, patience=1, validation=0.9, device="cpu")
    assert [epoch.score for epoch in history] == [50, 70, 70]
    assert torch.equal(
        wrg.Splitter.load(tmp_path / "m", device="cpu")._model.network.loops[0].weight, snapshots[2]
    )


def test_repeats_of_a_sentence_stay_on_one_side(graphs):
    training, validation = hold_out(read_graphs(graphs)[0] * 2, 0.25)
    assert (len(training), len(validation)) == (180, 30)
    assert not {ex.parse.text for ex in training} & {ex.parse.text for ex in validation}


def test_fine_tuning_keeps_what_the_shipped_model_knew(graphs, tmp_path):
    wrg.fit(graphs, tmp_path / "m", init="default", epochs=1, validation=0.5)
    text = "We stayed at home because the road was flooded."
    assert wrg.Splitter.load(tmp_path / "m").split(text).simple == [
        "We stayed at home.",
        "The road was flooded.",
    ]
    with pytest.raises(wrg.WrgError, match="no mode 'faithful'"):
        wrg.Splitter.load(tmp_path / "m", mode="faithful")


@pytest.mark.parametrize(
    ("name", "spoil", "message"),
    [
        ("weights.safetensors", lambda data: data[:-9], "weights.safetensors: it is missing or damaged"),
        ("settings.json", lambda data: data[:40], "settings.json: it is damaged"),
        ("settings.json", lambda data: data.replace(b'"hidden": 256', b'"hidden": 64'), "it is damaged"),
        (
            "settings.json",
            lambda data: json.dumps(json.loads(data) | {"format_version": 9}).encode(),
            "upgrade",
        ),
    ],
)
def test_a_damaged_or_newer_model_is_refused(trained, tmp_path, name, spoil, message):
    path = shutil.copytree(trained, tmp_path / "m") / name
    path.write_bytes(spoil(path.read_bytes()))
    with pytest.raises(wrg.InputError, match=message):
        wrg.Splitter.load(tmp_path / "m")

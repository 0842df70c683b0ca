import json

import pytest

from wrg.store import read_graphs


def test_label_build_fit_split(command, corpus, tmp_path):
    lines = [json.loads(line)["complex"] for line in corpus.read_text().splitlines()[::6]]
    (tmp_path / "prose.txt").write_text(" ".join(lines) + "\nNothing happened.\n")
    assert command("label", "prose.txt", "-o", "pairs.jsonl", "--quiet").err == ""
    built = command("build", "pairs.jsonl")
    assert "Graphs: 21 in wrg-graphs (mode faithful)" in built.out and "BLEU 100.0" in built.out
    fitted = command("fit", "--init", "default", "--epochs", 1)
    assert "Epoch 1: loss" in fitted.err and "Saved epoch 1 of 1 in wrg-model" in fitted.out
    assert command("split", "--model", "wrg-model", lines[0]).out.count("\n") == 2


def test_build_reports_what_it_skipped(command, tmp_path):
    (tmp_path / "a.complex").write_text("Ana sang and danced.\nBen left.\nCats purr.")
    (tmp_path / "a.simple").write_text("Ana sang. Ana danced.\nSomething else.\n\n")
    out = command("build", "a.complex", "-o", "g").out
    assert "Accept 3 (33.3%), Break 4 (44.4%), Copy 1 (11.1%), Drop 1 (11.1%)" in out
    assert "no source word of its own (line 2)" in out and "one side is blank (line 3)" in out
    (example,), settings = read_graphs(tmp_path / "g")
    assert (example.mode, settings["format_version"], settings["parser"]) == ("all", 1, "en_core_web_sm")


def test_eval_of_a_model_and_of_its_predictions_agree(command, corpus):
    command("split", "-i", corpus, "-o", "ours.jsonl", "--model", "rules")
    table = command("eval", corpus, "--predictions", "ours.jsonl").out
    assert table == command("eval", corpus, "--model", "rules").out
    assert table.splitlines()[1].split()[:2] == ["all", "120"]
    scores = json.loads(command("eval", corpus, "--predictions", corpus, "--format", "json").out)
    assert scores["all"]["verbatim"] == 100


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["build", "bad.jsonl"], "bad.jsonl, line 2"),
        (["build", "one.jsonl", "-o", "."], "did not make it"),
        (["fit"], "wrg-graphs: there is no such folder"),
        (["fit", "--validation", "1"], "between 0 and 1"),
        (["eval", "one.jsonl", "--predictions", "bad.jsonl"], "bad.jsonl, line 2"),
        (["eval", "one.jsonl", "--predictions", "one.jsonl", "--model", "rules"], "not both"),
    ],
)
def test_faults(command, tmp_path, arguments, message):
    record = '{"complex": "Go.", "simple": ["Go."]}\n'
    (tmp_path / "one.jsonl").write_text(record)
    (tmp_path / "bad.jsonl").write_text(record + "{oops\n")
    outcome = command(*arguments)
    assert outcome.status and message in outcome.err

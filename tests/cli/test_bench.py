import json
import os

import pytest


@pytest.fixture
def bench(command, tmp_path, monkeypatch):
    monkeypatch.setattr(os, "environ", dict(os.environ))
    (tmp_path / "in.txt").write_text("Ana locked the door and went home.\nIt rained.\n")
    return lambda *options: command("bench", "speed", "-i", "in.txt", "--no-generator", *options).out


def test_the_report_has_every_measure(bench, monkeypatch):
    from wrg.benchmarks import processes

    commands = []
    monkeypatch.setattr(processes, "_run", lambda arguments: commands.append(arguments) or (2.0, 300.0))
    report = json.loads(bench("--format", "json", "--scale"))
    assert list(report["per_second"]) == ["parser", "wrg", "rules"]
    assert list(report["stages"]) == ["parse", "graphs", "network", "segmenter", "guards", "clauses"]
    assert [(run["sentences"], run["workers"]) for run in report["runs"]] == [
        (20_000, 1),
        (20_000, 2),
        (200_000, 1),
    ]
    assert "Cold start: 2.0 s, 1.00" in bench()


def test_a_commands_memory_is_its_own():
    from wrg.benchmarks import processes

    small, large = (processes._run(["-c", f"x = b'x' * {size} * 2**20"])[1] for size in (1, 101))
    assert large - small == pytest.approx(100, abs=15)


def conllu(text, heads, relations):
    """Words that end in "ed" are tensed verbs."""
    rows = [
        [n, word, "_", "VERB", "_", "VerbForm=Fin" if word.endswith("ed") else "_", head, relation, "_", "_"]
        for n, (word, head, relation) in enumerate(
            zip(text.split(), heads, relations.split(), strict=True), 1
        )
    ]
    return f"# text = {text}\n" + "".join("\t".join(map(str, row)) + "\n" for row in rows) + "\n"


def test_accuracy_on_a_treebank(command, tmp_path):
    one = conllu("Ana locked the old door .", "205552", "nsubj root det amod obj punct")
    two = conllu("Ana laughed and Ben cried .", "205522", "nsubj root cc nsubj conj punct")
    (tmp_path / "t.conllu").write_text(one + two)
    for threshold, split in (("0.5", "100.0"), ("1", "0.0")):
        out = command("bench", "accuracy", "--treebank", "t.conllu", "--threshold", threshold).out
        rows = {line.split()[1]: line.split()[2:] for line in out.splitlines()[-3:]}
        assert rows["keep"] == ["1", "100.0", "100.0"] and rows["split"] == ["1", split, "100.0"]
    (tmp_path / "t.conllu").write_text(one.replace("\t2\tnsubj", "\t_\tnsubj"))
    assert "t.conllu, line 2" in command("bench", "accuracy", "--treebank", "t.conllu").err

"""Every path of `wrg bench edges` and `wrg bench sentences`, on a tiny corpus."""

import json
import re
import shutil
from pathlib import Path
from xml.etree import ElementTree

import pytest

from wrg.benchmarks.abcd import cells, systems
from wrg.benchmarks.abcd.report import write_report

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def shared(tmp_path_factory, corpus, glove, tiny_bert, tiny_t5):
    """The options of a tiny run. Its tests share one work folder, and so the trained models."""
    root = tmp_path_factory.mktemp("tables")
    lines = corpus.read_text().splitlines(keepends=True)
    (root / "desse").mkdir()
    (root / "desse/train.jsonl").write_text("".join(lines[::7]))
    (root / "desse/test.jsonl").write_text("".join(lines[1::28]))
    options = {"data": root, "corpus": "desse", "work": root / "work", "epochs": 1}
    options |= {"vectors": glove, "encoder": tiny_bert, "generator": tiny_t5}
    return [f"--{name}={value}" for name, value in options.items()]


@pytest.fixture
def bench(command, shared):
    return lambda table, *arguments: command("bench", table, *shared, *arguments)


def result(name):
    return json.loads(Path(f"wrg-bench/desse/{name}.json").read_text())


def write_outputs(name, records):
    Path(name).write_text("".join(json.dumps({"simple": simple}) + "\n" for simple in records))


def test_edges_runs_every_cell_and_then_resumes(bench, monkeypatch):
    outcome = bench("edges")
    assert outcome.out == Path("wrg-bench/edges.md").read_text("utf-8"), outcome.err
    assert all(f"`{name}`" in outcome.out for name in cells.EDGE_SYSTEMS)
    assert set(result("edges-speed")["per_second"]) == set(cells.EDGE_SYSTEMS)
    assert re.search(r"`bilstm-mlp` .*\| 0.91 \| 0.34 \| 0.89 \| 0.49 \| 0.66 \|", outcome.out)
    shipped, refit = result("edges/wrg"), result("edges/wrg-refit")
    assert shipped["macro_f1"] == 1 and shipped["run"]["seed"] == 0 and "torch" in shipped["versions"]
    assert result("edges/no-edge-attention")["parameters"] < refit["parameters"]
    assert result("edges/no-class-weights")["training"]["class_weights"] is None
    losses = [result(f"edges/{name}")["training"]["history"][0]["loss"] for name in cells.CELLS]
    assert len(set(losses)) == len(losses) - 1  # only `no-correction` learns as another does
    assert "bilstm-mlp" in "".join(ElementTree.parse("wrg-bench/confusion.svg").getroot().itertext())

    Path("wrg-bench/desse/edges/bilstm-mlp.json").unlink()
    monkeypatch.setattr(systems, "trained_model", None)
    again = bench("edges")
    assert again.out == outcome.out and again.err.startswith("desse: bilstm-mlp\nThe tables")


def test_sentences_runs_every_system(bench, tiny_bert):
    outcome = bench("sentences", "--bertscore", tiny_bert, "--bertscore-layer", 2)
    assert all(f"`{name}`" in outcome.out for name in cells.SENTENCE_SYSTEMS), outcome.err
    ours, unchanged = result("sentences/wrg-faithful"), result("sentences/unchanged")
    assert ours["all"]["bertscore"][0] == ours["all"]["bleu"][0] == 100 and ours["new_words"] == 0
    assert 0 < unchanged["all"]["bertscore"][0] < 50 and unchanged["right_count"]["count"] == 0
    assert ours["cases"]["basic: all"][1] > 90 > unchanged["cases"]["basic: all"][1]
    assert "copy512" in "".join(ElementTree.parse("wrg-bench/quality-speed.svg").getroot().itertext())


def test_a_users_folder_and_the_manuals_classifier(bench, trained):
    code = re.search(r"```python\n(.*?)```", (ROOT / "docs/abcd.md").read_text("utf-8"), re.DOTALL)[1]
    Path("mine.py").write_text(code)
    outcome = bench("edges", "--only", "none", "--model", trained, "--classifier", "mine.py:Pairs")
    assert "`Pairs`" in outcome.out and "`model`" in outcome.out, outcome.err
    first = result("edges/Pairs")
    assert result("edges/model")["macro_f1"] == 1 and first["f1"][0] > 0.8
    Path("mine.py").write_text(code.replace("128", "64"))
    bench("edges", "--only", "none", "--classifier", "mine.py:Pairs")
    assert result("edges/Pairs")["parameters"] < first["parameters"]


def test_a_users_outputs_may_be_empty_and_their_name_stays_text(bench, tiny_bert):
    Path("theirs").mkdir()
    write_outputs("theirs/<b>|$x$.desse.jsonl", [[], [""], ["..."], [], []])
    write_outputs("theirs/other.minwiki.jsonl", [[]])
    judge = ["--bertscore", tiny_bert, "--bertscore-layer", 2]
    outcome = bench("sentences", "--only", "unchanged", "--predictions", "theirs", *judge)
    assert "| `b-x` |" in outcome.out and "other`" not in outcome.out, outcome.err
    assert {name: v and v[0] for name, v in result("sentences/b-x")["all"].items()} == {
        **dict.fromkeys(["match", "bleu", "exact", "bertscore"], 0),
        "bertscore_paired": None,
    }


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("sentences --predictions short.jsonl", "short.jsonl: it has 1 records but the gold file has 5"),
        ("sentences --predictions wrg.jsonl", "two systems are named wrg"),
        ("sentences --predictions .", "no file with a name like NAME.desse.txt"),
        ("sentences --only none", "no results yet"),
        ("edges --corpus minwiki", "run `wrg data get minwiki`"),
        ("edges --corpus ../desse", "give the name of a folder"),
        ("edges --model absent", "absent: there is no such folder"),
        ("edges --classifier bad.py:Absent", "bad.py:Absent: cannot use this classifier"),
        ("edges --only none --classifier bad.py:Nodes", "Nodes.forward gave ["),
        ("edges --only none --classifier bad.py:number", "make it return a torch.nn.Module"),
    ],
)
def test_faults(bench, arguments, message):
    write_outputs("short.jsonl", [["One."]])
    write_outputs("wrg.jsonl", [["One."]] * 5)
    Path("bad.py").write_text(
        "import torch\nclass Nodes(torch.nn.Linear):\n    def forward(self, x, *edges): return x\n"
        "number = lambda a, b: 1"
    )
    outcome = bench(*arguments.split())
    assert outcome.status and message in outcome.err


def test_another_run_or_a_damaged_result_is_refused(bench):
    quick = ["sentences", "--only", "unchanged", "--bertscore", "none"]
    assert bench(*quick).status == 0
    assert (
        "other seed; give the same, or choose another --output" in bench(*quick, "--seed=1", "--work=w").err
    )
    Path("wrg-bench/desse/sentences/unchanged.json").write_text("{")
    assert "unchanged.json: it is damaged" in bench(*quick).err


def test_a_deleted_result_is_measured_on_new_outputs(bench):
    quick = ["sentences", "--only", "dcp-vp", "--bertscore", "none", "--work=w", "--no-time"]
    first, kept = bench(*quick).out, Path("w/desse/outputs/dcp-vp.jsonl")
    outputs = kept.read_text()
    assert result("sentences/dcp-vp")["all"]["bleu"][0] > 0
    write_outputs(kept, [[]] * 5)
    Path("wrg-bench/desse/sentences/dcp-vp.json").unlink()
    assert bench(*quick).out == first and kept.read_text() == outputs


@pytest.mark.parametrize("table", ["edges", "sentences"])
def test_the_committed_tables_follow_from_the_committed_results(table, tmp_path):
    committed = ROOT / "benchmarks/results/abcd"
    copy = shutil.copytree(committed, tmp_path / "copy")
    text = write_report(copy, table, tmp_path)
    assert text.splitlines() == (committed / f"{table}.md").read_text("utf-8").splitlines()

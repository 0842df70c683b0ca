import json

import pytest
from click.testing import CliRunner

from wrg import InputError
from wrg.cli.eval import command as evaluate
from wrg.cli.simplify import command
from wrg.simplify.folder import SHIPPED


def run(*arguments, **more):
    return CliRunner().invoke(command, arguments, catch_exceptions=False, **more)


def test_the_shipped_model_on_records(tmp_path):
    text = "Approximately 40 farmers (not Major Ito) purchased land. It rained."
    (tmp_path / "in.jsonl").write_text(json.dumps({"id": 7, "body": text}) + "\nbroken\n")
    run("-i", f"{tmp_path}/in.jsonl", "--field", "body", "--on-error", "skip", "-o", f"{tmp_path}/out.jsonl")
    good, bad = map(json.loads, (tmp_path / "out.jsonl").read_text().splitlines())
    assert (good["id"], good["simple"]) == (
        7,
        ["About 40 farmers (not Major Ito) bought land.", "It rained."],
    )
    assert good["replacements"][1] == {
        "start": 41,
        "end": 50,
        "old": "purchased",
        "new": "bought",
        "sentence": 0,
    }
    assert bad["simple"] == []
    assert "line 2" in bad["error"]


def test_splitting_first():
    result = run("--split-model", "rules", input="The farmers sold the cows and purchased land.\n")
    assert result.stdout == "The farmers sold the cows.\nThe farmers bought land.\n"


def test_a_missing_model(tmp_path):
    with pytest.raises(InputError, match="wrg smt fit"):
        run("A text.", "--model", str(tmp_path / "none"))


def test_the_shipped_model_is_small():
    assert 0 < sum(file.stat().st_size for file in SHIPPED.iterdir()) <= 10_000_000


def test_eval_shows_the_unchanged_input_beside_the_system(tmp_path):
    source = "Then all of the farmers purchased some land."
    pair = {"complex": source, "simple": source.replace("purchased", "bought")}
    (tmp_path / "gold.jsonl").write_text(json.dumps(pair))
    (tmp_path / "same.txt").write_text(source)

    def rows(*flags):
        result = CliRunner().invoke(evaluate, [f"{tmp_path}/gold.jsonl", "--task", "simplify", *flags])
        return [line.split()[-4:] for line in result.output.splitlines()[1:]]

    system, unchanged = rows()
    assert system == ["100.0", "100.0", "1.00", "100%"]
    # Only keeping scores: F1 is 16/17, 12/14, 8/11 and 4/8, and SARI is the mean of twelve.
    assert unchanged == ["25.2", "59.7", "1.00", "0%"]
    assert rows("--predictions", f"{tmp_path}/same.txt") == [unchanged, unchanged]

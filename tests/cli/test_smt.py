import csv
import json
import random
import shutil
import sys
from contextlib import chdir
from itertools import product
from pathlib import Path

import pytest
from click.testing import CliRunner

from wrg import WrgError
from wrg.cli.main import cli
from wrg.files.pairs import Pair
from wrg.simplify import Simplifier
from wrg.simplify.design import design_study
from wrg.simplify.folder import load_system
from wrg.simplify.settings import StudySettings

PEOPLE = ("bakers", "pilots", "nurses", "miners", "judges", "poets")
THINGS = ("bread", "rope", "tea", "wood", "paint", "salt")
SHOPPING = [
    (f"The {who} purchase {what} {when}.", f"The {who} buy {what} {when}.")
    for who, what, when in product(PEOPLE, THINGS, ("today", "in town"))
]
STUDY = "smt study bins.jsonl --size 1000 --size 2000 --test-per-bin 1 --rounds 1 --stack-size 1"


def write_pairs(name, pairs):
    Path(name).write_text("".join(json.dumps({"complex": a, "simple": b}) + "\n" for a, b in pairs))


def run(line):
    return CliRunner().invoke(cli, line, catch_exceptions=False)


def graded_pairs():
    """Pairs for every bin: the more of the last words are replaced, the lower the score."""
    rng = random.Random(0)
    words = ["".join(letters) for letters in product("bdfg", "aeiou", "kl")]
    sources = [rng.sample(words, 12) for _ in range(25 * 8)]
    kept = (2, 5, 6, 7, 8, 9, 10, 12) * 25
    return [
        (" ".join(s), " ".join(s[:n] + [w + "y" for w in s[n:]])) for s, n in zip(sources, kept, strict=True)
    ]


@pytest.fixture
def shop(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_pairs("p.jsonl", SHOPPING)


def rewrites(model, text="Cooks purchase rice."):
    return Simplifier.load(model).simplify(text).simple[0]


@pytest.mark.parametrize("flags", ["", "--careful --metric sari --min-bleu 50"])
def test_a_fitted_model_simplifies_a_new_sentence(shop, flags):
    assert "BLEU 100.0 (unchanged input" in run(f"smt fit p.jsonl -o m --rounds 2 {flags}").stdout
    assert rewrites("m") == "Cooks buy rice."


def test_careful_rules_leave_out_deletions_and_swapped_function_words(shop):
    write_pairs(
        "p.jsonl", [(f"{a[:-1]} of old oak.", f"{b[:-1]} from oak.") for a, b in SHOPPING[:40]] + SHOPPING
    )
    run("smt fit p.jsonl -o all --rounds 0")
    run("smt fit p.jsonl -o careful --rounds 0 --careful")
    every, careful = (
        {
            source
            for source, rules in load_system(name).table.items()
            if any(r.target != source for r in rules)
        }
        for name in ("all", "careful")
    )
    assert "of old" in every
    assert "purchase" in careful
    assert all("purchase" in source for source in careful)


def test_exported_parts_can_be_edited_and_imported(shop):
    run("smt fit p.jsonl -o m --rounds 0")
    run("smt export m --phrase-table table --lm arpa")
    for name in ("table", "arpa"):
        Path(name).write_text(Path(name).read_text().replace("buy", "get"))
    write_pairs("tune.jsonl", [("We all purchase some nails.", "We all get some nails.")])
    run("smt fit p.jsonl -o again --phrase-table table --lm arpa --tune tune.jsonl")
    assert rewrites("again") == "Cooks get rice."
    assert ("buy",) not in load_system("again").model.grams


def test_given_alignments_are_used(shop):
    Path("links").write_text("0-0 1-2 2-1 3-3\n" * len(SHOPPING))
    run("smt fit p.jsonl -o m --alignments links --rounds 0")
    assert {rule.target for rule in load_system("m").table["purchase"]} == set(PEOPLE)


def test_test_and_tuning_sentences_are_not_learned(shop):
    write_pairs("p.jsonl", [*SHOPPING, ("Owls hunt voles.", "Owls eat voles."), ("Bats fly.", "Bats flap.")])
    write_pairs("tune.jsonl", [("Bats fly.", "Bats go.")])
    Path("test.txt").write_text("owls hunt voles .")
    Path("more.txt").write_text("Owls hunt voles. Geese honk.")
    others = "--exclude test.txt --tune tune.jsonl --lm-text more.txt"
    run(f"smt fit p.jsonl -o m --rounds 0 --min-count 1 {others}")
    system = load_system("m")
    assert not {"owls", "bats"} & system.table.keys()
    assert [word for word in ("owls", "bats", "geese") if (word,) in system.model.grams] == ["geese"]


@pytest.mark.parametrize(
    ("pairs", "problem"),
    [(SHOPPING[:5] * 9, "5 of the 45 pairs"), ([(a, a) for a, _ in SHOPPING], "no rule would change")],
)
def test_a_useless_corpus_is_refused(shop, pairs, problem):
    write_pairs("p.jsonl", pairs)
    with pytest.raises(WrgError, match=problem):
        run("smt fit p.jsonl -o m")
    assert not Path("m").exists()


def test_a_missing_extra_is_named(shop, monkeypatch):
    monkeypatch.setitem(sys.modules, "nltk.translate", None)
    with pytest.raises(WrgError, match=r"extra `research`"):
        run("smt fit p.jsonl -o m --aligner ibm4")


@pytest.mark.parametrize("flags", ["--lm a --lm-text b", "--min-bleu 9", "--stack-size 501"])
def test_flags_that_would_be_ignored_or_are_out_of_range(shop, flags):
    assert run(f"smt fit p.jsonl -o m {flags}").exit_code == 2


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    folder = tmp_path_factory.mktemp("study")
    with chdir(folder):
        write_pairs("bins.jsonl", graded_pairs())
        write_pairs("other.jsonl", SHOPPING[:3])
        return folder, run(f"{STUDY} --out-of-domain other.jsonl -o s")


@pytest.fixture
def study(finished, tmp_path, monkeypatch):
    shutil.copytree(finished[0], tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    return finished[1]


def test_the_study_scales_down_and_reports_every_cell(study):
    assert "the sizes 1000, 2000 are scaled down to 10, 20" in study.stderr
    assert study.stdout == Path("s/report.md").read_text()
    rows = list(csv.DictReader(Path("s/scores.csv").read_text().splitlines()))
    scores = {row["system"]: float(row["bleu"]) for row in rows if row["test"] == "in_domain"}
    assert (len(rows), len(scores)) == (34, 17)
    assert f"unchanged input {scores['unchanged']:.1f}" in Path("s/heat-map.svg").read_text()
    # Each test set: 16 systems against the input, 8 pairs of sizes, and twice 28 pairs of bins.
    assert len(Path("s/t-tests.csv").read_text().splitlines()) == 1 + 2 * (16 + 8 + 56)


def test_the_study_resumes_and_refuses_other_settings(study):
    line = f"{STUDY} --out-of-domain other.jsonl -o s"
    Path("s/S-06-2.json").unlink()
    kept = Path("s/S-03-1.json").stat().st_ino
    again = run(line)
    assert "15 of 16" in again.stderr
    assert (again.stdout, Path("s/S-03-1.json").stat().st_ino) == (study.stdout, kept)
    with pytest.raises(WrgError, match="other data or settings"):
        run(f"{line} --seed 1")
    Path("s/S-06-2.json").write_text("{")
    with pytest.raises(WrgError, match=r"S-06-2\.json: it is damaged"):
        run(line)


def test_sheets_default_to_the_six_systems_of_the_paper(study):
    assert "S-03-1, S-03-2, S-06-1, S-06-2, S-10-1, S-10-2." in run("rate export s -o sheets").stdout


def test_test_tuning_and_training_pairs_are_apart():
    pairs = [Pair(a, (b,)) for a, b in graded_pairs()]
    design = design_study(pairs, [], StudySettings(sizes=(10, 20), test_per_bin=2))
    training, tuning = design.cell(3, 20)
    assert (len(training), len(tuning), len(design.tests["in_domain"])) == (20, 2, 16)
    assert len({*training, *tuning, *design.tests["in_domain"]}) == 38
    assert design.cell(3, 10) == (training[:10], tuning[:1])
    with pytest.raises(WrgError, match="too few"):
        design_study(pairs, [], StudySettings())

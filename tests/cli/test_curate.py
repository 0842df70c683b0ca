import json

import pytest
from click.testing import CliRunner

from wrg import WrgError
from wrg.cli.curate import command

PAIRS = [
    ("The mill shut down in May.", "The mill shut down in May."),
    ("The old mill by the river shut down in May.", "The old mill by the river closed in May."),
    ("Precipitation is infrequent.", "It seldom rains here."),
    ("the mill shut down in may .", "the mill shut down in may ."),
    ("Nothing answers this.", ""),
]


@pytest.fixture(autouse=True)
def corpus(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "p.jsonl").write_text(
        "".join(json.dumps({"complex": a, "simple": b}) + "\n" for a, b in PAIRS)
    )


def run(line):
    return CliRunner().invoke(command, line, catch_exceptions=False)


def kept(line):
    return [json.loads(record) for record in run(f"{line} -o -").stdout.splitlines()]


def test_histogram_and_causes():
    lines = run("p.jsonl").stdout.splitlines()
    assert [int(line[13:22]) for line in lines[1:9]] == [1, 0, 0, 1, 0, 0, 0, 1]
    assert lines[9] == "Kept 3 of 5 pairs (1 duplicate, 1 blank)."


def test_range_and_duplicates():
    assert [record["complex"] for record in kept("p.jsonl --min 0.3 --max 0.9")] == [PAIRS[1][0]]
    assert [record["bleu"] for record in kept("p.jsonl --min 1 --keep-duplicates")] == [1, 1]


def test_the_seed_fixes_the_sample():
    samples = [kept(f"p.jsonl --sample 1 --seed {seed}")[0]["complex"] for seed in (*range(6), 0)]
    assert samples[0] == samples[-1]
    assert len(set(samples)) > 1


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("t.txt", "the old mill -lrb- by the river -rrb- shut down in may ."),
        ("t.txt", "The old mill by the river shut down in June."),
        ("t.txt", "The old mill by the river closed in May."),
        ("t.data", json.dumps({"complex": PAIRS[1][0], "simple": ["Gone."]})),
        ("t.tsv", f"{PAIRS[1][0]}\tOne . <::::> Two ."),
    ],
)
def test_copies_of_test_sentences_are_removed(tmp_path, name, text):
    (tmp_path / name).write_text(text)
    assert [record["complex"] for record in kept(f"p.jsonl --exclude {name}")] == [PAIRS[0][0], PAIRS[2][0]]


@pytest.mark.parametrize(
    ("line", "files"),
    [
        ("a.complex", {"a.complex": "{0}", "a.simple": "{1}"}),
        ("a.normal", {"a.normal": "{0}", "a.simple": "{1}"}),
        ("a.norm", {"a.norm": "{0}", "a.turk.0": "{1}"}),
        ("hard --simple easy", {"hard": "{0}\n\n", "easy": "{1}"}),
        ("a.txt", {"a.txt": "{0}\n{1}\n*******\n"}),
    ],
)
def test_layouts_keep_a_split_pairs_sentences(tmp_path, line, files):
    for name, text in files.items():
        (tmp_path / name).write_text(text.format("Ann sang and Bo left.", "Ann sang. Bo left."))
    ((source, simple, _),) = (record.values() for record in kept(line))
    assert (source, simple) == ("Ann sang and Bo left.", ["Ann sang.", "Bo left."])


@pytest.mark.parametrize(
    ("line", "problem"),
    [
        ("p.jsonl --min 0.9 --max 0.1", "the lower first"),
        ("p.jsonl --min nan", "from 0 to 1"),
        ("p.jsonl -o p.jsonl", "same file"),
        ("p.jsonl --min 0.4 --max 0.41 -o out", "no pair is left"),
        ("p.jsonl --simple one", "5 lines but one has 1"),
    ],
)
def test_faults(tmp_path, line, problem):
    (tmp_path / "one").write_text("One line.")
    with pytest.raises(WrgError, match=problem):
        run(line)
    assert not (tmp_path / "out").exists()

import csv
import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from wrg import WrgError
from wrg.cli.rate import command

SOURCES = [
    "=1+1 is an elementary sum.",
    "We purchase tea in Köln.",
    "They reside here.",
    "It commenced late.",
]
GOOD = ["=1+1 is an easy sum.", "We buy tea in Köln.", "They live here.", "It began late."]
BAD = ["=1+1 sum sum.", "tea tea -lrb- köln -rrb- .", "Here here.", "Late it."]
EXPORT = "export p.jsonl --system good=good.txt --system bad=bad.txt --raters 2 -o sheets"


def run(line):
    return CliRunner().invoke(command, line, catch_exceptions=False)


@pytest.fixture(autouse=True)
def sheets(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    records = [json.dumps({"complex": a, "simple": b}) for a, b in zip(SOURCES, GOOD, strict=True)]
    for name, lines in (("p.jsonl", records), ("good.txt", GOOD), ("bad.txt", BAD)):
        Path(name).write_text("\n".join(lines), encoding="utf-8")
    run(EXPORT)


def rows(rater):
    return list(csv.reader(Path(f"sheets/rater-{rater}.csv").read_text("utf-8-sig").splitlines()))


def fill(rater, spelling="{}", delimiter=",", encoding="utf-8"):
    """Made-up marks that tell the systems apart: 5 for good, 3 for the original, 1 for bad."""
    header, *body = rows(rater)
    with open(f"sheets/rater-{rater}.csv", "w", encoding=encoding, newline="") as file:
        writer = csv.writer(file, delimiter=delimiter)
        writer.writerow(header)
        for code, original, version, *_ in sorted(body):
            mark = 3 if version == original else 5 if version.endswith(tuple(t[-8:] for t in GOOD)) else 1
            writer.writerow([code, original, version, *[spelling.format(mark)] * 3])


def test_sheets_are_blind_grouped_and_safe():
    first, second = rows(1)[1:], rows(2)[1:]
    assert first != second
    assert sorted(first) == sorted(second)
    assert [len({row[1] for row in first[at : at + 3]}) for at in range(0, 12, 3)] == [1] * 4
    assert sum(row[1] == row[2] for row in first) == 4
    cells = [cell for row in first for cell in row]
    assert not [cell for cell in cells if cell.startswith("=") or "good" in cell or "bad" in cell]
    assert "'=1+1 is an easy sum." in cells
    assert "Tea tea (Köln)." in cells


@pytest.mark.parametrize(
    "saved", [("{}", ",", "utf-8"), ("{},0", ";", "cp1252"), (" {}.00E+00", "\t", "utf-16")]
)
def test_report(saved):
    fill(1)
    fill(2, *saved)
    summary = json.loads(run("report sheets --format json").stdout)
    assert {name: row["simplicity"] for name, row in summary["means"].items()} == {
        "original": 3,
        "good": 5,
        "bad": 1,
    }
    assert summary["means"]["original"]["meaning"] is None
    assert summary["agreement"]["meaning"] == 1
    assert summary["significance"][2] == {
        "systems": ["good", "bad"],
        "grammaticality": 0,
        "meaning": 0,
        "simplicity": 0,
    }
    assert summary["correlation"]["bleu"]["meaning"]["rho"] > 0.9


def test_one_raters_sheet_is_enough():
    fill(1)
    lines = [line.split() for line in run("report sheets").stdout.splitlines()]
    assert ["good", "4", "5.00", "5.00", "5.00"] in lines
    assert ["Krippendorff's", "alpha", "-", "-", "-"] in lines


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("v1,6,1,1", "line 2: grammaticality is '6'"),
        ("v1,1,2.5,1", "line 2: meaning is '2.5'"),
        ("v99,1,1,1", "no item"),
        ("v1,1,1,1\nv1,2,2,2", "line 3: item v1 is rated twice"),
        ("v1,,,", "no sheet holds a rating"),
    ],
)
def test_bad_sheets(text, problem):
    Path("mine.csv").write_text(f"item,grammaticality,meaning,simplicity\n{text}\n")
    with pytest.raises(WrgError, match=problem):
        run("report sheets mine.csv")


def test_exporting_again_never_replaces_ratings():
    fill(1)
    before = rows(1)
    with pytest.raises(WrgError, match="may have been filled in"):
        run(EXPORT)
    assert rows(1) == before


def test_published_ratings():
    lines = ["sys_name,orig_sent,simp_sent,fluency,meaning,simplicity"]
    lines += [f"a,{source},{text},90,80,70" for source, text in zip(SOURCES, GOOD, strict=True)]
    lines += [f"b,{source},{text},10,20,30" for source, text in zip(SOURCES, BAD, strict=True)]
    Path("da.csv").write_text("\n".join(lines), encoding="utf-8")
    summary = json.loads(run("report da.csv --references p.jsonl --format json").stdout)
    assert summary["means"]["b"] == {"sentences": 4, "grammaticality": 10, "meaning": 20, "simplicity": 30}
    assert summary["correlation"]["bleu"]["simplicity"]["rho"] > 0.9
    Path("da.csv").write_text("\n".join([*lines, "Total,,,400,400,400"]), encoding="utf-8")
    with pytest.raises(WrgError, match="line 10"):
        run("report da.csv")

import gzip
import json
import warnings

import pytest

from wrg.errors import InputError
from wrg.files.pairs import Pair, read_pairs, read_predictions
from wrg.files.sentences import cut_sentences

COMPLEX = "Zoë rowed and sang."
SIMPLE = ("Zoë rowed.", "Zoë sang.")


def sides(path, **options):
    return [(pair.complex, pair.simple) for pair in read_pairs(path, **options)]


def test_a_pair_with_every_field(save):
    fields = {"complex": COMPLEX, "simple": SIMPLE, "also": [[COMPLEX]], "kind": "verbs", "mode": "all"}
    path = save("gold.jsonl", "\n" + json.dumps(fields))
    assert list(read_pairs(path)) == [Pair(COMPLEX, SIMPLE, ((COMPLEX,),), "verbs", "all", 2)]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.jsonl", '{"Complex": "Zoë rowed and sang.", "SIMPLE": ["Zoë rowed. ", "", "Zoë sang."]}'),
        ("a.json", '[{"text": "Zoë rowed and sang.", "simple": "Zoë rowed. Zoë sang."}]'),
        ("unnamed", '{"complex": "Zoë rowed and sang.", "simple": "Zoë rowed.\\nZoë sang."}'),
        ("a.csv", "Pairs\r\ncomplex;simple\r\nZoë rowed and sang.;Zoë rowed. Zoë sang.\r\n"),
        ("pandas.csv", ",complex,simple\n0,Zoë rowed and sang.,\"['Zoë rowed.', 'Zoë sang.']\"\n"),
        ("a.tsv", 'complex\tsimple\nZoë rowed and sang.\t["Zoë rowed.", "Zoë sang."]\n'),
        ("wikisplit.tsv", "\nZoë rowed and sang.\tZoë rowed. <::::> Zoë sang.\t\r\n"),
        ("quoted.tsv", '"Zoë rowed and sang."\t"Zoë rowed. <::::> Zoë sang."\n'),
    ],
)
def test_pair_layout(save, name, content, encoding):
    assert sides(save(name, content.encode(encoding))) == [(COMPLEX, SIMPLE)]


def test_a_blank_side_is_left_to_the_caller(save):
    path = save("a.jsonl", '{"complex": null, "simple": ["Go."]}\n{"complex": "Go.", "simple": []}')
    assert sides(path) == [("", ("Go.",)), ("Go.", ())]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.jsonl", '\n{"complex": "Go."}', "line 2: no field is named 'simple'"),
        ("a.jsonl", '{"complex": 1, "simple": []}', "line 1: the complex sentence is a number"),
        ("a.jsonl", '{"complex": "Go.", "simple": [1]}', "line 1: 'simple' holds a number"),
        ("a.jsonl", '{"complex": "Go.", "simple": [], "also": 3}', "line 1: 'also' is a number"),
        ("a.jsonl", '{"complex": "Go.", "simple": [], "kind": []}', "line 1: 'kind' is a list"),
        ("a.csv", "complex,simple,simple\nGo.,Go.,Stay.", "line 1: the columns 'simple' and 'simple'"),
        ("a.csv", "complex,simple\nGo.,['Go.' 'Stay.']", "line 2: a list in a cell"),
        ("a.csv", "complex,simple\nGo.,['Go\\d.']", "line 2: a list in a cell"),
        ("a.tsv", "Go .\tGo . <::::> Stay .\nGo .", "line 2: the line has 0 tabs"),
        ("a.tsv", "Go .\tGo . <::::> Stay .\nGo .\tGo\0 .", "line 2: there is a NUL"),
        ("a.tsv", "Go . <::::> Stay .\tGo .", "line 1: .*put the complex sentence first"),
        ("a.txt", "Go and stay.", "cannot be told"),
        ("a.simple", "Go.", "ending in .complex"),
        ("a.complex", "Go.", r"a\.simple, is missing"),
    ],
)
def test_bad_pairs(save, name, content, message):
    with (
        warnings.catch_warnings(record=True, action="always") as warned,
        pytest.raises(InputError, match=message),
    ):
        sides(save(name, content))
    assert not warned


@pytest.mark.parametrize(
    ("cell", "text"),
    [
        ('" Row and sing . "', '" Row and sing . "'),
        ('"Row," she said', '"Row," she said'),
        ('"A ""b"""', 'A "b"'),
        ('" A ""b"" "', 'A "b"'),
    ],
)
def test_wikisplit_loses_only_a_spreadsheets_quotes(save, cell, text):
    assert sides(save("a.tsv", f"{cell}\tRow . <::::> Sing .")) == [(text, ("Row .", "Sing ."))]


@pytest.mark.parametrize("ending", ["", ".txt", ".gz"])
def test_aligned_files_without_a_last_newline(save, ending):
    pack = gzip.compress if ending == ".gz" else bytes
    save(f"a.simple{ending}", pack("Zoë rowed. Zoë sang.\nGo.".encode()))
    path = save(f"a.complex{ending}", pack(f"{COMPLEX}\nGo.\n".encode()))
    assert sides(path) == [(COMPLEX, SIMPLE), ("Go.", ("Go.",))]


def test_minwiki_full_stop_lines_and_doubled_stops(save):
    save("a.simple", "Ines rowed . She sang ..\nIt rained . It froze .")
    pairs = read_pairs(save("a.complex", "Ines rowed and sang\n.\nIt rained and froze\n.\n"))
    assert [(pair.line, pair.complex, pair.simple) for pair in pairs] == [
        (1, "Ines rowed and sang", ("Ines rowed .", "She sang .")),
        (3, "It rained and froze", ("It rained .", "It froze .")),
    ]


@pytest.mark.parametrize("ends", [("\n\n", "\n\n"), ("\n\n\n", ""), ("", "\n\n\n")])
def test_lines_blank_in_both_aligned_files_are_no_pairs(save, ends):
    save("a.simple", "Go.\n\nStay." + ends[0])
    assert sides(save("a.complex", "Go.\n\nStay." + ends[1])) == [("Go.", ("Go.",)), ("Stay.", ("Stay.",))]


def test_aligned_files_of_different_lengths_yield_nothing(save):
    save("a.simple", "Go.\nStay.\n")
    with pytest.raises(InputError, match=r"3 sentences but .*a\.simple has 2 lines"):
        next(read_pairs(save("a.complex", "Go.\nStay.\nRow.\n")))


@pytest.mark.parametrize(
    "sentences",
    [
        [],
        ["Ines rowed.", "then she sang!", "Why?", "Nobody knows"],
        ["Dr. Okoro met J. R. Vane at No. 4 for 2.5 hours."],
        ["She left the U.S.", "She joined the U.S. Navy later."],
        ['He said "Stop."', "We stopped."],
        ['"Why?" he asked.'],
        ["We waited... and waited."],
        ["Ines met Dr. Okoro .", "and she sang ."],
    ],
)
def test_a_line_is_cut_into_its_sentences(sentences):
    assert cut_sentences(" ".join(sentences)) == sentences


@pytest.mark.parametrize("expected", [None, 2])
@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("blocks.txt", "Row.\nSing.\n\nGo.\n"),
        ("blocks.txt", "Row.\r\nSing.\r\n\r\nGo.\r\n\r\n"),
        ("lines.txt", "Row. Sing.\nGo."),
        ("lines.txt", "Row. Sing.\nGo.\n\n\n\n"),
        ("a.jsonl", '{"simple": ["Row.", "Sing."]}\n{"Simple": "Go."}\n'),
        ("jsonl.txt", '{"simple": ["Row.", "Sing."]}\n{"simple": ["Go."]}\n'),
        ("a.csv", "id,simple\n1,Row. Sing.\n2,Go.\n"),
    ],
)
def test_prediction_layout(save, name, content, expected):
    assert read_predictions(save(name, content), expected=expected) == [["Row.", "Sing."], ["Go."]]


@pytest.mark.parametrize(
    ("content", "predictions"),
    [
        ("Row.\nSing.\n", [["Row.", "Sing."]]),
        ("Row. Sing.\n", [["Row.", "Sing."]]),
        ("Row.\n\nSing.\n", [["Row."], [], ["Sing."]]),
        ("Row.\n\nSing.\n\n", [["Row."], ["Sing."], []]),
        ("Row.\nSing.\n\n\nGo.\n", [["Row.", "Sing."], [], ["Go."]]),
        ("Row.\nSing.\n\n\nGo.\n", [["Row.", "Sing."], ["Go."]]),
        ("", []),
    ],
)
def test_the_gold_count_settles_the_layout(save, content, predictions):
    assert read_predictions(save("a.txt", content), expected=len(predictions)) == predictions


def test_predictions_in_another_field(save):
    path = save("a.jsonl", '{"ours": ["Row. Sing."]}')
    assert read_predictions(path, field="ours") == [["Row. Sing."]]
    with pytest.raises(InputError, match=r"line 1: no field is named 'simple' \(found 'ours'\)"):
        read_predictions(path)


@pytest.mark.parametrize(("name", "content"), [("a.txt", "Row.\nGo.\n"), ("a.jsonl", '"Row."\n"Go."\n')])
def test_too_few_predictions(save, name, content):
    with pytest.raises(InputError, match=r"it has 2 \w+ but the gold file has 5 records"):
        read_predictions(save(name, content), expected=5)

from concurrent.futures import ThreadPoolExecutor
from itertools import count, islice
from pathlib import Path

import pytest
import spacy

import wrg
import wrg.benchmarks
from wrg import Connective, Span
from wrg.files.pairs import read_pairs

MONK = "Sokuhi was born in Fujian and was ordained at 17."
CASES = Path(wrg.benchmarks.__file__).with_name("cases")
TEXTS = [pair.complex for pair in read_pairs(CASES / "dev/long.jsonl")]


@pytest.mark.parametrize("mode", [None, "all"])
def test_the_papers_example(mode):
    assert wrg.split(MONK, mode=mode) == ["Sokuhi was born in Fujian.", "Sokuhi was ordained at 17."]


@pytest.mark.parametrize(("name", "floor"), [("basic", 93), ("traps", 85), ("long", 72)])
def test_the_shipped_model_meets_its_figures(splitter, name, floor):
    scores = wrg.evaluate(CASES / f"test/{name}.jsonl", splitter=splitter)["all"]
    assert scores.exact >= floor and scores.verbatim >= scores.exact - 3


@pytest.mark.parametrize("text", ["", " \n\t\u00a0"])
def test_blank_text_has_no_clause(splitter, text):
    assert splitter.split(text).clauses == []


def test_a_clause_explains_itself(splitter):
    first, second, third = splitter.split(f"  Listen.\n{MONK}")
    assert (first.sentence, third.sentence) == (0, 1)
    assert second.spans == (Span(10, 35),) and second.connective is None
    assert third.spans == (Span(10, 16, copied=True), Span(40, 59))
    assert third.connective == Connective("and", 36, 39, clause=1)
    assert 0.5 < third.confidence <= 1 and wrg.Clause.from_dict(third.to_dict()) == third


@pytest.mark.parametrize(
    ("text", "links"),
    [
        ("Because it rained, we stayed at home.", [("Because", 1), None]),
        ("We left, but although it rained, Ana stayed.", [None, ("although", 2), ("but", 0)]),
        ("My aunt, who lives in Rome, is a judge.", [("who", 1), None]),
        ("She not only wrote the song but also sang it.", [("not only", 1), ("but also", 0)]),
        ("I met Ana, who is a judge, and thanked her.", [None, ("who", 0), ("and", 0)]),
    ],
)
def test_connectives_link_the_right_clauses(splitter, text, links):
    assert [c.connective and (c.connective.text, c.connective.clause) for c in splitter.split(text)] == links


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The dose rose, and mRNA levels fell.", ["The dose rose.", "mRNA levels fell."]),
        ("Prices fell and iPhone sales rose!", ["Prices fell!", "iPhone sales rose!"]),
        ('We saw "Jaws" and they saw "Up".', ['We saw "Jaws".', 'They saw "Up".']),
        (
            "We  paid\u00a0$4.50 (in cash) and left the shop",
            ["We  paid\u00a0$4.50 (in cash).", "We left the shop."],
        ),
        ("She moved to the U.S. and he stayed here.", ["She moved to the U.S.", "He stayed here."]),
        ("- We visited 東京 and we loved it 😀", ["- We visited 東京.", "We loved it 😀."]),
        ("an odd  sentence ,left as it is", ["an odd  sentence ,left as it is"]),
    ],
)
def test_the_surface_is_kept(splitter, text, expected):
    assert splitter.split(text).simple == expected


def test_a_long_sentence_comes_back_whole(splitter):
    text = "We ran" + " and ran" * 200
    assert [(clause.text, clause.reason) for clause in splitter.split(text)] == [(text, "too_long")]
    assert splitter.split("We ran" + " and ran" * 198 + ".")[0].reason != "too_long"


def test_the_threshold_trades_splitting_for_caution():
    (clause,) = wrg.Splitter.load(threshold=1).split(MONK)
    assert (clause.text, clause.reason) == (MONK, "low_confidence")


def plain(results):
    return [[(clause.text, clause.spans) for clause in result] for result in results]


def test_results_depend_on_neither_batch_nor_thread(splitter):
    texts = [*TEXTS, "", " ".join(TEXTS[:9]), ""]
    expected = plain(splitter.pipe(texts))
    assert plain(splitter.pipe(texts, batch_size=4)) == expected
    with ThreadPoolExecutor(4) as pool:
        assert plain(pool.map(splitter.split, texts)) == expected


@pytest.mark.parametrize("text", [MONK, ""])
def test_pipe_is_lazy(splitter, text):
    read = count()
    assert len(list(islice(splitter.pipe((text for _ in read), batch_size=5), 3))) == 3
    assert next(read) < 20


def test_a_doc_without_a_parse_is_parsed(splitter):
    assert splitter.split(spacy.blank("en")(MONK)) == splitter.split(MONK)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda splitter: splitter.split(None), "NoneType.*give a string"),
        (lambda splitter: splitter.pipe(MONK), "for one, call split"),
        (lambda splitter: splitter.load(mode="some"), "use faithful or all"),
        (lambda splitter: splitter.load("rules", mode="all"), "no mode 'all'"),
        (lambda splitter: splitter.load(threshold=2), "from 0 to 1"),
        (lambda splitter: splitter.load("nowhere"), "nowhere: there is no such folder"),
    ],
)
def test_misuse_is_explained(splitter, call, message):
    with pytest.raises(wrg.WrgError, match=message):
        call(splitter)

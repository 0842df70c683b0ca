import json
from dataclasses import replace

import pytest

from wrg import InputError, WrgError
from wrg.segment.results import Clause, Result, Span
from wrg.simplify import Simplifier
from wrg.simplify.features import FEATURES
from wrg.simplify.folder import load_system, save_system
from wrg.simplify.guards import find_names
from wrg.simplify.lm import kneser_ney
from wrg.simplify.moses import moses_lines, read_moses
from wrg.simplify.phrases import Rule
from wrg.simplify.system import System
from wrg.simplify.tokens import detokenize, words_of

FACTS = {"pairs": 1, "tuning_pairs": 0, "changing_rules": 1}


def eager(*rules, names=()):
    """A system that makes every change that the guards allow."""
    pairs = [rule.split(" > ") for rule in rules]
    return System(
        table={source: [Rule(target, (0.5,) * 4, 2)] for source, target in pairs},
        model=kneser_ney([("a",)]),
        longest=4,
        names=frozenset(names),
        stack_size=10,
        distortion_limit=6,
        weights=tuple({"changes": 1.0, "distortion": 1.0}.get(name, 0.0) for name in FEATURES),
    )


RULES = eager(
    "purchase > buy",
    "enormous > huge",
    "sincere > honest",
    "odd > unique",
    "located in > in",
    "big > very big",
    "prior to > before",
)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Purchase it  (prior   to May).", "Buy it  (before May)."),
        ("An enormous dog met a sincere man.", "A huge dog met an honest man."),
        ("It is an odd, big café\u00a0😀.", "It is a unique, very big café\u00a0😀."),
        ("Located in Oslo, it thrives.", "In Oslo, it thrives."),
        ("Give vitamin A sincere thought.", "Give vitamin A honest thought."),
        ("Zxqv blorps frumiously.", "Zxqv blorps frumiously."),
        ("We can't purchase it.", "We can't buy it."),
    ],
)
def test_only_the_replaced_words_differ(text, expected):
    result = Simplifier(RULES).simplify("Hello there.\n" + text)
    assert result.simple == ["Hello there.", expected]
    edited = result.text
    for edit in reversed(result.replacements):
        assert (result.text[edit.start : edit.end], edit.sentence) == (edit.old, 1)
        edited = edited[: edit.start] + edit.new + edited[edit.end :]
    assert edited == "Hello there.\n" + expected


@pytest.mark.parametrize(
    ("rule", "text"),
    [
        ("major > big", "We met Major Ito."),
        ("major > big", "Major Ito left."),
        ("major > big", "MAJOR news came."),
        ("of > in", "We saw the Bank of Ghana."),
        ("bush > shrub", "Bush spoke."),
        ("plant > bush", "We saw a plant."),
        ("40 > many", "We saw 40 cows."),
        ("twenty-two cows > cows", "We saw twenty-two cows."),
        ("several > three", "We saw several cows."),
        ("not go > go", "We did not go."),
        ("did > does", "We didn't go."),
        ("never go > go never", "We never go."),
        ("go > not go", "We go."),
        ("unclear > not clear", "It is unclear."),
        ("unclear > clear", "It is unclear."),
        ("mm > km", "It is 3 mm long."),
        ("cows > cows )", "We saw cows."),
        ("purchase > buy", 'He said "we purchase it" twice.'),
        ("purchase > buy", "He said ‘we purchase it’ twice."),
        ("purchase > buy", "So we purchase it,” he said."),
        ("purchase > buy", "Open https://shop.example/?purchase=1 or call purchase() or `purchase it`."),
    ],
)
def test_guards_refuse_what_an_unguarded_system_does(rule, text):
    system = eager(rule, names=["bush"])
    assert replace(system, names=None).translate(text)[0].words != words_of(text)
    assert Simplifier(system).simplify(text).simple == [text]


def test_reordering_is_one_replacement_and_never_crosses_a_negation():
    model = kneser_ney([words_of("we walk slowly"), words_of("we walk not slowly")] * 9)
    weights = tuple(float(name == "language_model") for name in FEATURES)
    simplifier = Simplifier(replace(RULES, model=model, weights=weights))
    (edit,) = simplifier.simplify("We slowly walk").replacements
    assert (edit.old, edit.new) == ("slowly walk", "walk slowly")
    assert simplifier.simplify("We slowly not walk").replacements == []


def test_blank_and_very_long_texts():
    assert Simplifier(RULES).simplify(" \n").simple == []
    assert Simplifier(RULES).simplify("we purchase " * 250).simple == [("we buy " * 250).strip()]


def test_wrong_types_are_refused():
    with pytest.raises(WrgError, match="NoneType"):
        Simplifier(RULES).simplify(None)
    with pytest.raises(WrgError, match="many texts"):
        Simplifier(RULES).pipe("One text.")


def test_spans_after_splitting_point_into_the_input():
    text = "Enormous firms grow and purchase land, and Purchase votes."
    clauses = [
        Clause("Enormous firms grow.", (Span(0, 19),), 0),
        Clause("Enormous firms purchase land.", (Span(0, 14, True), Span(24, 37)), 0),
        Clause("Purchase votes.", (Span(43, 57),), 0),
    ]

    class Splitter:
        def pipe(self, texts):
            return (Result(text, clauses) for text in texts)

    result = Simplifier(RULES).simplify(text, splitter=Splitter())
    assert result.simple == ["Huge firms grow.", "Huge firms buy land.", "Purchase votes."]
    assert [(e.start, e.end, e.sentence) for e in result.replacements] == [(0, 8, 0), (0, 8, 1), (24, 32, 1)]


def test_names_are_learned_from_capitals_inside_sentences():
    assert find_names(["The dog saw Bush.", "Dogs like Bush, and the dog.", "a bush"]) == {"bush"}


def test_raw_and_penn_text_give_the_same_words():
    raw = "Ann’s dog (aged 1.5) didn't eat “1,000” and/or more."
    penn = "Ann 's dog -LRB- aged 1.5 -RRB- did n't eat `` 1,000 '' and\\/or more ."
    assert words_of(raw) == words_of(penn)
    assert detokenize(penn.lower(), penn) == "Ann's dog (aged 1.5) didn't eat \"1,000\" and/or more."


def test_moses_tables(tmp_path):
    path = tmp_path / "table"
    table = {"a | b 's": [Rule("< & >", (0.5, 0.25, 0.125, 1.0), 3)]}
    path.write_text("".join(moses_lines(table | {"\0": [Rule("\ud800", (1, 1, 1, 1), 1)]})))
    assert path.read_text() == "a &#124; b &apos;s ||| &lt; &amp; &gt; ||| 0.5 0.25 0.125 1 ||| ||| 6 24 3\n"
    assert read_moses(path) == table
    path.write_text("Big -LRB- ||| huge ||| 1 1 0.5 1 2.718 ||| 0-0\n")
    assert read_moses(path) == {"big (": [Rule("huge", (1, 1, 0.5, 1), 1)]}
    for line in (
        "a ||| b",
        "a ||| b ||| 1 1",
        "a ||| b ||| 1 1 -2 1",
        "a ||| b ||| 1 nan 1 1",
        " ||| b ||| 1 1 1 1",
    ):
        path.write_text(f"\n{line}\n")
        with pytest.raises(InputError, match="line 2"):
            read_moses(path)


def test_a_folder_gives_back_its_system(tmp_path):
    system = replace(RULES, model=kneser_ney([tuple("abcab"), tuple("bca")]), names=frozenset(["oslo"]))
    save_system(system, tmp_path, FACTS)
    loaded = load_system(tmp_path)
    assert replace(loaded, model=system.model, longest=4) == system
    assert loaded.model.grams == pytest.approx(system.model.grams, abs=1e-4)
    assert loaded.model.backoffs == pytest.approx(system.model.backoffs, abs=1e-4)


@pytest.mark.parametrize(
    ("change", "problem"),
    [({"format_version": 2}, "upgrade"), ({"stack_size": 0}, "damaged"), ({"weights": {}}, "damaged")],
)
def test_a_newer_or_edited_folder_is_refused(tmp_path, change, problem):
    save_system(RULES, tmp_path, FACTS)
    settings = tmp_path / "settings.json"
    settings.write_text(json.dumps(json.loads(settings.read_text()) | change))
    with pytest.raises(InputError, match=problem):
        Simplifier.load(tmp_path)

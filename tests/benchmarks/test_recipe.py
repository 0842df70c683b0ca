from itertools import islice
from pathlib import Path

import pytest
import spacy

import wrg.benchmarks
from wrg.benchmarks.recipe import corpora, prose
from wrg.benchmarks.recipe.composer import compose
from wrg.benchmarks.recipe.trees import take_stock
from wrg.files.pairs import read_pairs
from wrg.parser import locate
from wrg.store import read_graphs, write_graphs


def test_no_case_is_among_the_training_sentences():
    paths = list(Path(wrg.benchmarks.__file__).with_name("cases").glob("*/*.jsonl"))
    cases = {prose.fingerprint(pair.complex) for path in paths for pair in read_pairs(path)}
    assert len(paths) == 6
    assert not cases & {prose.fingerprint(text) for text, _ in prose.written()}


def test_detokenising():
    tokens = "He did n't see `` Jaws '' -LRB- 1975 -RRB- , a well - known film ."
    assert prose.detokenise(tokens) == 'He didn\'t see "Jaws" (1975), a well-known film.'


@pytest.fixture(scope="module")
def examples(parser):
    nlp = spacy.load(locate("en_core_web_sm"), exclude=["ner"])
    stock = take_stock(nlp.pipe(text for text, _ in prose.written()[::6]))
    return list(corpora.taught(islice(compose(stock, seed=0), 300), parser))


def test_composed_sentences_are_varied_and_mostly_usable(examples):
    assert len(examples) > 240
    assert {1, 2, 3, 4} <= {len(example.pieces) for example in examples}
    assert sum(any(piece.copied for piece in example.pieces) for example in examples) > 60


def test_a_graph_folder_keeps_reference_parses(examples, tmp_path):
    write_graphs(tmp_path / "g", examples, {"parser": "p"})
    for before, after in zip(examples, read_graphs(tmp_path / "g")[0], strict=True):
        assert (after.parse, after.reference, after.gold) == (before.parse, before.reference, before.gold)
        assert [(p.own, p.copied) for p in after.pieces] == [(p.own, p.copied) for p in before.pieces]

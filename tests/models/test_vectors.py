import numpy as np
import pytest
import spacy
from spacy.vectors import Vectors

from wrg.errors import InputError
from wrg.models import vectors
from wrg.models.vectors import load_vectors
from wrg.models.vocabulary import Vocabulary
from wrg.parser import Parser

GLOVE = "the 1 0 0\nThe 0 1 0\ncat 0 0.9 1\n. . . 1 1 1\ndog 0 1 0.9\n"


@pytest.mark.parametrize("header", ["", "5 3\n"])
def test_a_glove_file_keeps_like_words_near(tmp_path, header):
    (tmp_path / "v.txt").write_text(header + GLOVE)
    found = load_vectors(str(tmp_path / "v.txt"))
    unknown, the, cat, dog = found.table.float()
    assert found.words == ["the", "cat", "dog"] and not unknown.any()
    assert cat.dist(dog) < cat.dist(the) / 5


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a 1 2\nb 1\n", "line 2: it has 1 numbers, and the first line 2"),
        ("a 1 2\nb 1 2 3\n", "line 2: it has 3 numbers"),
        ("a 1 2\nb 1 nan\n", "line 2: a value is not a finite number"),
        ("some prose here\n", "line 1: a value is not"),
        ("\n", "it has no vectors"),
    ],
)
def test_a_bad_glove_file(tmp_path, text, message):
    (tmp_path / "v.txt").write_text(text)
    with pytest.raises(InputError, match=message):
        load_vectors(str(tmp_path / "v.txt"))


def test_a_pruned_pipeline_loses_no_word(monkeypatch, tree):
    """en_core_web_md has few rows, in no order, and many words to each."""
    nlp = spacy.blank("en")
    nlp.vocab.vectors = Vectors(data=np.eye(3, dtype="f"), strings=nlp.vocab.strings)
    for word, row in {"zloty": 0, "rouble": 0, "peso": 0, "kopek": 1, "the": 2}.items():
        nlp.vocab.vectors.add(nlp.vocab.strings.add(word), row=row)
    monkeypatch.setattr(vectors, "_MOST_ROWS", 3)
    monkeypatch.setattr(Parser, "load", lambda name, progress: Parser(nlp, name))
    found = load_vectors("pruned")
    parse = tree("The/DT/det/peso peso/NN/ROOT/ zloty/NN/dep/peso euro/NN/dep/peso")
    assert Vocabulary([], found.words, 8).encode([parse], ["all"]).x[:, 0].tolist() == [3, 1, 1, 0]
    assert len(found.table) == 4

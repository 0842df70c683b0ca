"""Folders of every released format version still open."""

from pathlib import Path

import wrg
from wrg.store import read_graphs

STORED = Path(__file__).with_name("stored")


def test_graphs_of_version_1():
    examples, settings = read_graphs(STORED / "graphs-1")
    first = examples[0]
    assert (len(examples), settings["parser"], first.mode) == (2, "en_core_web_sm", "all")
    assert (first.parse.tokens, first.parse.heads) == (["Ana", "sang", "and", "danced", "."], [1] * 5)
    assert list(first.gold) == ["Ana sang.", "Ana danced."]
    assert [(p.predicate, p.own, p.copied) for p in first.pieces] == [(1, {0, 1}, set()), (3, {3}, {0})]


def test_a_model_of_version_1():
    result = wrg.Splitter.load(STORED / "model-1").split("The club sold the land and won a prize.")
    assert result.simple == ["The club sold the land.", "The club won a prize."]

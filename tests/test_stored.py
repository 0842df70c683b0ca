"""Folders of every released format version still open."""

from pathlib import Path

import pytest

import wrg
from wrg.benchmarks.baselines.loading import load_baseline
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


@pytest.mark.parametrize("name", ["model-2-bilstm", "model-2-bert"])
def test_a_model_of_version_2(name):
    result = wrg.Splitter.load(STORED / name).split("The club sold the land and won a prize.")
    assert result.simple == ["The club sold the land.", "Club won a prize."]


def test_a_baseline_of_version_1():
    (sentences,) = load_baseline(str(STORED / "baseline-1"))(["The club sold the land and won a prize."])
    assert sentences == ["the club sold the land .", "the club won a prize ."]

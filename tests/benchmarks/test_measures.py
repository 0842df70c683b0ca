import numpy as np
import pytest

from wrg.benchmarks.abcd import sentences
from wrg.benchmarks.abcd.bertscore import Scorer
from wrg.benchmarks.abcd.edges import class_scores
from wrg.benchmarks.abcd.statistics import interval, paired_test
from wrg.files.pairs import Pair

GOLD = [
    Pair("Ana sang and danced.", ("Ana sang.", "Ana danced.")),
    Pair("Bo left and Cy hid.", ("Bo left.", "Cy hid.")),
    Pair("Di's here.", ("Di's here.",)),
    Pair("Ed ran and fell.", ("Ed ran.", "Ed fell.")),
]


def test_sentence_measures_by_hand():
    outputs = [["Ana danced.", "She sang."], ["Bo left."], ["Di 's here ."], []]
    pairs = {pair for result in sentences.comparisons(GOLD, outputs) for pair in result.pairs}
    found = sentences.measure(GOLD, outputs, {pair: 1 if pair[0] == pair[1] else 0.8 for pair in pairs}, 0)
    means = {name: values[0] for name, values in found["all"].items()}
    assert (means["match"], means["exact"], means["bertscore"]) == (50, 25, (90 + 50 + 100 + 0) / 4)
    assert means["bertscore_paired"] == pytest.approx((90 + 100 + 100) / 3, abs=0.01)
    assert found["each_bleu"][1:] == [50, 100, 0] and found["new_words"] == 12.5
    assert (found["right_count"]["split"], found["right_count"]["count"]) == (3, 1)
    assert found["right_count"]["bertscore"] == [90, 90, 90]


def test_class_scores_by_hand():
    found = class_scores(np.array([[8, 2, 0, 0], [1, 1, 0, 0], [0, 0, 5, 0], [3, 0, 0, 0]]))
    assert found["precision"] == [0.6667, 0.3333, 1, 0] and found["recall"] == [0.8, 0.5, 1, 0]
    assert found["macro_f1"] == pytest.approx((16 / 22 + 0.4 + 1) / 4, abs=1e-4)


def test_an_interval_is_near_the_normal_one():
    assert interval([0, 100] * 200, 0) == pytest.approx([50, 45.1, 54.9], abs=0.5)
    assert interval([], 0) is None


def test_the_paired_test_sees_a_small_steady_gain_and_not_noise():
    scores = np.random.default_rng(0).uniform(0, 99, 200)
    assert paired_test(scores + 1, scores, 0) < 0.01
    assert paired_test(scores, scores[::-1], 0) > 0.5 and paired_test(scores, scores, 0) == 1


def test_bertscore_agrees_with_its_package(tiny_bert):
    import bert_score

    pair = ("the club won a prize", "the club paid the fine")
    expected = bert_score.score([pair[0]], [pair[1]], model_type=str(tiny_bert), num_layers=2)[2].item()
    assert expected < 0.95
    found = Scorer(str(tiny_bert), 2, "cpu")([pair, ("a", "a")])
    assert found == pytest.approx({pair: expected, ("a", "a"): 1}, abs=0.005)

import numpy as np
import pytest
from nltk.metrics import AnnotationTask, interval_distance
from nltk.translate.bleu_score import sentence_bleu as nltk_bleu

from wrg.simplify.curate import BINS, bin_of, sentence_bleu
from wrg.simplify.design import scale_sizes
from wrg.simplify.findings import Comparison, Findings, paired_p
from wrg.simplify.ratings import krippendorff_alpha


def test_sentence_bleu_is_that_of_nltk():
    output, reference = (
        "the old mill by the river shut down in may",
        "the old mill by the river closed in may",
    )
    expected = nltk_bleu([reference.split()], output.split())
    assert sentence_bleu(output.split(), [reference.split()]) == pytest.approx(expected, abs=1e-6)
    assert sentence_bleu(("it", "rains"), [("it", "rains")]) == 1


def test_a_bin_holds_its_upper_edge():
    found = [BINS[bin_of(bleu)] for bleu in (0, 0.3, 0.300001, 0.9, 1)]
    assert found == ["[0, 0.3]", "[0, 0.3]", "(0.3, 0.4]", "(0.8, 0.9]", "(0.9, 1]"]


def test_sizes_scale_only_when_they_and_their_tuning_sets_do_not_fit():
    assert scale_sizes([2000, 10000], 11000) == (2000, 10000)
    assert scale_sizes([2000, 10000], 3300) == (600, 3000)


def test_agreement_is_that_of_nltk():
    units = [[1, 2, 2], [4, 5], [3, 3, 5], [1, 1], [2]]
    data = [(rater, item, mark) for item, unit in enumerate(units) for rater, mark in enumerate(unit)]
    assert krippendorff_alpha(units) == pytest.approx(AnnotationTask(data, interval_distance).alpha())
    assert krippendorff_alpha([[1], [2]]) is None


def test_paired_t_tests():
    # Differences 1, 2, 3 give t = 2 * sqrt(3) on two degrees of freedom.
    assert paired_p(np.array([2.0, 7, 4]), np.array([1.0, 5, 1])) == pytest.approx(1 - (12 / 14) ** 0.5)
    assert paired_p(np.ones(3), np.ones(3)) == 1


def test_holms_correction_and_the_share_of_variance():
    tests = [Comparison("bin", "a", "b", 0, p) for p in (0.01, 0.03, 0.04)]
    findings = Findings({}, tests, np.array([[0.0, 1], [3, 4]]))
    assert findings.significant("bin") == (3, 3, 1)
    assert findings.explained() == pytest.approx((0.9, 0.1))

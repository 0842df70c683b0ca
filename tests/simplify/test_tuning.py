import numpy as np
import pytest
import sacrebleu

from wrg.sari import count_grams
from wrg.simplify.lm import kneser_ney
from wrg.simplify.mert import Pool, optimise
from wrg.simplify.phrases import Rule
from wrg.simplify.system import System
from wrg.simplify.tuning import BleuCounter, bleu_of_counts, tune


def random_pool(rng):
    sizes = rng.integers(1, 8, 12)
    # Whole numbers give parallel lines, as counts of words do.
    features = [np.c_[rng.normal(size=(n, 2)), rng.integers(0, 3, n)] for n in sizes]
    return Pool(features, [rng.integers(1, 20, (n, 2)) for n in sizes], lambda c: c[..., 0] / c[..., 1])


@pytest.mark.parametrize("seed", range(6))
def test_no_point_of_a_fine_grid_beats_the_line_search(seed):
    rng = np.random.default_rng(seed)
    pool, weights, direction = random_pool(rng), rng.normal(size=3), np.eye(3)[seed % 3]
    step = pool.line_search(weights, direction, -2, 5)
    assert -2 <= step <= 5
    grid = [pool.score(weights + at * direction) for at in np.linspace(-2, 5, 700)]
    assert pool.score(weights + step * direction) >= max(grid) > min(grid)


@pytest.mark.parametrize("seed", range(4))
def test_optimising_gains_and_keeps_signs_and_frozen_weights(seed):
    rng = np.random.default_rng(seed)
    pool, start = random_pool(rng), np.array([1.0, 1.0, 0.0])
    weights = optimise(pool, start, np.array([True, True, False]), np.array([True, False, True]), rng)
    assert pool.score(weights) > pool.score(start)
    assert weights[1] >= 0
    assert weights[2] == 0


def test_bleu_is_that_of_sacrebleu():
    outputs = ["the cat sat on the mat mat", "a dog ran off"]
    gold = [
        ["the cat sat on a mat all day long", "my cat sat on the mat at ten"],
        ["a dog ran off home", "go"],
    ]
    counts = [
        BleuCounter([tuple(text.split()) for text in answers]).count(
            count_grams(out.split()), len(out.split())
        )
        for out, answers in zip(outputs, gold, strict=True)
    ]
    expected = sacrebleu.corpus_bleu(outputs, list(zip(*gold, strict=True))).score
    assert bleu_of_counts(np.sum(counts, axis=0)) == pytest.approx(expected)


TEXT = "we will all soon go and purchase the boat"
SIMPLE = TEXT.replace("purchase", "buy")
SYSTEM = System(
    table={"purchase": [Rule("purchase", (0.9,) * 4, 9), Rule("buy", (0.1,) * 4, 1)]},
    model=kneser_ney([tuple(TEXT.split()), tuple(SIMPLE.split())]),
    longest=1,
    names=None,
    stack_size=10,
    distortion_limit=0,
)


@pytest.mark.parametrize("metric", ["bleu", "sari"])
def test_tuning_learns_to_make_the_change_that_the_references_make(metric):
    assert " ".join(SYSTEM.translate(TEXT)[0].words) == TEXT
    tuned, score = tune(SYSTEM, [(TEXT, [SIMPLE])], metric=metric, rounds=2, n_best=5)
    assert " ".join(tuned.translate(TEXT)[0].words) == SIMPLE
    assert score == pytest.approx(100)


@pytest.mark.parametrize(("floor", "expected"), [(0, SIMPLE), (95, TEXT)])
def test_a_bleu_floor_holds_sari_back(floor, expected):
    examples = [(TEXT, [TEXT, "so buy the boat"])]
    tuned, _ = tune(SYSTEM, examples, metric="sari", rounds=2, n_best=5, min_bleu=floor)
    assert " ".join(tuned.translate(TEXT)[0].words) == expected

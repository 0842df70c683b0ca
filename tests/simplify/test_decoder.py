import random

import numpy as np
import pytest

from wrg.simplify.decoder import decode, feature_values
from wrg.simplify.features import LN10, START_WEIGHTS, collect_options
from wrg.simplify.lm import END, START, kneser_ney
from wrg.simplify.phrases import Rule

WEIGHTS = tuple(START_WEIGHTS.values())


def problem(seed):
    rng = random.Random(seed)
    model = kneser_ney(tuple(rng.choices("wxyz", k=5)) for _ in range(12))
    source = tuple("abcde"[: rng.randint(2, 5)])
    table = {
        " ".join(source[start:end]): [
            Rule(
                " ".join(rng.choices("wxyz", k=rng.randint(1, 2))),
                tuple(rng.uniform(0.1, 1) for _ in "1234"),
                2,
            )
            for _ in range(rng.randint(0, 2))
        ]
        for start in range(len(source))
        for end in range(start + 1, len(source) + 1)
    }
    weights = [rng.uniform(0, 1) for _ in WEIGHTS[:-1]] + [rng.uniform(0, 0.2)]
    return source, collect_options(source, table, 3, model, weights), model, weights


def exhaustive(size, options, model, weights, limit, walls):
    """The best score of every output, by trying each order of options."""
    best = {}

    def extend(left, last, words, score):
        if not left:
            score += weights[-2] * LN10 * model.score((START,), (*words, END))[0]
            best[words] = max(score, best.get(words, -np.inf))
        for option in options:
            taken, jump = set(range(option.start, option.end)), abs(option.start - last)
            if not taken <= left or jump > limit:
                continue
            passed = range(min(left), option.end)
            if option.start == min(left) or (len(passed) <= limit and not walls & set(passed)):
                extend(
                    left - taken, option.end, words + option.words, score + option.score - weights[-1] * jump
                )

    extend(set(range(size)), 0, (), 0.0)
    return best


@pytest.mark.parametrize(("limit", "walls"), [(0, set()), (3, set()), (6, set()), (6, {2})])
@pytest.mark.parametrize("seed", range(12))
def test_n_best_lists_equal_exhaustive_search(seed, limit, walls):
    source, options, model, weights = problem(seed)
    truth = exhaustive(len(source), options, model, weights, limit, walls)
    search = {"stack_size": 500, "distortion_limit": limit, "walls": sum(1 << at for at in walls)}
    found = decode(options, model, weights, n_best=10, **search)
    assert [out.score for out in found] == pytest.approx(sorted(truth.values(), reverse=True)[:10])
    assert len({out.words for out in found}) == len(found)
    for out in found:
        assert out.score == pytest.approx(truth[out.words])
        assert out.score == pytest.approx(feature_values(out, model) @ weights)
    assert decode(options, model, weights, **search)[0].score == pytest.approx(found[0].score)


@pytest.mark.parametrize("seed", range(12))
def test_the_smallest_stack_still_covers_each_word_once(seed):
    source, options, model, weights = problem(seed)
    (best,) = decode(options, model, weights, stack_size=1, distortion_limit=3)
    assert sorted(at for o in best.options for at in range(o.start, o.end)) == list(range(len(source)))


def test_future_cost_keeps_a_small_stack_from_starting_with_the_easy_word():
    model = kneser_ney([("x", "y"), ("y", "x")])
    table = {"hard": [Rule("x", (1e-6,) * 4, 1)], "easy": [Rule("y", (1.0,) * 4, 1)]}
    options = collect_options(("hard", "easy"), table, 1, model, WEIGHTS)
    assert decode(options, model, WEIGHTS, stack_size=1, distortion_limit=6)[0].words == ("x", "y")

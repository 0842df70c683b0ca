import random
from itertools import product

import numpy as np
import pytest
from nltk.translate import AlignedSent, IBMModel1, gdfa
from nltk.translate.phrase_based import phrase_extraction

from wrg.errors import InputError
from wrg.simplify.align import NULL_PROBABILITY, Aligner, forward_backward
from wrg.simplify.links import align, grow_diag_final_and, read_pharaoh
from wrg.simplify.phrases import build_table, phrase_spans


def bitext(*pairs):
    return [tuple(tuple(side.split()) for side in pair.split(" > ")) for pair in pairs]


def random_links(rng, sources, targets, n):
    return {(rng.randrange(sources), rng.randrange(targets)) for _ in range(n)}


def test_model_1_learns_what_nltk_learns():
    rng = random.Random(0)
    pairs = [
        (tuple(rng.choices("abcdef", k=rng.randint(1, 4))), tuple(rng.sample("UVWXYZ", rng.randint(1, 5))))
        for _ in range(30)
    ]
    aligner = Aligner(pairs)
    for _ in range(3):
        aligner.step_model1()
    oracle = IBMModel1([AlignedSent(list(target), list(source)) for source, target in pairs], 3)
    for source, target in pairs:
        for given, word in product((None, *source), target):
            assert aligner.probability(word, given) == pytest.approx(oracle.translation_table[word][given])


def test_forward_backward_equals_summing_over_every_path():
    rng = np.random.default_rng(0)
    emissions, first, moves = rng.random((2, 4, 4)), rng.dirichlet([1] * 3), rng.dirichlet([1] * 3, 3)
    lengths = (4, 2)
    posterior, expected = np.zeros_like(emissions), np.zeros_like(moves)
    for row, length in enumerate(lengths):
        paths = {}
        for path in product(product(range(3), (True, False)), repeat=length):
            chance = 1.0
            for j, (i, linked) in enumerate(path):
                step = first[i] if j == 0 else moves[path[j - 1][0], i] if linked else path[j - 1][0] == i
                chance *= step * abs(linked - NULL_PROBABILITY) * emissions[row, j, (i + 1) * linked]
            paths[path] = chance
        total = sum(paths.values())
        for path, chance in paths.items():
            for j, (i, linked) in enumerate(path):
                posterior[row, j, (i + 1) * linked] += chance / total
                if j and linked:
                    expected[path[j - 1][0], i] += chance / total
    found = forward_backward(emissions, np.arange(4) < np.array(lengths)[:, None], first, moves)
    np.testing.assert_allclose(found[0], posterior, atol=1e-12)
    np.testing.assert_allclose(found[1], expected)


def test_the_hmm_tells_repeated_words_apart_by_position():
    pairs = bitext(
        "the cat pursued the rat > the cat chased the rat",
        "a dog pursued a cat > a dog chased a cat",
        "the rat ran > the rat ran",
    )
    assert align(pairs)[0] == {(n, n) for n in range(5)}


@pytest.mark.parametrize("aligner", ["hmm", "ibm4"])
def test_links_run_from_source_to_target(aligner):
    pairs = bitext("a b > B A", "a c > C A", "b c > C B", "a > A", "b > B", "c > C", "a b c > C B A") * 2
    assert align(pairs, aligner)[6] == {(0, 2), (1, 1), (2, 0)}


def test_growing_takes_neighbours_and_the_final_step_only_wholly_new_links():
    shared = {(0, 0), (1, 1)}
    forward = shared | {(1, 2), (0, 1), (5, 5)}
    backward = shared | {(2, 3), (7, 5), (4, 0)}
    assert grow_diag_final_and(forward, backward) == shared | {(1, 2), (2, 3), (5, 5)}


def test_merged_links_lie_within_nltks():
    # NLTK does not check that a link brings a new word, so its answer is only an upper bound.
    rng = random.Random(1)
    for _ in range(50):
        shared = random_links(rng, 6, 6, 3)
        both = [shared | random_links(rng, 6, 6, 3) for _ in range(2)]
        oracle = gdfa.grow_diag_final_and(6, 6, *(" ".join(f"{i}-{j}" for i, j in links) for links in both))
        assert shared <= grow_diag_final_and(*both) <= set(oracle)


@pytest.mark.parametrize("longest", [2, 3, 7])
def test_phrases_are_those_of_nltk(longest):
    rng = random.Random(longest)
    for _ in range(60):
        links = random_links(rng, 6, 7, rng.randint(1, 6))
        oracle = phrase_extraction("a b c d e f", "A B C D E F G", sorted(links))
        spans = [(*source, *target) for source, target, _, _ in oracle]
        short = [span for span in spans if max(span[1] - span[0], span[3] - span[2]) <= longest]
        assert sorted(phrase_spans(links, 6, 7, longest)) == sorted(short)


def test_probabilities_and_lexical_weights():
    pairs = bitext("a > x", "a > x", "a > y", "b > y", "a b > y z")
    links = [{(0, 0)}] * 4 + [{(0, 0), (1, 0)}]
    rules = {rule.target: rule for rule in build_table(pairs, links, 2)["a b"]}
    # Links: a-x twice, a-y twice, b-y twice; z is the only unlinked word.
    assert rules["y z"].scores == pytest.approx((1, 0.5 * 0.5, 0.5, (0.5 + 1) / 2))
    assert rules["y"].scores[0] == pytest.approx(1 / 3)
    assert build_table(pairs, links, 2, min_count=2) == {"a": [("x", (1, 1, 2 / 3, 0.5), 2)]}


def test_pharaoh_files(tmp_path):
    pairs, path = bitext("a b > x", "c > y", "d > y z"), tmp_path / "links"
    path.write_text("0-0 1-0\r\n\r\n0-1\r\n")
    assert read_pharaoh(path, pairs) == [{(0, 0), (1, 0)}, set(), {(0, 1)}]
    path.write_text("0-0\n\n\n")
    assert read_pharaoh(path, pairs) == [{(0, 0)}, set(), set()]
    for text, problem in [
        ("0-0\n0-1\n0-0", "line 2: 0-1 lies outside"),
        ("0:0\n\n0-0", "line 1"),
        ("0-0", "3"),
    ]:
        path.write_text(text)
        with pytest.raises(InputError, match=problem):
            read_pharaoh(path, pairs)

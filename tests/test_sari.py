import random
from collections import Counter

import numpy as np
import pytest
import sacrebleu

from wrg.errors import WrgError
from wrg.sari import score_simplicity


def slow_sari(sources, outputs, references):
    """The definition, one n-gram at a time. A reference casts one vote for each copy that it holds."""
    scores = []
    for n in (1, 2, 3, 4):

        def grams(text, n=n):
            words = text.split()
            return Counter(" ".join(words[at : at + n]) for at in range(len(words) - n + 1))

        made, wanted = {"add": [], "keep": [], "delete": []}, {"add": [], "keep": [], "delete": []}
        for source, output, answers in zip(sources, outputs, references, strict=True):
            for gram in {gram for text in (source, output, *answers) for gram in grams(text)}:
                had = grams(source)[gram] * len(answers)
                votes = grams(output)[gram] * len(answers), sum(grams(text)[gram] for text in answers)
                for side, has in zip((made, wanted), votes, strict=True):
                    side["add"].append(has > 0 and not had)
                    side["keep"].append(min(had, has))
                    side["delete"].append(max(had - has, 0))
        for operation in made:
            hits = sum(map(min, made[operation], wanted[operation]))
            scores.append(hits and 2 * hits / (sum(made[operation]) + sum(wanted[operation])))
    return 100 * np.mean(scores)


@pytest.mark.parametrize("seed", range(5))
def test_agrees_with_the_definition_and_with_sacrebleu(seed):
    rng = random.Random(seed)

    def texts(n):
        return [" ".join(rng.choices("abc", k=rng.randint(5, 12))) for _ in range(n)]

    sources, outputs, references = texts(5), texts(5), [texts(3) for _ in range(5)]
    scores = score_simplicity(sources, outputs, references)
    assert scores.sari == pytest.approx(slow_sari(sources, outputs, references))
    assert scores.sari_unchanged == pytest.approx(slow_sari(sources, sources, references))
    streams = list(zip(*references, strict=True))
    assert scores.bleu == pytest.approx(sacrebleu.corpus_bleu(outputs, streams).score)
    assert scores.bleu_unchanged == pytest.approx(sacrebleu.corpus_bleu(sources, streams).score)


def test_the_reference_itself_scores_100():
    simple = "we will all soon go and buy the boat"
    scores = score_simplicity(["we will all soon go and purchase the boat"], [simple], [[simple]])
    assert (scores.sari, scores.length, scores.reworded) == (100, 1, 100)


def test_undoing_penn_tokens_is_not_simplifying():
    penn = "ann 's dog -lrb- a pug -rrb- did n't `` bark '' ."
    scores = score_simplicity([penn], ["Ann's dog (a pug) didn't \"bark\"."], [["ann 's dog was quiet ."]])
    assert (scores.sari, scores.length, scores.reworded) == (scores.sari_unchanged, 1, 0)


def test_sentences_may_differ_in_their_number_of_references():
    sources = ["the old mill shut down", "a new road runs past it"]
    scores = score_simplicity(sources, sources, [["the mill shut", sources[0]], [sources[1]]])
    assert scores.bleu == pytest.approx(100)


@pytest.mark.parametrize("arguments", [(["a"], [], [["a"]]), ([], [], []), (["a"], ["a"], ["a"])])
def test_mismatched_input_is_refused(arguments):
    with pytest.raises(WrgError):
        score_simplicity(*arguments)

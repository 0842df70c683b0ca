import random
from itertools import product

import pytest
from nltk.lm import KneserNeyInterpolated
from nltk.util import everygrams

from wrg.errors import InputError
from wrg.simplify.arpa import arpa_lines, read_arpa
from wrg.simplify.lm import END, START, UNKNOWN, kneser_ney

RNG = random.Random(0)
WORDS = "abcdefghijklmnopqrst"
TEXT = [tuple(RNG.choices(WORDS, range(1, 21), k=RNG.randint(1, 9))) for _ in range(200)]

ARPA = """made elsewhere
\\data\\
ngram 1=4
ngram 2=1
ngram 3=1

\\1-grams:
-99 <s> -0.5
-1 </s>
-2 a -0.25
-3 b

\\2-grams:
-0.5 <s> a

\\3-grams:
-0.125 a b </s>

\\end\\
"""


def test_probabilities_are_those_of_nltk():
    padded = [(START, *sentence, END) for sentence in TEXT]
    oracle = KneserNeyInterpolated(3, discount=0.6)
    oracle.fit([everygrams(words, max_len=3) for words in padded], [START, END, *WORDS])
    model = kneser_ney(TEXT, discount=0.6)
    for a, b, word in product("cst", "drt", ["e", "s", "t", END]):
        # NLTK keeps nothing for unknown words, which is one count in about 350.
        assert 10 ** model.score((a, b), (word,))[0] == pytest.approx(oracle.score(word, (a, b)), rel=0.004)


@pytest.mark.parametrize("min_count", [1, 2])
def test_every_context_sums_to_one(min_count):
    model = kneser_ney(TEXT, min_count=min_count)
    for context in [(), (START,), (START, "t"), ("t", "s"), ("a", "a"), (UNKNOWN, "t")]:
        chances = [10 ** model.score(context, (word,))[0] for word in (*WORDS, END, "unheard")]
        assert sum(chances) == pytest.approx(1)


def test_a_shortened_state_scores_like_the_whole_history():
    model = kneser_ney(TEXT, min_count=2)
    for sentence in TEXT[:30]:
        words = (START, *reversed(sentence), END)
        apart = [model.score(words[max(at - 2, 0) : at], (words[at],))[0] for at in range(1, len(words))]
        assert model.score((START,), words[1:])[0] == pytest.approx(sum(apart))


def test_arpa_round_trip(tmp_path):
    model = kneser_ney(TEXT)
    (tmp_path / "lm").write_text("".join(arpa_lines(model)))
    again = read_arpa(tmp_path / "lm")
    assert again.grams == pytest.approx(model.grams)
    assert again.backoffs == pytest.approx(model.backoffs)


def test_a_pruned_arpa_file_without_unk(tmp_path):
    (tmp_path / "lm").write_text(ARPA)
    model = read_arpa(tmp_path / "lm")
    assert model.score((START,), ("a", "b", END))[0] == -0.5 + (-0.25 - 3) - 0.125
    assert model.score((), ("unheard",))[0] == -3


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ("\\end\\", "", "cut short"),
        ("\\data\\", "", "not an ARPA file"),
        ("-3 b\n", "", "promises 4 1-grams"),
        ("-3 b", "nan b", "line 11"),
        ("-0.5 <s> a", "-0.5 a", "line 14"),
        ("-1 </s>", "-1 c", "no 1-gram </s>"),
    ],
)
def test_damaged_arpa_files(tmp_path, old, new, problem):
    (tmp_path / "lm").write_text(ARPA.replace(old, new))
    with pytest.raises(InputError, match=problem):
        read_arpa(tmp_path / "lm")

import pytest

from wrg import WrgError
from wrg.files.pairs import Pair
from wrg.metrics import normalise, score

GOLD = Pair("", ("Ana sang.", "Ben didn't dance."))


@pytest.mark.parametrize(
    ("predicted", "match", "bleu", "exact", "verbatim"),
    [
        (["Ben didn't dance.", "Ana sang."], 100, 100, 100, 100),
        (["ana sang .", "ben did n't dance ."], 100, 100, 100, 0),
        (["Ana sang."], 0, 50, 0, 0),
        (["Ana sang.", "Ben didn't dance.", "Cats purr.", "Dogs bark."], 0, 50, 0, 0),
        (["Ana sang.", "Ben didn't"], 100, 80.33, 0, 0),
        ([], 0, 0, 0, 0),
        (["", "..."], 0, 0, 0, 0),
    ],
)
def test_known_scores(predicted, match, bleu, exact, verbatim):
    found = score([GOLD], [predicted])["all"]
    assert (found.match, found.exact, found.verbatim) == (match, exact, verbatim)
    assert found.bleu == pytest.approx(bleu, abs=0.01)


def test_the_best_answer_counts_and_kinds_are_apart():
    gold = [Pair("", ("A b.",), (("C d.", "E f g h."),), kind="x"), Pair("", ("A b.",), kind="y")]
    table = score(gold, [["C d.", "E f g h."], ["Q r s."]])
    assert {kind: scores.exact for kind, scores in table.items()} == {"x": 100, "y": 0, "all": 50}
    assert table["all"].tokens == 3


def test_tokenising_changes_nothing():
    assert (
        normalise("It ’s John 's , is n't it ?") == normalise("It's John's, isn't it?") == "its johns isnt it"
    )


def test_counts_must_agree():
    with pytest.raises(WrgError, match="0 predictions for 1"):
        score([GOLD], [])

"""The guards are given wrong splits, as a network might make them."""

import pytest

from wrg.pieces import Piece
from wrg.segment.guards import guard
from wrg.segment.render import render


def guarded(parser, text, *marked, mode="faithful", threshold=0.5, confidence=1.0):
    """Each of `marked` lists a piece's tokens: `*` marks the predicate, and `+` a copy."""
    (parse,) = parser.parse([text])
    pieces = []
    for spec in marked:
        piece, at = Piece(0, set(), confidence=confidence), 0
        for item in spec.split():
            at = parse.tokens.index(item.lstrip("*+"), at)
            (piece.copied if item[0] == "+" else piece.own).add(at)
            piece.predicate = at if item[0] == "*" else piece.predicate
        pieces.append(piece)
    return [(render(parse, piece)[0], piece.reason) for piece in guard(parse, pieces, mode, threshold)]


@pytest.mark.parametrize(
    ("reason", "text", "marked"),
    [
        ("lost_word", "It closes unless we pay.", ["It *closes", "we *pay"]),
        ("lost_word", "We left and nobody came.", ["We *left", "*came"]),
        ("lost_word", "We left and Ana came home.", ["We *left", "Ana *came"]),
        ("fragment", "If it rains, we stay.", ["If it *rains", "we *stay"]),
        ("fragment", "We left because Ana came.", ["We *left because", "Ana *came"]),
        ("fragment", "We met Ana, who sang.", ["We *met Ana", "+Ana who *sang"]),
        ("fragment", "Ana sang and danced.", ["Ana *sang", "*danced"]),
        ("fragment", "Ana left, slamming the door.", ["Ana *left", "+Ana *slamming the door"]),
        ("quotation", '"We won and they lost," she said.', ["We *won", "they *lost she said"]),
        ("quotation", "It sold (we won and they lost).", ["It *sold we won", "they *lost"]),
        ("alternative", "He quit or died.", ["He *quit", "+He *died"]),
        ("alternative", "He quit, fled or died.", ["He *quit", "+He *fled", "+He *died"]),
        ("quantifier", "No one lied and won.", ["No one *lied", "+No +one *won"]),
        ("restrictive", "Men who lie fail.", ["+Men *lie", "Men *fail"]),
        ("question", "Did he quit because she lied?", ["Did he *quit", "she *lied"]),
        ("negation", "He did not quit because she lied.", ["He did not *quit", "she *lied"]),
        ("negation", "You must not drink and drive.", ["You must not *drink", "+You +must +not *drive"]),
        ("conditional", "If it rains, we stay and they go.", ["If it rains we *stay", "they *go"]),
        ("negation", "You must not sit and eat.", ["You must not *sit", "+You +must *eat"]),
        ("conditional", "Touch it and I will shout.", ["*Touch it", "I will *shout"]),
        ("reported", "Ana said, we lost.", ["Ana *said", "we *lost"]),
        ("complement", "We left just because it rained.", ["We *left just", "it *rained"]),
        ("fragment", "We know Ana sang.", ["We *know", "Ana *sang"]),
        ("fragment", "We left and Ana sang old songs.", ["We *left old", "Ana *sang songs"]),
        ("fragment", "We will get it signed and posted.", ["We will *get it signed", "+We +will *posted"]),
        (
            "fragment",
            "We met one who fell but who, sadly, lied.",
            ["We *met one who fell", "who sadly *lied"],
        ),
        ("fragment", "There are jobs and pay rises.", ["There *are jobs", "+There *pay rises"]),
        ("ellipsis", "Ana passed, but Ben did not.", ["Ana *passed", "Ben *did not"]),
        ("comparative", "The more I read, the less I know.", ["The more I *read", "the less I *know"]),
        ("reported", "It broke and we fled, police said.", ["It *broke", "we *fled police said"]),
        ("reported", "He claims it broke and we fled.", ["He *claims it broke", "we *fled"]),
    ],
)
def test_a_harmful_split_is_vetoed(parser, reason, text, marked):
    assert guarded(parser, text, *marked) == [(text, reason)]


@pytest.mark.parametrize(
    ("text", "marked", "expected"),
    [
        ("We left and Ana never came.", ["We *left", "Ana *came"], "We left. Ana never came."),
        ("We left and Ana came.", ["We *left and", "Ana *came"], "We left. Ana came."),
        ("Even though we left, Ana came.", ["Even we *left", "Ana *came"], "We left. Ana came."),
        (
            "We have paid and Ana is here.",
            ["We have *paid", "+We +have Ana *is here"],
            "We have paid. Ana is here.",
        ),
        ("He smiled and paid us.", ["He *smiled +us", "+He *paid us"], "He smiled. He paid us."),
    ],
)
def test_a_slip_at_a_joint_costs_no_split(parser, text, marked, expected):
    assert " ".join(text for text, _ in guarded(parser, text, *marked)) == expected


def test_only_the_faulty_part_is_rejoined(parser):
    found = guarded(parser, "We left, but Ana quit or died.", "We *left", "Ana *quit", "+Ana *died")
    assert found == [("We left.", None), ("Ana quit or died.", "alternative")]


def test_a_copy_is_a_whole_phrase(parser):
    found = guarded(parser, "The old mill burned and collapsed.", "The old mill *burned", "+mill *collapsed")
    assert found[1] == ("The old mill collapsed.", None)


@pytest.mark.parametrize("mode", ["faithful", "all"])
def test_a_word_is_never_cut(parser, mode):
    marked = ["The co - op wo n't *buy", "+op +wo *sell"]
    assert (
        guarded(parser, "The co-op won't buy or sell.", *marked, mode=mode)[1][0] == "The co-op won't sell."
    )


def test_the_threshold(parser):
    arguments = (parser, "We left and Ana came.", "We *left", "Ana *came")
    assert len(guarded(*arguments, confidence=0.7, threshold=0.6)) == 2
    assert guarded(*arguments, confidence=0.7, threshold=0.8) == [("We left and Ana came.", "low_confidence")]

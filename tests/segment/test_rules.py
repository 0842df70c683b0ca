"""One construction a row. The small parser gets these sentences right, so a failure is the rules'."""

import pytest

from wrg.segment.render import render
from wrg.segment.rules.teacher import analyse


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The rain stopped and we went out.", "The rain stopped. We went out."),
        ("The road was wet; however, we drove on.", "The road was wet. We drove on."),
        ("It was late, so we went home.", "It was late. We went home."),
        ("I left the key, so you can get in.", "I left the key. You can get in."),
        ("She washed the car, fed the dog and left.", "She washed the car. She fed the dog. She left."),
        ("They have sold the farm and bought a boat.", "They have sold the farm. They have bought a boat."),
        ("It may harm the liver and weaken the heart.", "It may harm the liver. It may weaken the heart."),
        ("He did not call us or write to her.", "He did not call us. He did not write to her."),
        ("She did not come but sent a card.", "She did not come. She sent a card."),
        ("He never praised us and paid us badly.", "He never praised us. He paid us badly."),
        ("She not only wrote it but also sang it.", "She wrote it. She sang it."),
        (
            "In Peru, we hired a guide and rented a van.",
            "In Peru, we hired a guide. In Peru, we rented a van.",
        ),
        ("He designed and built the bridge.", "He designed the bridge. He built the bridge."),
        ("He reportedly took the cash and hid it.", "He reportedly took the cash. He reportedly hid it."),
        ("We stayed in because it rained.", "We stayed in. It rained."),
        ("Even though it was old, the roof held.", "It was old. The roof held."),
        ("We cheered after she scored.", "We cheered. She scored."),
        ("My aunt, who lives in Rome, is a judge.", "My aunt lives in Rome. My aunt is a judge."),
        ("I met the mayor's son, who is six.", "I met the mayor's son. The mayor's son is six."),
        ("We rested, and we will leave if it rains.", "We rested. We will leave if it rains."),
    ],
)
def test_splits(rules, text, expected):
    assert " ".join(rules.split(text).simple) == expected


@pytest.mark.parametrize(
    ("reason", "text"),
    [
        ("conditional", "The shop will close unless sales improve."),
        ("conditional", "If it rains, we stay inside and read books."),
        ("time", "The light comes on when the door opens."),
        ("time", "She left before the film ended."),
        ("nonfactual", "He talks as if he knows her."),
        ("alternative", "She forgot the date or missed the bus."),
        ("negation", "You must not drink and drive."),
        ("negation", "She did not leave because she was bored."),
        ("quantifier", "Few players trained hard and won medals."),
        ("restrictive", "People who smoke die younger."),
        ("relative", "I liked the book, which I read twice."),
        ("clausal_relative", "The firm closed the canteen, which annoyed the staff."),
        ("complement", "He claims that the vote was rigged and the judges were bribed."),
        ("reported", "The wall fell and the road closed, police said."),
        ("ellipsis", "Ana passed, but Ben did not."),
        ("comparative", "It costs more than we expected."),
        ("question", "Did she leave because he lied?"),
    ],
)
def test_keeps(rules, reason, text):
    assert [(clause.text, clause.reason) for clause in rules.split(text)] == [(text, reason)]


@pytest.mark.parametrize(
    ("spec", "expected"),
    [
        (
            "It/PRP/nsubj/limits limits/VBZ/ROOT/ risk/NN/dobj/limits and/CC/cc/limits caps/NNS/conj/limits "
            "fees/NNS/dobj/caps ././punct/limits",
            ["It limits risk.", "It caps fees."],
        ),
        (
            "It/PRP/nsubj/runs runs/VBZ/ROOT/ well/RB/advmod/runs and/CC/cc/runs sells/VBZ/conj/runs "
            ",/,/punct/sells "
            "although/IN/mark/leaks it/PRP/nsubj/leaks leaks/VBZ/conj/sells ././punct/runs",
            ["It runs well.", "It sells.", "It leaks."],
        ),
        (
            "If/IN/mark/stop it/PRP/nsubj/fails fails/VBZ/dep/stop ,/,/punct/stop we/PRP/nsubj/stop "
            "stop/VBP/ROOT/ ././punct/stop",
            ["If it fails, we stop."],
        ),
    ],
)
def test_regular_parser_mistakes_are_seen_through(tree, spec, expected):
    parse = tree(spec)
    assert [render(parse, piece)[0] for piece in analyse(parse).pieces] == expected

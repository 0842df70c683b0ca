"""What holds on any input, whatever the network or the parser makes of it."""

import random
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import wrg
from wrg.marks import scan_marks
from wrg.pieces import Piece
from wrg.segment import lexicon
from wrg.segment.clauses import clauses_of
from wrg.segment.guards import guard
from wrg.segment.results import Trace
from wrg.sentences import sentence_ranges

PHRASES = [
    *"Ana sang|the old mill burned|we didn't go|it's late|mRNA levels fell|iPhones sold|sold the co-op".split(
        "|"
    ),
    *"was ordained at 17|may leave|paid $4.50|not only|but also|who left|which fell|saw 😀|in Αθήνα".split(
        "|"
    ),
    *"and and and but or so because although if while after however no never ß x.org/a?b=1".split(),
    *', , , ; . ? ! " " “ ” ( ) [ ] — - \' ... :'.split(),
]
GAPS = [" "] * 8 + ["", "  ", "\t", "\u00a0", "\n", "\n\n"]
PROSE = st.lists(st.tuples(st.sampled_from(PHRASES), st.sampled_from(GAPS)), max_size=16).map(
    lambda parts: "".join(phrase + gap for phrase, gap in parts)
)
TEXTS = PROSE | PROSE | st.text(st.characters(), max_size=60)
MAY_GO = lexicon.CONNECTIVES | {"even", "not", "only", "also"}


def words(text):
    return re.findall(r"[^\W_]+", text)


def check(text, clauses, faithful):
    ranges = list(sentence_ranges(text))
    assert sorted({clause.sentence for clause in clauses}) == list(range(len(ranges)))
    owned = [0] * len(text)
    for index, clause in enumerate(clauses):
        start, end = ranges[clause.sentence]
        edges = [start, *(at for span in clause.spans for at in (span.start, span.end)), end]
        assert edges == sorted(edges) and 0 <= clause.confidence <= 1
        source, ours = (
            [w for span in clause.spans for w in words(text[span.start : span.end])],
            words(clause.text),
        )
        assert ours[1:] == source[1:]
        assert ours[:1] == source[:1] or (source[0].islower() and ours[0] == source[0].capitalize())
        assert set(source) <= set(words(text))
        for span in clause.spans:
            for at in range(span.start, span.end):
                owned[at] += not span.copied
        if link := clause.connective:
            assert text[link.start : link.end] == link.text and link.clause != index
            assert clauses[link.clause].sentence == clause.sentence
            assert not faithful or MAY_GO.issuperset(words(link.text.lower()))
            for at in range(link.start, link.end):
                owned[at] += 1
    for number, (start, end) in enumerate(ranges if faithful else ()):
        outputs = [clause.text for clause in clauses if clause.sentence == number]
        assert all(owned[at] == 1 for at in range(start, end) if text[at].isalnum() or text[at] == "😀")
        assert len(outputs) > 1 or outputs == [text[start:end]]
        if not any(scan_marks(text[start:end])[1:]):
            assert not any(any(scan_marks(output)[1:]) for output in outputs)


@pytest.fixture(scope="module", params=["faithful", "all", "rules"])
def any_splitter(request):
    return wrg.Splitter.load("rules") if request.param == "rules" else wrg.Splitter.load(mode=request.param)


@settings(max_examples=400)
@given(text=TEXTS)
def test_any_text(any_splitter, text):
    check(text, any_splitter.split(text).clauses, any_splitter.mode == "faithful")


@settings(max_examples=1000)
@given(text=PROSE, seed=st.integers(0, 999), mode=st.sampled_from(["faithful", "all"]))
def test_any_decision_of_a_network(parser, text, seed, mode):
    rng = random.Random(seed)
    text = next((text[a:b] for a, b in sentence_ranges(text)), "Go.")
    (parse,) = parser.parse([text])
    pieces = []
    for i in parse.words:
        if not pieces or rng.random() < 0.25:
            pieces.append(Piece(i, {i}))
        elif rng.random() > (0.8 if parse.lower[i] in MAY_GO else 0.03):
            rng.choice(pieces[-1:] * 9 + pieces).own.add(i)
    for piece in pieces:
        others = (i for other in pieces if other is not piece for i in other.own if i != other.predicate)
        piece.copied = {i for i in others if rng.random() < 0.15}
    trace = Trace(0, text, parse, pieces and guard(parse, pieces, mode, 0.5))
    if list(sentence_ranges(text)) == [(0, len(text))]:
        check(text, clauses_of(trace, 0, 0, mode), mode == "faithful")

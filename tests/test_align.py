import pytest

from wrg.align import align
from wrg.edits import Edit, distant_labels


def aligned(parser, source, *gold):
    source, *gold = parser.parse([source, *gold])
    pieces = align(source, gold)
    return pieces and [
        " ".join(f"+{source.tokens[i]}" if i in piece.copied else source.tokens[i] for i in piece.words)
        for piece in pieces
    ]


@pytest.mark.parametrize(
    ("source", "gold", "expected"),
    [
        ("The cat sat and purred.", ["The cat sat.", "The cat purred."], ["The cat sat", "+The +cat purred"]),
        ("He was tired and he was wet.", ["He was tired.", "He was wet."], ["He was tired", "he was wet"]),
        ("Ana sang and danced.", ["Ana sang.", "She danced."], ["Ana sang", "+Ana danced"]),
        ("Ana sang and Ben danced.", ["Ben danced.", "Ana sang well."], ["Ana sang", "Ben danced"]),
    ],
)
def test_gold_sentences_map_to_positions(parser, source, gold, expected):
    assert aligned(parser, source, *gold) == expected


def test_a_sentence_of_new_words_cannot_be_aligned(parser):
    assert aligned(parser, "Ana sang.", "Ana sang.", "Nothing matches here.") is None


def test_labels_have_all_four_edits(parser):
    source, *gold = parser.parse(["Ana sang and danced.", "Ana sang.", "Ana danced."])
    edits = distant_labels([source], [align(source, gold)])
    found = dict(zip(map(tuple, edits.edge_index.T.tolist()), edits.edit, strict=True))
    assert [found[edge] for edge in [(1, 0), (1, 3), (3, 0), (2, 2)]] == list(Edit)

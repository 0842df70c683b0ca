"""The examples that the shipped model learns from, corpus by corpus."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import islice
from pathlib import Path

from spacy.tokens import Doc

from wrg.benchmarks.recipe import prose
from wrg.benchmarks.recipe.composer import compose
from wrg.benchmarks.recipe.trees import take_stock
from wrg.corpora import fingerprint
from wrg.files.pairs import read_pairs
from wrg.parse import Parse
from wrg.parser import Parser, from_tokens
from wrg.pieces import Piece
from wrg.segment.building import align_pairs
from wrg.segment.guards import guard
from wrg.segment.render import render
from wrg.segment.rules.teacher import analyse, reasons_to_keep
from wrg.store import Example

PUBLISHED = ("desse/train.complex", "desse/valid.complex", "minwiki/matchvp_train.complex")
COMPOSED = 55_000
_WRITTEN_REPEATS = 5
_RARE_REASONS = {"alternative", "negation", "quantifier", "clausal_relative", "ellipsis", "nonfactual"}


def trees_of(docs: Iterable[Doc]) -> dict[str, Parse]:
    """The reference parse of each sentence that is not held out."""
    parses = (from_tokens(doc.text, 0, doc) for doc in docs if not prose.is_held_out(doc.text))
    return {parse.text: parse for parse in parses if parse and parse.words}


def taught(references: Iterable[Parse], parser: Parser) -> Iterator[Example]:
    """The teacher's split of each reference tree, on the parse that the network will see.

    A split that a guard finds broken comes of a wrong tree, and is left out.
    """
    rest = iter(references)
    while chunk := list(islice(rest, 1000)):
        for tree, parse in zip(chunk, parser.parse([tree.text for tree in chunk]), strict=True):
            pieces = guard(working := replace(tree), analyse(working).pieces, "faithful", 0)
            broken = any(piece.reason in ("fragment", "lost_word") for piece in pieces)
            on_words = all(piece.predicate in piece.own for piece in pieces)
            if parse and parse.starts == tree.starts and on_words and not broken:
                gold = [render(working, piece)[0] for piece in pieces]
                yield Example(replace(parse), gold, pieces, "faithful", tree)


def real(trees: Mapping[str, Parse], parser: Parser) -> list[Example]:
    """Real prose. A sentence with a rare construction counts twice."""
    examples = []
    for example in taught(trees.values(), parser):
        reasons = reasons_to_keep(replace(trees[example.parse.text])).values()
        rare = len(example.pieces) > 2 or not _RARE_REASONS.isdisjoint(reasons)
        examples += [example] * (1 + rare)
    return examples


def written(trees: Mapping[str, Parse], parser: Parser) -> list[Example]:
    """The model-written sentences that the teacher splits as expected, or that end in a clausal "which"."""
    expected = dict(prose.written())
    examples = []
    for example in taught(trees.values(), parser):
        parse = example.parse
        if len(example.pieces) == expected[parse.text]:
            examples.append(example)
        elif expected[parse.text] == 1 and ", which" in parse.text:
            whole = Piece(example.pieces[0].predicate, set(parse.words))
            examples.append(replace(example, gold=[parse.text], pieces=[whole]))
    return examples * _WRITTEN_REPEATS


def composed(real_docs: list[Doc], written_docs: list[Doc], parser: Parser) -> list[Example]:
    """Sentences composed from the phrases of the others."""
    docs = [doc for doc in [*real_docs, *written_docs * _WRITTEN_REPEATS] if not prose.is_held_out(doc.text)]
    return list(islice(taught(compose(take_stock(docs), seed=0), parser), COMPOSED))


def published(data: Path, trees: Mapping[str, Parse], parser: Parser) -> list[Example]:
    """DeSSE and MinWiki, without the sentences of their test sets."""
    reserved = prose.reserved(data)
    pairs = (pair for name in PUBLISHED for pair in read_pairs(data / name))
    examples = []
    for example in align_pairs((p for p in pairs if fingerprint(p.complex) not in reserved), parser):
        if isinstance(example, Example):
            tree = trees.get(example.parse.text)
            examples.append(
                replace(example, reference=tree if tree and tree.starts == example.parse.starts else None)
            )
    return examples

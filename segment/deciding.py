"""Decide how parsed sentences split: by network or by rule, and then past the guards."""

from collections.abc import Iterator, Sequence

from wrg.models.abcd.model import AbcdModel
from wrg.models.folder import AnyModel
from wrg.parse import FINITE_TAGS, Parse
from wrg.pieces import Piece
from wrg.segment import lexicon as lex
from wrg.segment.guards import guard
from wrg.segment.rules.teacher import analyse, reasons_to_keep
from wrg.segment.segmenter import segment
from wrg.segment.stages import segment_triples
from wrg.settings import Mode


def propose(model: AnyModel | None, parses: Sequence[Parse], mode: Mode) -> list[list[Piece]]:
    """Each sentence's pieces before the guards; none if it has no word. Without a model, the rules decide."""
    splits: list[list[Piece]] = [[] for _ in parses]
    undecided: list[int] = []
    for n, parse in enumerate(parses):
        if not parse.words:
            continue
        if model is None:
            splits[n] = analyse(parse).pieces
        elif mode == "faithful" and not has_joint(parse):
            splits[n] = [Piece(parse.root if parse.is_word[parse.root] else parse.words[0], set(parse.words))]
        else:
            undecided.append(n)
    for k, pieces in _segmented(model, [parses[n] for n in undecided], mode) if model else ():
        splits[undecided[k]] = pieces
    return splits


def _segmented(model: AnyModel, parses: Sequence[Parse], mode: Mode) -> Iterator[tuple[int, list[Piece]]]:
    """Each sentence's position in `parses` and its pieces, in any order."""
    if isinstance(model, AbcdModel):
        for batch, triples, chances in model.classify(parses):
            splits = segment_triples([parses[n] for n in batch], triples, chances)
            yield from zip(batch, splits, strict=True)
    else:
        for batch, edits in model.classify(parses, mode):
            yield from zip(batch, segment(edits), strict=True)


def has_joint(parse: Parse) -> bool:
    """Without a connective or an inner mark, a sentence has no place where a faithful split could fall."""
    return not lex.CONNECTIVES.isdisjoint(parse.lower) or not all(parse.is_word[: parse.words[-1]])


def decide(
    model: AnyModel | None, parses: Sequence[Parse], mode: Mode, threshold: float
) -> list[list[Piece]]:
    """Each sentence's final pieces, with their reasons."""
    splits = propose(model, parses, mode)
    # The paper's models copy single words, and a benchmark of them must not mend that.
    whole_copies = mode == "faithful" or not isinstance(model, AbcdModel)
    return [settle(*pair, mode, threshold, whole_copies) for pair in zip(parses, splits, strict=True)]


def settle(
    parse: Parse, pieces: list[Piece], mode: Mode, threshold: float, whole_copies: bool = True
) -> list[Piece]:
    """Pass one sentence's pieces by the guards, and give them their reasons."""
    if pieces:
        pieces = guard(parse, pieces, mode, threshold, whole_copies)
        if mode == "faithful":
            _explain(parse, pieces)
    return pieces


def _explain(parse: Parse, pieces: Sequence[Piece]) -> None:
    """Where the rules too would keep a clause in place, their reason is the piece's."""
    tensed = sum(tag in FINITE_TAGS for tag in parse.tags)
    if tensed <= len(pieces) and not any(
        dep == "conj" and tag[:2] == "VB" for dep, tag in zip(parse.deps, parse.tags, strict=True)
    ):
        return
    kept = reasons_to_keep(parse)
    for piece in pieces:
        reasons = [kept[verb] for verb in sorted(kept) if verb in piece.own and verb != piece.predicate]
        piece.reason = piece.reason or min(reasons, key=lambda reason: reason == "complement", default=None)

"""Decide how parsed sentences split: by network or by rule, and then past the guards."""

from collections.abc import Sequence

from wrg.models.model import Model
from wrg.parse import FINITE_TAGS, Parse
from wrg.pieces import Piece
from wrg.segment.guards import guard
from wrg.segment.rules.teacher import analyse
from wrg.segment.segmenter import segment
from wrg.settings import Mode


def propose(model: Model | None, parses: Sequence[Parse], mode: Mode) -> list[list[Piece]]:
    """Each sentence's pieces before the guards; none if it has no word. Without a model, the rules decide."""
    splits: list[list[Piece]] = [[] for _ in parses]
    worded = [n for n, parse in enumerate(parses) if parse.words]
    if model is None:
        for n in worded:
            splits[n] = analyse(parses[n]).pieces
        return splits
    for batch, edits in model.classify([parses[n] for n in worded], mode):
        for k, pieces in zip(batch, segment(edits), strict=True):
            splits[worded[k]] = pieces
    return splits


def decide(model: Model | None, parses: Sequence[Parse], mode: Mode, threshold: float) -> list[list[Piece]]:
    """Each sentence's final pieces, with their reasons."""
    splits = propose(model, parses, mode)
    return [settle(parse, pieces, mode, threshold) for parse, pieces in zip(parses, splits, strict=True)]


def settle(parse: Parse, pieces: list[Piece], mode: Mode, threshold: float) -> list[Piece]:
    """Pass one sentence's pieces by the guards, and give them their reasons."""
    if pieces:
        pieces = guard(parse, pieces, mode, threshold)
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
    kept = analyse(parse).kept
    for piece in pieces:
        reasons = [kept[verb] for verb in sorted(kept) if verb in piece.own and verb != piece.predicate]
        piece.reason = piece.reason or min(reasons, key=lambda reason: reason == "complement", default=None)

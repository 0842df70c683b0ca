"""Turn a sentence's guarded pieces into the clauses that a caller sees."""

from collections.abc import Sequence

from wrg.marks import scan_marks
from wrg.parse import Parse
from wrg.pieces import Piece
from wrg.segment.links import find_links
from wrg.segment.render import render
from wrg.segment.results import Clause, Connective, Span, Trace
from wrg.settings import Mode

TOO_LONG = "too_long"


def clauses_of(trace: Trace, sentence: int, first: int, mode: Mode) -> list[Clause]:
    """The clauses of source sentence number `sentence`. The first of them has the index `first`."""
    parse, pieces = trace.parse, trace.pieces
    if parse is None:
        return [_whole(trace, sentence, 1.0, TOO_LONG)]
    if not pieces:
        return [_whole(trace, sentence, 1.0, None)]
    if len(pieces) == 1 and len(pieces[0].own) == len(parse.words):
        return [_whole(trace, sentence, pieces[0].confidence, pieces[0].reason)]
    clauses = []
    for piece, link in zip(pieces, _connectives(trace.offset, parse, pieces, first), strict=True):
        text, slices = render(parse, piece)
        spans = tuple(Span(trace.offset + start, trace.offset + end, copied) for start, end, copied in slices)
        clauses.append(Clause(text, spans, sentence, link, round(piece.confidence, 4), piece.reason))
    if mode == "faithful" and _unpairs_marks(parse.text, [clause.text for clause in clauses]):
        pieces[:] = [Piece(pieces[0].predicate, set(parse.words), set(), pieces[0].confidence, "quotation")]
        return clauses_of(trace, sentence, first, mode)
    return clauses


def _whole(trace: Trace, sentence: int, confidence: float, reason: str | None) -> Clause:
    span = Span(trace.offset, trace.offset + len(trace.text))
    return Clause(trace.text, (span,), sentence, None, round(confidence, 4), reason)


def _connectives(offset: int, parse: Parse, pieces: Sequence[Piece], first: int) -> list[Connective | None]:
    if len(pieces) == 1:
        return [None]
    found: list[Connective | None] = []
    for link in find_links(parse, pieces):
        if link.words:
            start, end = parse.starts[link.words[0]], parse.ends[link.words[-1]]
            found.append(Connective(parse.text[start:end], offset + start, offset + end, first + link.host))
        else:
            found.append(None)
    return found


def _unpairs_marks(source: str, outputs: Sequence[str]) -> bool:
    """Whether the outputs have more stray quotes and brackets than the source."""

    def strays(text: str) -> int:
        return sum(map(len, scan_marks(text)[1:]))

    return sum(map(strays, outputs)) > strays(source)

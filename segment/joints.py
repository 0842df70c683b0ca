"""Make the words at a split's joints agree with its predicates, which the network scores separately."""

from collections.abc import Sequence

from wrg.parse import SUBJECTS, Parse
from wrg.pieces import Piece
from wrg.segment import lexicon as lex
from wrg.segment.links import dropped_runs, owners

_COORDINATORS = frozenset({"and", "but", "yet"})


def tidy_joints(parse: Parse, pieces: Sequence[Piece]) -> None:
    """Keep a word dropped from the middle of a clause, and drop a coordinator left at the edge of one."""
    _drop_strays(parse, pieces)
    owner = owners(pieces)
    for before, run, after in dropped_runs(parse, owner):
        if before is None or after is None or parse.lower[run[-1]] == "only":
            continue
        if owner[before] == owner[after]:
            pieces[owner[before]].own.update(run)
    for piece in pieces:
        if _has_two_subjects(parse, piece):
            piece.copied = {i for i in piece.copied if i > piece.predicate}
        if _takes_no_object(parse, piece):
            piece.copied = {i for i in piece.copied if i < piece.predicate}


def _drop_strays(parse: Parse, pieces: Sequence[Piece]) -> None:
    strays = set()
    for piece in pieces:
        first, last = min(piece.own), max(piece.own)
        if parse.lower[last] in ("and", "but") and last != parse.words[-1]:
            strays.add(last)
        if parse.lower[first] in _COORDINATORS and first != parse.words[0]:
            strays.add(first)
        if parse.lower[first : first + 2] == ["even", "though"] and first + 1 not in piece.own:
            strays.add(first)
    strays -= {piece.predicate for piece in pieces}
    for piece in pieces:
        piece.own -= strays
        piece.copied -= strays


def _has_two_subjects(parse: Parse, piece: Piece) -> bool:
    """A clause with a subject of its own needs no copy of another's."""
    if not piece.copied:
        return False
    own = [i for i in parse.children[piece.predicate] if parse.deps[i] in SUBJECTS and i in piece.own]
    has_own = any(i < piece.predicate and parse.lower[i] not in lex.RELATIVE_PRONOUNS for i in own)
    return has_own and any(
        parse.deps[i] in SUBJECTS and parse.heads[i] not in piece.copied for i in piece.copied
    )


def _takes_no_object(parse: Parse, piece: Piece) -> bool:
    """The object is not shared in "apologised and refunded us", nor in "cannot fly but has wings"."""
    verb = piece.predicate
    shared = [i for i in piece.copied if i > verb]
    if not shared or parse.tags[min(shared)] == "IN":
        return False
    negated = not lex.NEGATIONS.isdisjoint(parse.lower[max(verb - 2, 0) : verb])
    joint = parse.lower[verb + 1]
    return (negated and joint in ("and", "but")) or parse.lower[verb] in lex.NEVER_TRANSITIVE

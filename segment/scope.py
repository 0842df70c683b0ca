"""Vetoes on meaning. They read words more than the tree, so that a wrong parse does not disarm them."""

from collections.abc import Sequence

from wrg.parse import FINITE_TAGS, Parse
from wrg.pieces import Piece
from wrg.segment import lexicon as lex
from wrg.segment.links import Link
from wrg.segment.rules.syntax import is_limiting


def scope_fault(parse: Parse, pieces: Sequence[Piece], n: int, link: Link) -> str | None:
    """Why piece `n` does not follow from the sentence once it is cut from its host."""
    piece, host = pieces[n], pieces[link.host]
    joint = [parse.lower[i] for i in link.words]
    start = min(link.words or piece.own)
    paused = start > 0 and not parse.is_word[start - 1]
    copied = [parse.lower[i] for i in sorted(piece.copied) if i < start]
    negated = not lex.ALL_NEGATIONS.isdisjoint(copied[-3:])
    if "or" in joint and not negated:
        return "alternative"
    if copied and is_limiting(copied):
        return "quantifier"
    if joint[-1:] in (["who"], ["which"]) and len(joint) == 1:
        return None if paused and copied else "restrictive"
    if "?" in parse.text[parse.ends[parse.words[-1]] :] and not lex.SUBORDINATORS.isdisjoint(joint):
        return "question"
    if _is_elliptical(parse, piece) and ";" not in parse.tokens[start - 1 : start]:
        return "ellipsis"
    if not joint and _opens_with_comparative(parse, piece) and _opens_with_comparative(parse, host):
        return "comparative"
    if joint == ["because"] and start and parse.lower[start - 1] in lex.FOCUSING:
        return "complement"
    if not joint and _ends_in_saying(parse, host if link.host < n else piece):
        return "reported"
    if joint == ["because"] and not paused and link.host < n and _is_negated(parse, host):
        return "negation"
    if joint != ["and"]:
        return None
    if (negated and _is_negated(parse, host)) or _leaves_negation_behind(parse, piece):
        return "negation"
    if (
        _is_threat(parse, host, piece)
        or _opens_with_condition(parse, host)
        or (not paused and _ends_with_condition(parse, piece))
    ):
        return "conditional"
    if _ends_with_source(parse, piece) or (not paused and not copied and _reports(parse, host)):
        return "reported"
    return None


def _is_negated(parse: Parse, piece: Piece) -> bool:
    near = [i for i in piece.words if -3 <= i - piece.predicate <= (parse.lower[piece.predicate] in lex.BE)]
    return any(parse.lower[i] in lex.ALL_NEGATIONS and parse.lower[i + 1 : i + 2] != ["only"] for i in near)


def _opens_with_condition(parse: Parse, piece: Piece) -> bool:
    first = min(piece.own)
    inverted = parse.lower[first] in ("had", "were", "should") and "?" not in parse.tokens
    return parse.lower[first] in ("if", "unless") or (
        inverted and not piece.copied and first != piece.predicate
    )


def _is_threat(parse: Parse, order: Piece, outcome: Piece) -> bool:
    """ "Move and I shoot"."""
    is_order = order.words[0] == order.predicate and parse.tags[order.predicate] == "VB"
    subject = [i for i in outcome.own if i < outcome.predicate and parse.tags[i][:2] in ("NN", "PR")]
    return is_order and bool(subject) and parse.tags[outcome.predicate] != "VBD"


def _leaves_negation_behind(parse: Parse, piece: Piece) -> bool:
    """Copying the "must" of "must not drink and drive" would turn a ban into an order."""
    shared = (i for i in piece.copied if i < piece.predicate and parse.lower[i] in lex.AUXILIARY_WORDS)
    return any(parse.lower[i + 1] in lex.NEGATIONS and i + 1 not in piece.copied for i in shared)


def _is_elliptical(parse: Parse, piece: Piece) -> bool:
    """Nothing but a negation or "too" follows an auxiliary: "but Ben didn't"."""
    rest = {parse.lower[i] for i in piece.words if i > piece.predicate}
    return parse.lower[piece.predicate] in lex.AUXILIARY_WORDS and rest <= lex.NEGATIONS | {"too", "either"}


def _opens_with_comparative(parse: Parse, piece: Piece) -> bool:
    first, second = [*sorted(piece.own), 0][:2]
    return parse.lower[first] == "the" and parse.tags[second] in ("JJR", "RBR")


def _ends_with_condition(parse: Parse, piece: Piece) -> bool:
    after = [i for i in piece.own if i > piece.predicate and not parse.enclosure[i]]
    return bool(piece.copied) and any(
        parse.lower[i] == "unless"
        or (parse.lower[i] == "if" and parse.lower[i - 1] not in lex.BEFORE_OTHER_IF)
        for i in after
    )


def _ends_with_source(parse: Parse, piece: Piece) -> bool:
    """ "..., officials said" and "..., according to the police"."""
    last = max(piece.own)
    comma = next((i for i in range(last, piece.predicate, -1) if parse.tokens[i] == ","), None)
    if comma is None or parse.enclosure[comma]:
        return False
    return parse.lower[comma + 1] in lex.SAYING | {"according"} or parse.lower[last] in lex.SAYING


def _ends_in_saying(parse: Parse, piece: Piece) -> bool:
    """ "Ana said, ...": what follows is her claim."""
    last = max(piece.own)
    return parse.lower[last] in lex.SAYING and parse.lower[last + 1 : last + 2] != [";"]


def _reports(parse: Parse, piece: Piece) -> bool:
    """Whether the predicate is a verb of saying or belief with a tensed clause after it."""
    after = (i for i in piece.own if i > piece.predicate)
    return parse.lower[piece.predicate] in lex.UNCOMMITTED_VERBS and any(
        parse.tags[i] in FINITE_TAGS for i in after
    )

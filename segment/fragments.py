"""Vetoes on form: a piece that is no sentence, or that is cut where no clause can end."""

from collections.abc import Sequence

from wrg.parse import FINITE_TAGS, VERB_TAGS, Parse
from wrg.pieces import Piece
from wrg.segment import lexicon as lex
from wrg.segment.links import Link

_DANGLING = frozenset(
    {"and", "but", "or", "nor", "the", "an", "because", "although", "whereas", "unless", "if"}
)
_NEVER_FIRST = frozenset({"and", "but", "or", "nor", "whose", "whom", "than"})
_OPENERS = lex.CLAUSE_OPENERS - {"before", "after", "since", "until"} | lex.RELATIVE_PRONOUNS
_SURE = 0.8
"""Above this confidence the network is trusted to see a verb that the tagger missed."""


def is_fragment(parse: Parse, piece: Piece) -> bool:
    """Whether a piece dangles, or lacks a tensed verb or a subject."""
    words = piece.words
    before = words[: words.index(piece.predicate)]
    first, verb = parse.lower[words[0]], parse.tags[piece.predicate]
    if parse.lower[words[-1]] in _DANGLING or (first in _NEVER_FIRST and words[0] != parse.words[0]):
        return True
    is_relative = not lex.RELATIVE_PRONOUNS.isdisjoint([first, parse.lower[min(piece.own)]])
    if is_relative and (piece.copied or "?" not in parse.tokens):
        return True
    if before and before[-1] in piece.copied and parse.lower[before[-1]] == "there":
        return parse.lower[piece.predicate] not in lex.BE
    if piece.confidence < _SURE and not any(parse.tags[i] in VERB_TAGS for i in piece.own):
        return True
    if first in _OPENERS and "?" not in parse.tokens:  # is the predicate that of the subordinate clause?
        verbs = [i for i in before if parse.tags[i] in FINITE_TAGS and i < piece.predicate - 2]
        if not verbs and "," not in parse.tokens[words[0] : piece.predicate]:
            return True
    lead = [i for i in before if parse.tags[i] != "RB"]
    if lead and parse.lower[lead[-1]] == "to" and verb == "VB":
        return True
    if (
        lead
        and lead[-1] in piece.copied
        and _clashes(parse.lower[lead[-1]], parse.lower[piece.predicate], verb)
    ):
        return True
    if verb == "VBG" and parse.lower[piece.predicate].endswith("ing"):
        return not any(parse.lower[i] in lex.BE for i in before)
    lacks_subject = all(parse.lower[i] in lex.AUXILIARY_WORDS for i in lead) and "?" not in parse.tokens
    start = [*lead, piece.predicate][0]
    tensed = parse.tags[start] in ("VBD", "VBZ", "VBN", "MD", "NNS") or parse.lower[start] in lex.PAST_ONLY
    return lacks_subject and tensed and not parse.tags[parse.words[0]].startswith(("VB", "MD"))


def _clashes(auxiliary: str, verb: str, tag: str) -> bool:
    """Whether a copied auxiliary cannot take the verb's form: "will posted", "was replace"."""
    if auxiliary in lex.MODALS | lex.DO:
        return tag in ("VBD", "VBN") and verb.endswith("ed") and not verb.endswith("eed")
    return auxiliary in ("is", "are", "was", "were") and tag == "VB" and verb.endswith(("e", "y"))


def is_misplaced(parse: Parse, pieces: Sequence[Piece], links: Sequence[Link], n: int) -> bool:
    """Whether piece `n` starts where nothing joins it, or is interleaved with its host."""
    own, host = pieces[n].own, pieces[links[n].host].own
    start, end = min(own), max(own)
    follows_subordinate = links[links[n].host].host == n and bool(links[links[n].host].words)
    if not links[n].words and start - 1 in host and not follows_subordinate:
        return True
    inside = sum(start < i < end for i in host)
    return 0 < inside < len(host)

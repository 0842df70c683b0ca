"""Keep words and copied phrases whole."""

from collections.abc import Sequence

from wrg.parse import Parse
from wrg.pieces import Piece

_CLITICS = frozenset({"'s", "'m", "'re", "'ve", "'ll", "'d"})
_MODIFIERS = frozenset({"det", "predet", "amod", "compound", "nummod", "poss", "nmod", "quantmod"})


def written_words(parse: Parse) -> list[list[int]]:
    """The groups of tokens that a reader sees as one word: "can't", "well-known", "$5"."""
    groups: list[list[int]] = []
    for left, right in zip(parse.words, parse.words[1:], strict=False):
        if parse.text[parse.ends[left] : parse.starts[right]] in ("", "-", "‐", "‑", "'", "’", "."):
            if not groups or groups[-1][-1] != left:
                groups.append([left])
            groups[-1].append(right)
    return groups


def complete_words(groups: Sequence[list[int]], parse: Parse, pieces: list[Piece]) -> None:
    """Give each of the `written_words` one owner, and a piece all of each that it has a part of.

    A copied "it" may leave its "'s" behind. Two pieces whose predicates lie in one word become one.
    """
    for group in groups:
        for other in (heads := [piece for piece in pieces if piece.predicate in group])[1:]:
            heads[0].own |= other.own
            heads[0].copied = (heads[0].copied | other.copied) - heads[0].own
            pieces.remove(other)
        holders = [piece for piece in pieces if not piece.own.isdisjoint(group)]
        owner = max(holders, key=lambda piece: piece.predicate in group, default=None)
        stem = group[:-1] if parse.lower[group[-1]] in _CLITICS else group
        for piece in pieces:
            had = (piece.own | piece.copied).intersection(group)
            piece.own -= had
            piece.copied -= had
            if piece is owner:
                piece.own.update(group)
            elif had:
                piece.copied.update(group if group[-1] in had else stem)


def complete_copies(parse: Parse, pieces: Sequence[Piece]) -> None:
    """Extend a copied noun over the modifiers just before it: "The old mill", not "mill"."""
    owner = {i: piece.predicate for piece in pieces for i in piece.own}
    for piece in pieces:
        for start in [i for i in piece.copied if i in owner and i - 1 not in piece.copied]:
            i = start - 1
            while (
                i >= 0
                and parse.deps[i] in _MODIFIERS
                and parse.heads[i] > i
                and parse.heads[i] in piece.copied
            ):
                if owner.get(i) != owner[start] or i == owner[start]:
                    break
                piece.copied.add(i)
                i -= 1

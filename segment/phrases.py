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


def complete_words(parse: Parse, pieces: Sequence[Piece]) -> None:
    """Give a piece all of each word that it has a part of. A copied "it" may leave its "'s" behind."""
    for group in written_words(parse):
        unowned = set(group).difference(*(piece.own for piece in pieces))
        stem = group[:-1] if parse.lower[group[-1]] in _CLITICS else group
        for piece in pieces:
            if not piece.own.isdisjoint(group):
                piece.own |= unowned
                unowned = set()
            if group[-1] in piece.own or group[-1] in piece.copied:
                piece.copied |= set(group) - piece.own
            elif not (piece.own.isdisjoint(stem) and piece.copied.isdisjoint(stem)):
                piece.copied |= set(stem) - piece.own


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

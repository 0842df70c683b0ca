"""A split at the level of tokens: what labels, rules, the segmenter and the guards all speak."""

from dataclasses import dataclass, field


@dataclass
class Piece:
    """One output sentence, as positions of words in a `Parse`.

    A word is `own` to at most one piece; one that no piece owns is dropped. Punctuation is never
    listed: it follows from the words around it.
    """

    predicate: int
    own: set[int]
    copied: set[int] = field(default_factory=set)
    confidence: float = 1.0
    reason: str | None = None

    @property
    def words(self) -> list[int]:
        return sorted(self.own | self.copied)

"""A parsed sentence as plain lists, free of the parser that made it."""

from dataclasses import dataclass
from functools import cached_property

from wrg.marks import enclosures, is_word

MAX_TOKENS = 400
"""A longer sentence is not parsed, and so not split."""

SUBJECTS = frozenset({"nsubj", "nsubjpass", "csubj", "csubjpass", "expl"})
AUXILIARIES = frozenset({"aux", "auxpass"})
FINITE_TAGS = frozenset({"VBD", "VBZ", "VBP", "MD"})
VERB_TAGS = FINITE_TAGS | {"VB", "VBN", "VBG"}


@dataclass(frozen=True)
class Parse:
    """One sentence and its dependency tree. White space and a list marker make no tokens.

    `starts` and `ends` index `text`. Tags are the Penn Treebank's, and relations those of spaCy's
    English pipelines. Exactly one token, the root, is its own head.
    """

    text: str
    starts: list[int]
    ends: list[int]
    tags: list[str]
    deps: list[str]
    heads: list[int]

    def __len__(self) -> int:
        return len(self.starts)

    @cached_property
    def tokens(self) -> list[str]:
        return [self.text[start:end] for start, end in zip(self.starts, self.ends, strict=True)]

    @cached_property
    def lower(self) -> list[str]:
        """Tokens in lower case, with straight apostrophes."""
        return [token.lower().replace("’", "'") for token in self.tokens]

    @cached_property
    def is_word(self) -> list[bool]:
        return list(map(is_word, self.tokens))

    @cached_property
    def words(self) -> list[int]:
        """The positions of the tokens that are not punctuation."""
        return [i for i, word in enumerate(self.is_word) if word]

    @cached_property
    def enclosure(self) -> list[int]:
        """For each token, the number of the quotation or bracket that holds it, or 0."""
        numbers = [0] * len(self)
        for number, (start, end) in enumerate(enclosures(self.text), 1):
            for i, at in enumerate(self.starts):
                if start <= at < end:
                    numbers[i] = number
        return numbers

    @cached_property
    def root(self) -> int:
        return next(i for i, head in enumerate(self.heads) if head == i)

    @cached_property
    def children(self) -> list[list[int]]:
        children: list[list[int]] = [[] for _ in self.heads]
        for i, head in enumerate(self.heads):
            if head != i:
                children[head].append(i)
        return children

    def subtree(self, i: int) -> list[int]:
        """A token and all below it, in source order."""
        found = [i]
        for token in found:
            found.extend(self.children[token])
        return sorted(found)

    def ancestors(self, i: int) -> list[int]:
        """A token's head, that one's head, and so on up to the root."""
        found = []
        while self.heads[i] != i:
            i = self.heads[i]
            found.append(i)
        return found


def with_one_root(heads: list[int], deps: list[str]) -> tuple[list[int], list[str]]:
    """Hang every root but the first from the first, in place."""
    roots = [i for i, head in enumerate(heads) if head == i]
    for i in roots:
        heads[i], deps[i] = roots[0], "ROOT" if i == roots[0] else "dep"
    return heads, deps

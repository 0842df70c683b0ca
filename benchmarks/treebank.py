"""Judge splits against a treebank's gold trees (Universal Dependencies, CoNLL-U)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from wrg.errors import InputError
from wrg.files.aligned import whole_lines
from wrg.files.source import open_source

_CONTENT_CLASSES = ("NOUN", "PROPN", "VERB", "ADJ", "NUM")
_SCOPE_WORDS = frozenset("if unless no only few not n't n’t when once until or said says".split())
_SHORTEST = 6


@dataclass(frozen=True)
class Word:
    number: int
    form: str
    word_class: str
    finite: bool
    head: int
    relation: str


@dataclass(frozen=True)
class Tree:
    text: str
    words: list[Word]

    def should_split(self) -> bool | None:
        """False for one tensed verb, true for main verbs plainly joined by and or but, else None."""
        verbs = {w.head if w.relation in ("aux", "cop") else w.number for w in self.words if w.finite}
        conjuncts = [w for w in self.words if w.relation == "conj" and w.head in verbs]
        if len(verbs) == 1 and not conjuncts:
            return False
        if set('"“”') & set(self.text) or any(w.form.lower() in _SCOPE_WORDS for w in self.words):
            return None
        root = next((w.number for w in self.words if w.relation == "root"), None)
        after_and = {w.head for w in self.words if w.relation == "cc" and w.form.lower() in ("and", "but")}
        return any(w.head == root and w.number in verbs & after_and for w in conjuncts) or None


def read_trees(path: Path) -> Iterator[Tree]:
    """The sentences of six words or more that have an end mark."""
    text, words = "", list[Word]()
    with open_source(str(path)) as source:
        lines = whole_lines(source)
    for number, line in enumerate([*lines, ""], 1):
        cells = line.split("\t")
        if line.startswith("# text = "):
            text = line.removeprefix("# text = ")
        elif cells[0].isdigit():
            if len(cells) < 8 or not cells[6].isdigit():
                raise InputError(path, "this word has no head; give a CoNLL-U file with gold trees", number)
            finite, relation = "VerbForm=Fin" in cells[5], cells[7].partition(":")[0]
            words.append(Word(int(cells[0]), cells[1], cells[3], finite, int(cells[6]), relation))
        elif not line:
            if len(words) >= _SHORTEST and text.endswith((".", "?", "!")):
                yield Tree(text, words)
            text, words = "", []


def judge(trees: Sequence[Tree], outputs: Sequence[Sequence[str]]) -> dict[str, list[bool]]:
    """Whether each one-clause sentence was kept, each coordination split, and each content word retained."""
    hits: dict[str, list[bool]] = {"keep": [], "split": [], "whole": []}
    for tree, simple in zip(trees, outputs, strict=True):
        if (wanted := tree.should_split()) is not None:
            hits["split" if wanted else "keep"].append((len(simple) > 1) == wanted)
        everything = " ".join(simple).lower()
        content = (w.form.lower() for w in tree.words if w.word_class in _CONTENT_CLASSES)
        hits["whole"].append(all(form in everything for form in content))
    return hits

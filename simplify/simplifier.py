"""The `Simplifier`: text in, the same text in simpler words out."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from os import PathLike
from typing import TYPE_CHECKING

from wrg.errors import WrgError
from wrg.segment.results import Clause, Result
from wrg.sentences import sentence_ranges
from wrg.simplify.folder import load_system
from wrg.simplify.replacements import Replacement, apply_replacements, find_replacements
from wrg.simplify.system import System
from wrg.simplify.tokens import tokenize

if TYPE_CHECKING:
    from wrg.segment.splitter import Splitter


@dataclass(frozen=True)
class Simplified:
    """The sentences of `text` in simpler words, and what was replaced in them."""

    text: str
    simple: list[str]
    replacements: list[Replacement]


class Simplifier:
    """Replaces words with simpler ones. Make one with `load`; threads may share it."""

    def __init__(self, system: System) -> None:
        self._system = system

    @classmethod
    def load(cls, model: str | PathLike[str] = "default") -> "Simplifier":
        """Load the shipped model, or a folder made by `wrg smt fit`."""
        return cls(load_system(None if model == "default" else model))

    def simplify(self, text: str, *, splitter: "Splitter | None" = None) -> Simplified:
        """Simplify a text of any length. With a `splitter`, its sentences are split first."""
        return next(self.pipe([text], splitter=splitter))

    def pipe(self, texts: Iterable[str], *, splitter: "Splitter | None" = None) -> Iterator[Simplified]:
        """`simplify` for each text, lazily and in order."""
        if isinstance(texts, str):
            raise WrgError("pipe takes many texts; for one, call simplify")
        checked = (_checked(text, number) for number, text in enumerate(texts))
        return map(self._clauses, splitter.pipe(checked)) if splitter else map(self._sentences, checked)

    def _edits(self, sentence: str) -> list[Replacement]:
        return find_replacements(sentence, tokenize(sentence), self._system.translate(sentence)[0])

    def _sentences(self, text: str) -> Simplified:
        result = Simplified(text, [], [])
        for n, (start, end) in enumerate(sentence_ranges(text)):
            edits = self._edits(text[start:end])
            result.simple.append(apply_replacements(text[start:end], edits))
            result.replacements.extend(
                replace(edit, start=start + edit.start, end=start + edit.end, sentence=n) for edit in edits
            )
        return result

    def _clauses(self, split: Result) -> Simplified:
        text = split.text
        result = Simplified(text, [], [])
        openings = {start for start, _ in sentence_ranges(text)}
        for n, clause in enumerate(split.clauses):
            kept = []
            for edit in self._edits(clause.text):
                start = _source_offset(text, clause, edit)
                # Splitting may move a name to the front, where its capital no longer shows what it is.
                if start is not None and (start in openings or text[start].islower()):
                    kept.append(edit)
                    end = start + len(edit.old)
                    result.replacements.append(Replacement(start, end, text[start:end], edit.new, n))
            result.simple.append(apply_replacements(clause.text, kept))
        return result


def _checked(text: str, number: int) -> str:
    if not isinstance(text, str):
        raise WrgError(f"text number {number} is {type(text).__name__} ({text!r:.40}); give a string")
    return text


def _source_offset(text: str, clause: Clause, edit: Replacement) -> int | None:
    """Where the replaced words stand in the input, or None if they are not one run of it."""
    done = 0
    for span in clause.spans:
        piece = text[span.start : span.end]
        places = [clause.text.find(form, done) for form in (piece, piece[:1].swapcase() + piece[1:])]
        if (at := min((place for place in places if place >= 0), default=None)) is not None:
            done = at + len(piece)
            if at <= edit.start and edit.end <= done:
                return span.start + edit.start - at
    return None

"""What a `Splitter` returns."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from wrg.parse import Parse
    from wrg.pieces import Piece


@dataclass(frozen=True, slots=True)
class Span:
    """Characters `start` to `end` of the caller's text. A `copied` span is another clause's own."""

    start: int
    end: int
    copied: bool = False


@dataclass(frozen=True, slots=True)
class Connective:
    """The joining words dropped from a clause. `clause` is the index of the one they linked it to."""

    text: str
    start: int
    end: int
    clause: int


@dataclass(frozen=True, slots=True)
class Clause:
    """One simple sentence.

    `sentence` is the index of its source sentence. `confidence`, from 0 to 1, is that of the least sure
    decision behind it. `reason` says why it was not split further, if something in it looked like a clause.
    """

    text: str
    spans: tuple[Span, ...]
    sentence: int
    connective: Connective | None = None
    confidence: float = 1.0
    reason: str | None = None

    def to_dict(self) -> dict[str, Any]:
        """The clause as it stands in JSON Lines."""
        link = self.connective
        return {
            "text": self.text,
            "spans": [{"start": span.start, "end": span.end, "copied": span.copied} for span in self.spans],
            "sentence": self.sentence,
            "connective": link
            and {"text": link.text, "start": link.start, "end": link.end, "clause": link.clause},
            "confidence": self.confidence,
            "reason": self.reason,
        }

    @classmethod
    def from_dict(cls, fields: Mapping[str, Any]) -> "Clause":
        """The inverse of `to_dict`."""
        spans = tuple(Span(**span) for span in fields["spans"])
        link = fields["connective"] and Connective(**fields["connective"])
        return cls(fields["text"], spans, fields["sentence"], link, fields["confidence"], fields["reason"])


@dataclass(frozen=True)
class Trace:
    """How one source sentence, which starts at `offset`, was split. Pictures are drawn from it."""

    offset: int
    text: str
    parse: "Parse | None"
    pieces: "list[Piece]"


@dataclass(frozen=True)
class Result:
    """The clauses of `text`, in order. Iterating gives them; a notebook draws them."""

    text: str
    clauses: list[Clause]
    _traces: list[Trace] = field(default_factory=list, repr=False, compare=False)

    @property
    def simple(self) -> list[str]:
        """The text of each clause."""
        return [clause.text for clause in self.clauses]

    def __iter__(self) -> Iterator[Clause]:
        return iter(self.clauses)

    def __len__(self) -> int:
        return len(self.clauses)

    def __getitem__(self, index: int) -> Clause:
        return self.clauses[index]

    def _repr_html_(self) -> str:
        from wrg.segment.pictures.page import fragment

        return fragment(self)

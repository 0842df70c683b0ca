"""What every picture shows: a sentence's words, its graph with an edit on each edge, and its clauses."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from wrg.edits import Edit
from wrg.graph import RELATIONS, build_graph
from wrg.parse import Parse
from wrg.pieces import Piece
from wrg.segment.results import Clause, Result, Trace

_UNPRINTABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


@dataclass(frozen=True)
class Edge:
    source: int
    target: int
    relation: str
    edit: Edit


@dataclass(frozen=True)
class Scene:
    """One source sentence. `first` is the index, in the whole result, of its first clause."""

    trace: Trace
    clauses: list[Clause]
    first: int

    def users(self, token: int) -> tuple[list[int], list[int]]:
        """The numbers, within the sentence, of the clauses that own a token, and of those that copy it."""
        assert self.trace.parse
        at = self.trace.offset + self.trace.parse.starts[token]
        found = [
            (n, s.copied)
            for n, clause in enumerate(self.clauses)
            for s in clause.spans
            if s.start <= at < s.end
        ]
        return [n for n, copied in found if not copied], [n for n, copied in found if copied]


def scenes(result: Result) -> Iterator[Scene]:
    """A scene for each sentence whose parse the result kept."""
    first = 0
    for number, trace in enumerate(result._traces):
        end = first
        while end < len(result) and result[end].sentence == number:
            end += 1
        yield Scene(trace, result.clauses[first:end], first)
        first = end


def printable(text: str) -> str:
    """Without the characters that XML forbids, or that a terminal would obey."""
    return _UNPRINTABLE.sub("\ufffd", text)


def edges_of(parse: Parse, pieces: list[Piece]) -> list[Edge]:
    """The word relation graph, with the edit that the final split implies for each edge.

    A copy that no edge of the graph carries is shown on its predicate edge. Punctuation goes with the word
    before it.
    """
    owner: dict[int, Piece | None] = {i: piece for piece in pieces for i in piece.own}
    for i in range(len(parse)):
        owner.setdefault(i, None if parse.is_word[i] else owner.get(i - 1, pieces[0] if pieces else None))
    graph = build_graph(parse)
    edges = []
    for (a, b), kind in zip(graph.edge_index.T.tolist(), graph.edge_type.tolist(), strict=True):
        ours, theirs = owner[a], owner[b]
        if a == b and (ours or not parse.is_word[a]):
            continue
        if ours is None or theirs is None:
            edit = Edit.DROP
        elif ours is theirs:
            edit = Edit.ACCEPT
        elif RELATIONS[kind] != "ngbh" and (b in ours.copied or a in theirs.copied):
            edit = Edit.COPY
        else:
            edit = Edit.BREAK
        edges.append(Edge(a, b, RELATIONS[kind], edit))
    joined = {frozenset((edge.source, edge.target)) for edge in edges}
    for piece in pieces:
        for i in sorted(piece.copied):
            if parse.heads[i] not in piece.copied and frozenset((piece.predicate, i)) not in joined:
                edges.append(Edge(piece.predicate, i, "predicate", Edit.COPY))
    return edges


def remarks(clause: Clause) -> str:
    """A clause's connective, reason and confidence, in words. Clauses are counted from 1."""
    parts = []
    if clause.connective:
        parts.append(
            f'linked to {clause.connective.clause + 1} by "{" ".join(clause.connective.text.split())}"'
        )
    if clause.reason:
        parts.append(f"kept whole: {clause.reason}")
    return printable(", ".join([*parts, f"confidence {clause.confidence:.2f}"]))

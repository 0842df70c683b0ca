"""How the pieces of a split were joined: the words dropped between them, and which leans on which."""

from collections.abc import Sequence
from dataclasses import dataclass

from wrg.parse import Parse
from wrg.pieces import Piece
from wrg.segment import lexicon as lex

_FRONTABLE = lex.SUBORDINATORS | {"even"}


@dataclass(frozen=True)
class Link:
    """The dropped `words` that introduce a piece, if any, and the number of the piece it was joined to."""

    words: list[int]
    host: int


def owners(pieces: Sequence[Piece]) -> dict[int, int]:
    """The number of the piece that owns each word."""
    return {i: n for n, piece in enumerate(pieces) for i in piece.own}


def dropped_runs(parse: Parse, owner: dict[int, int]) -> list[tuple[int | None, list[int], int | None]]:
    """Each run of dropped words, between the kept word before it and the one after."""
    runs: list[tuple[int | None, list[int], int | None]] = []
    before, run = None, []
    for i in parse.words:
        if i not in owner:
            run.append(i)
            continue
        if run:
            runs.append((before, run, i))
        before, run = i, []
    return [*runs, (before, run, None)] if run else runs


def find_links(parse: Parse, pieces: Sequence[Piece]) -> list[Link]:
    """One link for each of two or more pieces."""
    owner = owners(pieces)
    runs = {
        owner[after]: (before, run) for before, run, after in dropped_runs(parse, owner) if after is not None
    }
    links: dict[int, Link] = {}
    for n, (before, run) in runs.items():
        words = [parse.lower[i] for i in run]
        main = (
            _main_clause_after(parse, pieces, n, before, run, set(runs)) if words[-1] in _FRONTABLE else None
        )
        if words[-1] == "only" and n + 1 < len(pieces):
            links[n] = Link(
                run, next((m for m in runs if m > n and parse.lower[runs[m][1][0]] == "but"), n + 1)
            )
        elif main is None:
            links[n] = Link(run, _host(parse, pieces, owner, n, words[-1:]))
        else:  # In "and although A, B", the "and" introduces B.
            first = next(k for k, word in enumerate(words) if word in _FRONTABLE)
            links[n] = Link(run[first:], main)
            if first and before is not None and owner[before] != main:
                links.setdefault(main, Link(run[:first], owner[before]))
    leaning = {link.host: n for n, link in links.items() if link.host > n}
    return [
        links.get(n) or Link([], leaning[n] if n in leaning else _host(parse, pieces, owner, n, []))
        for n in range(len(pieces))
    ]


def _main_clause_after(
    parse: Parse, pieces: Sequence[Piece], n: int, before: int | None, run: list[int], introduced: set[int]
) -> int | None:
    """The main clause, if piece `n` is a subordinate one that comes before it."""
    later = [m for m in range(n + 1, len(pieces)) if m not in introduced]
    if not later:
        return None
    opens = before is None or parse.lower[run[0]] not in _FRONTABLE or ";" in parse.tokens[before : run[0]]
    return later[0] if opens else next((m for m in later if before in pieces[m].own), None)


def _host(parse: Parse, pieces: Sequence[Piece], owner: dict[int, int], n: int, joint: list[str]) -> int:
    """The piece before this one, passing over a relative or subordinate clause that ends that piece."""
    start = min(pieces[n].own)
    earlier = [owner[i] for i in reversed(parse.words) if i < start and i in owner]
    if not earlier:
        return n + 1 if n + 1 < len(pieces) else n - 1
    if joint and joint[0] in lex.RELATIVE_PRONOUNS:
        return earlier[0]
    shared = {i for i in pieces[n].copied if i < start}
    if shared:
        sharing = (m for m in earlier if min(shared) in pieces[m].own or min(shared) in pieces[m].copied)
        return next((m for m in sharing if not _is_relative(parse, pieces[m])), earlier[0])
    return next((m for m in earlier if not _is_relative(parse, pieces[m])), earlier[0])


def _is_relative(parse: Parse, piece: Piece) -> bool:
    return parse.lower[max(min(piece.own) - 1, 0)] in lex.RELATIVE_PRONOUNS

"""The last word on a split. A guard never cuts: it joins a faulty piece to its host again, and says why."""

from collections.abc import Sequence

from wrg.parse import Parse
from wrg.pieces import Piece
from wrg.segment import lexicon as lex
from wrg.segment.fragments import is_fragment, is_misplaced
from wrg.segment.joints import tidy_joints
from wrg.segment.links import Link, dropped_runs, find_links, owners
from wrg.segment.phrases import complete_copies, complete_words, written_words
from wrg.segment.scope import scope_fault
from wrg.settings import Mode


def guard(
    parse: Parse, pieces: Sequence[Piece], mode: Mode, threshold: float, whole_copies: bool = True
) -> list[Piece]:
    """The pieces that are safe to output. In faithful mode a lone piece has every word."""
    pieces = list(pieces)
    if len(pieces) > 1 or len(pieces[0].own) < len(parse.words):
        groups = written_words(parse)
        if mode == "faithful":
            tidy_joints(parse, pieces)
        complete_words(groups, parse, pieces)
        if whole_copies:
            complete_copies(parse, pieces)
        complete_words(groups, parse, pieces)
    while len(pieces) > 1:
        links = find_links(parse, pieces)
        fault = _first_fault(parse, pieces, links, mode, threshold)
        if fault is None:
            return pieces
        pieces = _rejoin(parse, pieces, links, *fault)
        complete_words(groups, parse, pieces)
    if mode == "faithful":
        pieces[0].own, pieces[0].copied = set(parse.words), set()
    return pieces


def _first_fault(
    parse: Parse, pieces: list[Piece], links: list[Link], mode: Mode, threshold: float
) -> tuple[int, str] | None:
    """A piece's number and what is wrong with it. Later pieces come first, as they lean on earlier ones."""
    numbers = range(len(pieces) - 1, -1, -1)
    if mode == "faithful":
        if fault := _cut_enclosure(parse, pieces) or _lost_word(parse, pieces, links):
            return fault
        for n in numbers:
            if reason := scope_fault(parse, pieces, n, links[n]):
                return n, reason
            if is_fragment(parse, pieces[n]) or is_misplaced(parse, pieces, links, n):
                return n, "fragment"
    doubtful = min(numbers, key=lambda n: pieces[n].confidence)
    return (doubtful, "low_confidence") if pieces[doubtful].confidence <= threshold else None


def _cut_enclosure(parse: Parse, pieces: list[Piece]) -> tuple[int, str] | None:
    """A piece has all of a quotation or bracket, or none of it."""
    if not any(parse.enclosure):
        return None
    inside: dict[int, set[int]] = {}
    for i in parse.words:
        inside.setdefault(parse.enclosure[i], set()).add(i)
    for n, piece in reversed(list(enumerate(pieces))):
        words = piece.own | piece.copied
        if any(not inside[number] <= words for number in {parse.enclosure[i] for i in words} - {0}):
            return n, "quotation"
    return None


def _lost_word(parse: Parse, pieces: list[Piece], links: list[Link]) -> tuple[int, str] | None:
    """Only a connective may go, only from the start of a clause, and only if it is reported."""
    owner = owners(pieces)
    reported = {i for link in links for i in link.words}
    for before, run, after in dropped_runs(parse, owner):
        if after is None:
            return len(pieces) - 1, "lost_word"
        words = " ".join(parse.lower[i] for i in run)
        if words == "not only":
            sound = [parse.lower[i] for i in links[links[owner[after]].host].words[:1]] == ["but"]
        else:
            rest = words.replace("even though", "though").replace("but also", "but").split()
            sound = lex.CONNECTIVES.issuperset(rest) and (before is not None or rest[0] in lex.SUBORDINATORS)
            sound &= before is None or owner[before] != owner[after]
        if not sound or not reported.issuperset(run) or any(parse.enclosure[i] for i in run):
            return owner[after], "lost_word"
    return None


def _rejoin(parse: Parse, pieces: list[Piece], links: list[Link], n: int, reason: str) -> list[Piece]:
    """Merge piece `n` with its host, and with the earlier items of a list that it ends."""
    group = {n, links[n].host}
    lead = links[n].host if links[n].words else min(group)
    while lead < n and not links[lead].words and pieces[lead].copied and links[lead].host < lead:
        lead = links[lead].host
        group.add(lead)
    own = set().union(*(pieces[m].own for m in group))
    own |= {i for m in group if links[m].host in group for i in links[m].words}
    for before, run, after in dropped_runs(parse, owners(pieces)):
        if before in own and (after is None or after in own):
            own.update(run)
    objects = {i for m in group for i in pieces[m].copied if i > pieces[m].predicate}
    confidence = min(pieces[m].confidence for m in group)
    earlier = next((pieces[m].reason for m in sorted(group) if pieces[m].reason), None)
    merged = Piece(
        pieces[lead].predicate, own, (pieces[lead].copied | objects) - own, confidence, earlier or reason
    )
    return [merged if m == lead else piece for m, piece in enumerate(pieces) if m == lead or m not in group]

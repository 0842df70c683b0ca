"""Slice an output sentence from the source, with its punctuation, a capital and an end mark."""

import re
from itertools import pairwise

from wrg.marks import CLOSERS, DASHES, END_MARKS, OPENERS, QUOTES
from wrg.parse import Parse
from wrg.pieces import Piece
from wrg.segment import lexicon as lex

Slice = tuple[int, int, bool]
"""A range of the sentence's characters, and whether it is a copy."""

_PLAIN_WORD = re.compile(r"[^\W\d_]+(?:['’\-–][^\W_]+)*[,;:.!?]*")
_ENDED = re.compile(rf"[{END_MARKS}][{re.escape(CLOSERS + QUOTES)}]*\Z")
_ASIDES = ("appos", "acl", "advcl", "relcl", "prep", "amod", "npadvmod")


def render(parse: Parse, piece: Piece) -> tuple[str, list[Slice]]:
    """The text of a piece, and the slices that it was made of."""
    runs = _runs(parse, piece)
    text = ""
    slices: list[Slice] = []
    for n, run in enumerate(runs):
        first, last = _with_enclosing_marks(parse, run[0], run[-1])
        start = parse.starts[first]
        if run[0] == parse.words[0] and run[0] in piece.own:
            start = 0
        if n + 1 < len(runs) and _keeps_pause(parse, run, last, runs[n + 1][0]):
            last += 1
        end = parse.ends[last]
        if run[-1] == parse.words[-1] and run[-1] in piece.own:
            end = len(parse.text.rstrip().rstrip(",;:"))
        text += (" " if text else "") + parse.text[start:end]
        slices += _by_ownership(parse, piece, run, start, end)
    return _finish(parse, piece, _capitalise(text)), slices


def _runs(parse: Parse, piece: Piece) -> list[list[int]]:
    """The piece's words, grouped where no other word lies between them."""
    runs: list[list[int]] = []
    inside = False
    for i in parse.words:
        if i in piece.own or i in piece.copied:
            if not inside:
                runs.append([])
            runs[-1].append(i)
            inside = True
        else:
            inside = False
    return runs


def _with_enclosing_marks(parse: Parse, first: int, last: int) -> tuple[int, int]:
    """Widen a run over the quotes, brackets, signs and dots that belong to its outer words."""
    while first > 0 and not parse.is_word[first - 1]:
        enclosed = parse.enclosure[first - 1] and parse.enclosure[first - 1] == parse.enclosure[first]
        touches = parse.ends[first - 1] == parse.starts[first]
        free = first == 1 or parse.ends[first - 2] < parse.starts[first - 1]
        if not (enclosed or (touches and free and parse.tokens[first - 1] in OPENERS + QUOTES + "-.")):
            break
        first -= 1
    while last + 1 < len(parse) and not parse.is_word[last + 1]:
        enclosed = parse.enclosure[last + 1] and parse.enclosure[last + 1] == parse.enclosure[last]
        touches = parse.ends[last] == parse.starts[last + 1]
        if not (enclosed or (touches and parse.tokens[last + 1] in CLOSERS + QUOTES + END_MARKS)):
            break
        last += 1
    return first, last


def _keeps_pause(parse: Parse, run: list[int], last: int, resumes: int) -> bool:
    """Whether the comma or dash after a run closes something in it, and so must stay."""
    if last + 1 >= len(parse) or parse.tokens[last + 1].strip("," + DASHES) or resumes == last + 1:
        return False
    following = next(i for i in parse.words if i > last)
    if parse.lower[following] in lex.RELATIVE_PRONOUNS:
        return _closes_aside(parse, run)
    return parse.lower[following] not in ("and", "but", "or", "yet") and not _is_listed_verb(parse, run[-1])


def _is_listed_verb(parse: Parse, i: int) -> bool:
    """In "designs, builds and sells boats" the comma belongs to the list."""
    return parse.tags[i].startswith("VB") and parse.deps[i] in ("ROOT", "conj")


def _closes_aside(parse: Parse, run: list[int]) -> bool:
    """Whether the run ends in an appositive or the like that a comma opened."""
    for top in [run[-1], *parse.ancestors(run[-1])]:
        if top < run[0] or top > run[-1]:
            break
        start = next(i for i in parse.subtree(top) if parse.is_word[i] or i == top)
        if (
            parse.deps[top] in _ASIDES
            and run[0] <= parse.heads[top] < start
            and parse.tokens[start - 1] == ","
        ):
            return True
    return False


def _by_ownership(parse: Parse, piece: Piece, run: list[int], start: int, end: int) -> list[Slice]:
    """Cut a run's characters where its words turn from own to copied or back."""
    slices = []
    for left, right in pairwise(run):
        if (left in piece.copied) != (right in piece.copied):
            cut = parse.starts[_with_enclosing_marks(parse, right, right)[0]]
            slices.append((start, start + len(parse.text[start:cut].rstrip()), left in piece.copied))
            start = cut
    return [*slices, (start, end, run[-1] in piece.copied)]


def _capitalise(text: str) -> str:
    """Capitalise a plain lower-case first word; leave mRNA, iPhone, URLs and code alone."""
    at = len(text) - len(text.lstrip("\"'“‘([ \t\n\r\u00a0"))
    word = re.split(r"\s", text[at:], maxsplit=1)[0]
    stem = re.split("[-–]", word)[0]
    capital = word[:1].upper()
    if _PLAIN_WORD.fullmatch(word) and stem.islower() and capital.lower() == word[0] and _is_latin_like(stem):
        return text[:at] + capital + text[at + 1 :]
    return text


def _is_latin_like(stem: str) -> bool:
    """A Greek letter is a symbol, whose case matters: "β-blockers"."""
    return not "α" <= stem[0] <= "ω"


def _finish(parse: Parse, piece: Piece, text: str) -> str:
    if _ENDED.search(text) and not text.endswith((")", "]")):
        return text
    tail = parse.text[parse.ends[parse.words[-1]] :]
    if parse.words[-1] in piece.own and (_ENDED.search(text) or tail.strip(" ,;:" + CLOSERS + QUOTES)):
        return text
    if "?" in tail and not parse.enclosure[-1]:
        asks = parse.lower[piece.words[0]] in lex.AUXILIARY_WORDS | lex.QUESTION_WORDS
        return text + ("?" if asks else ".")
    return text + ("!" if "!" in tail and not parse.enclosure[-1] else ".")

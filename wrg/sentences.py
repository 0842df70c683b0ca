"""Find the sentences of a document from its punctuation and layout, before any parsing.

The parser is not asked: it starts a new sentence wherever it finds a second root.
"""

import re
from bisect import bisect_left
from collections.abc import Iterator

from wrg.marks import outermost, scan_marks
from wrg.wordlists import word_set

MARKER = re.compile(r"(?:[-*+•‣◦▪–—>]|#{1,6}|\(?(?:\d{1,3}(?:\.\d{1,3})*|[a-z]|[ivx]{2,4})[.)])\s+(?=\S)")
"""What opens a list item or a Markdown heading."""

LONGEST_QUOTATION = 1000
"""Marks further apart than this many characters do not hold sentences together."""

_BREAK = r"(?:\r\n|\r(?!\n)|[\n\x0b\x0c\x85\u2028\u2029])"
_LINE = re.compile(rf"([^\r\n\x0b\x0c\x85\u2028\u2029]*)(?:{_BREAK}|\Z)")
_STOP = re.compile(r"(?<![.!?…])([.!?…]++)[\"'”’»)\]]*+(?:\[\d{1,3}\])*+(?=\s)|[。！？]++[”」』]*+")
_NEXT_WORD = re.compile(r"\s*+[\"'“‘«(\[]*+(\w{0,30})(\.?)")
_LAST_WORD = re.compile(r"[\w.]*\Z")
_INITIALS = re.compile(r"(?:[^\W\d]{1,2}\.)+[^\W\d]{1,2}|[^\W\d]")


_NEVER_LAST = word_set(
    "mr mrs ms dr prof messrs mme rev hon fr gen col lt sgt capt cpl maj adm gov sen rep pres supt "
    "v vs cf e.g i.e eg ie viz approx ca"
)
_MAY_BE_LAST = word_set(
    "st mt ft jr sr inc ltd co corp bros dept univ assn ave blvd rd etc al est esp incl ext tel govt "
    "jan feb apr jun jul aug sep sept oct nov dec mon tue tues wed thu thur thurs fri "
    "lb lbs oz sq hr hrs yr yrs tbsp tsp sp spp var ed eds calif fla mich tex conn"
)
_BEFORE_NUMBER = word_set("no nos fig figs eq eqs vol vols pp ch chap sec art para ref op mar max min rs")
_OPENING_WORDS = word_set(
    "A An The This That These Those There He She It We They I You His Her Its Our Their My Your But And "
    "However In On At If When While Although Because After Before As So Then What Why How Most Many Some"
)
_UNFINISHED = word_set("a an the of in on at to for from by with and or but that is was are were as than")


def sentence_ranges(text: str) -> Iterator[tuple[int, int]]:
    """The character range of each sentence. Only white space lies between them."""
    for start, end in _blocks(text):
        block = text[start:end]
        begin = 0
        for cut in (*_stops(block), len(block)):
            part = block[begin:cut]
            if size := len(part.strip()):
                first = start + cut - len(part.lstrip())
                yield first, first + size
            begin = cut


def _blocks(text: str) -> Iterator[tuple[int, int]]:
    """Paragraphs, headings and list items: the runs of lines that a sentence may span."""
    start, previous = 0, ""
    for match in _LINE.finditer(text):
        line = match.group(1).strip()
        if not previous or not line or _starts_block(previous, line):
            if previous:
                yield start, match.start()
            start = match.end(1) - len(match.group(1).lstrip())
        previous = line
    if previous:
        yield start, len(text)


def _starts_block(previous: str, line: str) -> bool:
    if MARKER.match(line) or previous[0] in "#|" or line[0] == "|":
        return True
    if not any(map(str.isalnum, previous)) or not any(map(str.isalnum, line)):
        return True
    if line[0].islower() or previous[-1] in ",;." or previous.rsplit(None, 1)[-1] in _UNFINISHED:
        return False
    return previous[-1] == ":" or len(previous) < 50 or bool(MARKER.match(previous))


def _stops(block: str) -> Iterator[int]:
    marker = MARKER.match(block)
    held = outermost([pair for pair in scan_marks(block)[0] if pair[1] - pair[0] <= LONGEST_QUOTATION])
    for stop in _STOP.finditer(block, marker.end() if marker else 0):
        around = bisect_left(held, (stop.end(), 0)) - 1
        if (around < 0 or held[around][1] <= stop.end()) and _ends_sentence(block, stop):
            yield stop.end()


def _ends_sentence(block: str, stop: re.Match[str]) -> bool:
    if stop.group(1) is None:
        return True
    following = _NEXT_WORD.match(block, stop.end())
    last = _LAST_WORD.search(block[max(0, stop.start() - 30) : stop.start()])
    assert following and last  # both match the empty string
    after, word = following.group(1), last.group()
    if not after:
        return False
    if stop.group() != ".":
        return after[0].isupper() or (after[0].isalpha() and not after[0].islower())
    if word.lower() in _NEVER_LAST or (word.lower() in _BEFORE_NUMBER and any(map(str.isdigit, after))):
        return False
    if word.lower() in _MAY_BE_LAST or _INITIALS.fullmatch(word):
        return after in _OPENING_WORDS and not following.group(2)
    return True

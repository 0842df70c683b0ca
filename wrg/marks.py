"""Punctuation: which tokens are not words, and which quotes and brackets pair up."""

import re

DASHES = "-‐‑–—―"
END_MARKS = ".!?…。！？"
OPENERS = "([{“‘«"
CLOSERS = ")]}”’»"
QUOTES = "\"'`"
PUNCTUATION = ",;:" + DASHES + END_MARKS + OPENERS + CLOSERS + QUOTES

_ENCLOSER = re.compile(r"""``|''|[][(){}“”‘’«»"'`]""")
_PARTNER = dict(zip(CLOSERS, OPENERS, strict=True))
_ELIDED = re.compile(r"(?:\d\d|em|cause|till?|tis|n|s|re|ve|ll|d|m)(?![a-z])")


def is_word(token: str) -> bool:
    """Everything but punctuation is a word, symbols and emoji too, so none of them can be lost."""
    return bool(token.strip(PUNCTUATION))


def enclosures(text: str) -> list[tuple[int, int]]:
    """Character ranges of the outermost quotations and brackets, their marks included.

    A double quote that is never closed runs to the end of the text, and one never opened from its
    start: each is part of a longer quotation.
    """
    paired, unopened, unclosed = scan_marks(text)
    first = next((at for at in unclosed if text[at] in '"“«'), None)
    last = next((at for at in reversed(unopened) if text[at] in '"”»'), None)
    if first is not None:
        paired.append((first, len(text)))
    if last is not None:
        paired.append((0, last + 1))
    return outermost(paired)


def outermost(ranges: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """The ranges in order, overlapping ones merged."""
    merged: list[tuple[int, int]] = []
    for start, end in sorted(ranges):
        if merged and start < merged[-1][1]:
            merged[-1] = (merged[-1][0], max(end, merged[-1][1]))
        else:
            merged.append((start, end))
    return merged


def scan_marks(text: str) -> tuple[list[tuple[int, int]], list[int], list[int]]:
    """Paired ranges, then the places of the marks never opened, then of those never closed."""
    paired, unopened = [], []
    waiting: dict[str, list[int]] = {}
    for match in _ENCLOSER.finditer(text):
        mark, (start, end) = match.group(), match.span()
        before, after = text[start - 1 : start], text[end : end + 1]
        if mark in ("'", "’") and before.isalnum() and after.isalnum():
            continue
        if mark in ("'", "‘", "’") and not before.isalnum() and _ELIDED.match(text, end):
            continue
        kind = _PARTNER.get(mark, mark)
        kind = {"“": '"', "``": '"', "''": '"', "‘": "'"}.get(kind, kind)
        stack = waiting.setdefault(kind, [])
        if mark in OPENERS or mark == "``":
            opens = True
        elif mark in CLOSERS:
            opens = False
        elif mark == "'":
            opens = not before.isalnum() and after.isalnum()
        else:
            opens = not stack and bool(after.strip()) and after not in ",.;:)"
            opens = opens or (not stack and not before.strip())
        if opens:
            stack.append(start)
        elif stack:
            paired.append((stack.pop(), end))
        elif kind != "'" and not (mark == '"' and before.isdigit()):  # not an apostrophe, nor inches
            unopened.append(start)
    unclosed = sorted(at for kind, stack in waiting.items() if kind != "'" for at in stack)
    return paired, unopened, unclosed

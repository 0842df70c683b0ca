"""Plain text: a record a line, or a record a paragraph."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby

from wrg.files.limits import MAX_RECORD_BYTES, TOO_LARGE, size_of
from wrg.files.rows import Row
from wrg.files.source import Line

_LOOKS = {
    "jsonl": r'\{\s*"[^"]*"\s*:',
    "json": r'\[\s*(\{\s*("|$)|$)',
    "conllu": r"# (sent_id|newdoc|text =|global\.columns)|1(\t[^\t]+){9}$",
    "tsv": r'(?i)(?=.*\t)([\w" ]*\t)*"?(text|complex)"?(\t[\w" ]*)*$',
    "csv": r'(?i)(?=.*[,;])([\w"]*[,;])*"?(text|complex)"?([,;][\w"]*)*$',
}


def apparent_format(first_line: str) -> str | None:
    """The structured format that a file with this first line seems to have."""
    return next((name for name, look in _LOOKS.items() if re.match(look, first_line[:500])), None)


def line_rows(lines: Iterable[Line]) -> Iterator[Row]:
    """A row for each line that is not blank."""
    for line in lines:
        if not line.blank:
            yield Row(line.number, {"text": "" if line.problem else line.text}, line.problem)


def paragraph_rows(lines: Iterable[Line]) -> Iterator[Row]:
    """A row for each run of lines between blank ones, joined with spaces."""
    for blank, run in groupby(lines, key=lambda line: line.blank):
        if not blank:
            yield _paragraph(run)


def _paragraph(lines: Iterable[Line]) -> Row:
    parts: list[str] = []
    first, size = 0, -1
    for line in lines:
        first = first or line.number
        parts.append(line.text.strip())
        size += size_of(parts[-1]) + 1
        if line.problem:
            return Row(line.number, {"text": ""}, line.problem)
        if size > MAX_RECORD_BYTES:
            return Row(first, {"text": ""}, f"{TOO_LARGE} with blank lines")
    return Row(first, {"text": " ".join(parts)})


def watch_wrapping(lines: Iterator[Line], notice: Callable[[], None]) -> Iterator[Line]:
    """Pass lines on, calling `notice` once if many of them break off in mid-sentence."""
    previous = ""
    seen = broken = 0
    for line in lines:
        text = line.text.strip()
        seen += bool(text)
        open_ended = 30 <= len(previous) <= 130 and (previous[-1].isalnum() or previous[-1] in ",;-")
        broken += open_ended and text[:1].islower()
        previous = text
        yield line
        if broken >= max(3, seen / 4):
            notice()
            yield from lines
            return
    if broken >= max(1, seen / 4):
        notice()

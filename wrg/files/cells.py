"""Cut delimited lines into cells.

The `csv` module is of no use here: its size limit is global, and it joins rows after a stray quote.
"""

import re
from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from wrg.files.limits import MAX_RECORD_BYTES, TOO_LARGE, size_of
from wrg.files.source import Line

NO_DELIMITER = "\n"  # No line holds it, so each is one cell.

_OPENING = re.compile(r' *"')
_QUOTED = re.compile(r'(?:[^"]++|"")*+')
_CLOSING = re.compile(r'" *')
_STRAY_QUOTE = 'a quoted cell is not closed where it ends; quote the whole cell and write " in it as ""'


class Cells(NamedTuple):
    """One row of a table. A bad one has a problem and the cells before it."""

    line: int
    values: list[str]
    problem: str | None = None


class CellReader:
    """The rows of a table that is `width` columns wide. Blank lines yield none."""

    def __init__(self, lines: Iterator[Line], delimiter: str, width: int) -> None:
        self._lines, self._delimiter, self._width = lines, delimiter, width
        self._again: deque[Line] = deque()

    def _next_line(self) -> Line | None:
        return self._again.popleft() if self._again else next(self._lines, None)

    def __iter__(self) -> Iterator[Cells]:
        while first := self._next_line():
            if '"' in first.text:
                yield from self._quoted_row(first)
            elif not first.blank:
                yield self._unquoted_row(first)

    def _unquoted_row(self, line: Line) -> Cells:
        return Cells(line.number, [] if line.problem else line.text.split(self._delimiter), line.problem)

    def _quoted_row(self, first: Line) -> Iterator[Cells]:
        values: list[str] = []
        parts: list[str] = []
        taken = [first]
        state = self._scan(first.text, values, parts)
        size = size_of(first.text)
        # The check on width keeps a file full of stray quotes from being read again and again.
        while state == "open" and len(values) <= self._width and (line := self._next_line()):
            size += size_of(line.text) + 1
            if size > MAX_RECORD_BYTES or line.problem == TOO_LARGE:
                yield Cells(first.number, [], f"{TOO_LARGE}, or close the quote that opens on this line")
                self._skip_row(line)
                return
            taken.append(line)
            state = self._scan(line.text, values, parts)
        if state == "closed" and not self._are_whole_rows(taken):
            bad = next((line for line in taken if line.problem), None)
            yield Cells(bad.number, [], bad.problem) if bad else Cells(first.number, values)
            return
        self._again.extendleft(reversed(taken[1:]))
        # TSV and single columns are often written with no quoting.
        if first.problem or self._delimiter in ("\t", NO_DELIMITER):
            yield self._unquoted_row(first)
        else:
            values = []
            self._scan(first.text, values, [])
            yield Cells(first.number, values, _STRAY_QUOTE)

    def _skip_row(self, line: Line | None) -> None:
        """Pass over the rest of a row, from a line that starts inside a quoted cell."""
        while line and line.problem != TOO_LARGE and self._scan(line.text, [], [""]) == "open":
            line = self._next_line()

    def _are_whole_rows(self, lines: list[Line]) -> bool:
        """Whether lines that two quotes seem to join are each a full row of unquoted TSV."""
        if self._delimiter != "\t" or len(lines) == 1:
            return False
        return all(line.blank or line.text.count("\t") == self._width - 1 for line in lines)

    def _scan(self, text: str, values: list[str], parts: list[str]) -> str:
        """Add a line's cells to `values`; `parts` holds the lines of a cell whose quote is open.

        Returns "closed" at the end of the row, "open" inside a cell and "broken" at a stray quote.
        """
        at = 0
        while at <= len(text):
            opening = None if parts else _OPENING.match(text, at)
            if parts or opening:
                body = _QUOTED.match(text, opening.end() if opening else at)
                assert body
                parts.append(body[0])
                closing = _CLOSING.match(text, body.end())
                if not closing:
                    return "open"
                end = closing.end()
                if text[end : end + 1] not in ("", self._delimiter):
                    return "broken"
                values.append("\n".join(parts).replace('""', '"'))
                parts.clear()
            else:
                end = text.find(self._delimiter, at)
                end = len(text) if end < 0 else end
                values.append(text[at:end])
            at = end + 1
        return "closed"

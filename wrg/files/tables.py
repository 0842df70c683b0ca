"""CSV and TSV: find the header and the delimiter, then name each row's cells."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

from wrg.errors import InputError
from wrg.files.cells import NO_DELIMITER, CellReader, Cells
from wrg.files.limits import MAX_COLUMNS, MAX_RECORD_BYTES
from wrg.files.rows import Row, RowError, find_key, listing, matching_keys
from wrg.files.source import Line, Source

_HEADER_WITHIN = 30
_SEP_LINE = re.compile(r'"?sep=(.)"?[,;\t ]*', re.IGNORECASE)


class _Header(NamedTuple):
    line: int
    delimiter: str
    cells: list[str]

    @property
    def names(self) -> list[str]:
        return [cell.strip() for cell in self.cells]

    @property
    def filled(self) -> int:
        return sum(map(bool, self.names))

    @property
    def like_prose(self) -> bool:
        return any(cell.startswith(" ") for cell in self.cells)

    def may_be_title_of(self, row: "_Header") -> bool:
        """Whether this is less full than `row`, or was only cut up at the punctuation of a phrase."""
        return self.filled < max(row.filled, 2) or (self.like_prose and self.delimiter != row.delimiter)

    @property
    def last_line(self) -> int:
        return self.line + sum(cell.count("\n") for cell in self.cells)


def table_rows(
    source: Source, format: str, names: Sequence[str], mend: str, also_read: Sequence[str] = ()
) -> Iterator[Row]:
    """The rows below the header that has one of `names`. `mend` is the advice if none has.

    Neither that column nor one of `also_read` may be named twice.
    """
    lines = source.lines()
    top = _top(lines)
    header = _find_header(source.name, top, format, names, mend)
    if header is None:
        return
    columns = header.names
    if len(columns) > MAX_COLUMNS:
        problem = f"the header has over {MAX_COLUMNS:,} columns; remove those that are not needed"
        raise InputError(source.name, problem, header.line)
    try:
        text_column = columns.index(find_key(columns, names) or "")
        for name in also_read:
            find_key(columns, (name,))
    except RowError as error:
        raise InputError(source.name, f"the columns {error}", header.line) from None
    keys = _distinct(columns)
    body = chain((line for line in top if line.number > header.last_line), lines)
    for cells in CellReader(body, header.delimiter, len(keys)):
        stripped = [value.strip() for value in cells.values]
        # In a single column, `""` is an empty text and the column's name may be a text too.
        if cells.problem or len(keys) == 1 or (any(stripped) and stripped != columns):
            yield _row(cells, header, keys, text_column)


def _top(lines: Iterator[Line]) -> list[Line]:
    """The lines that may hold the header, from the first that is not blank."""
    top: list[Line] = []
    size = 0
    for line in islice((line for line in lines if top or not line.blank), _HEADER_WITHIN):
        top.append(line)
        size += len(line.text)
        if line.problem or size > MAX_RECORD_BYTES:
            break
    return top


def _find_header(name: str, top: list[Line], format: str, names: Sequence[str], mend: str) -> _Header | None:
    delimiters = "\t,;|" if format == "tsv" else ",;\t|"
    if top and (stated := _SEP_LINE.fullmatch(top[0].text)):
        delimiters, top = stated[1], top[1:]
    above: list[_Header] = []
    found = None
    for index, line in enumerate(top):
        if line.problem and not found:
            raise InputError(name, line.problem, line.number)
        if not line.text.strip(delimiters + ' "'):
            continue
        readings = [_reading(top[index:], delimiter) for delimiter in delimiters]
        row = max(readings, key=lambda r: (bool(matching_keys(r.names, names)), r.filled, len(r.cells)))
        matches = bool(matching_keys(row.names, names))
        if found:  # A lone "Text" is a title if a fuller header follows at once.
            return row if matches and row.filled > 1 and not row.like_prose else found
        # Below a row that is as full, a cell that says "text" is data, unless a gap sets the two apart.
        apart = bool(above) and above[-1].last_line + 1 < line.number
        if matches and (apart or all(title.may_be_title_of(row) for title in above)):
            if row.filled > 1:
                return row
            found = row if len(row.cells) > 1 else row._replace(delimiter=NO_DELIMITER)
        above.append(row)
    if found or not above:
        return found
    likely = max(above[:5], key=lambda row: row.filled)
    if doubtful := next((row for row in above if matching_keys(row.names, names)), None):
        mend += f"; if line {doubtful.line} is the header, put a blank line above it"
    problem = f"no column is named {listing(names, ' or ')} (found {listing(likely.names)}); {mend}"
    raise InputError(name, problem, likely.line)


def _reading(lines: list[Line], delimiter: str) -> _Header:
    """The row that starts `lines`, taken as a header."""
    cells = next(iter(CellReader(iter(lines), delimiter, MAX_COLUMNS)), None)
    return _Header(lines[0].number, delimiter, cells.values if cells and not cells.problem else [])


def _distinct(names: list[str]) -> list[str]:
    """A key for each column. A nameless or repeated one is told apart by its position."""
    keys: dict[str, None] = {}
    taken = set(names)
    for position, name in enumerate(names, 1):
        key = name
        while not key or key in keys or (key != name and key in taken):
            key = f"{key or 'column'}_{position}"
        keys[key] = None
    return list(keys)


def _row(cells: Cells, header: _Header, keys: list[str], text_column: int) -> Row:
    values, problem = cells.values, cells.problem
    padded = len(keys) > 1 and all(cell.startswith(" ") for cell in header.cells[1:])
    if not problem:
        # "One, two" without quotes spills into the next column and starts there with a space.
        after = values[text_column + 1 : text_column + 2]
        spilled = not padded and bool(after) and after[0].startswith(" ") and bool(after[0].strip())
        counts = f"the row has {len(values)} cells and the header {len(keys)}"
        if "".join(values[len(keys) :]).strip() or (spilled and len(values) != len(keys)):
            problem = f"{counts}; put double quotes around a cell that holds {header.delimiter!r}"
        elif spilled and not header.cells[text_column + 1].strip():
            problem = f"the text runs into a nameless column; quote a cell that holds {header.delimiter!r}"
        elif len(values) <= text_column:
            problem = (
                f"{counts}, so {keys[text_column]!r} is missing; add it, or quote a cell with a line break"
            )
        else:
            values = values + [""] * (len(keys) - len(values))
    fields = {
        key: value.strip() if padded else value
        for key, name, value in zip(keys, header.cells, values, strict=False)
        if name.strip() or value.strip()
    }
    return Row(cells.line, fields, problem)

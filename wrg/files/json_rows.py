"""JSON Lines and JSON arrays. Either is read under the other's name, as people mix them up."""

import re
from collections.abc import Iterator

from wrg.files.json_stream import json_texts
from wrg.files.json_values import parse_json
from wrg.files.rows import Row, RowError, describe
from wrg.files.source import Line, Source

_SPANS_LINES = re.compile(r"\[\s*(\{|$)|\{$")


def json_rows(source: Source, format: str, key: str) -> Iterator[Row]:
    """A row for each object. A bare string counts as an object that has it under `key`."""
    by_line = format == "jsonl" and not _SPANS_LINES.match(source.preview())
    for line in source.lines() if by_line else json_texts(source):
        if not line.blank:
            yield _row(line, key)


def _row(line: Line, key: str) -> Row:
    if line.problem:
        return Row(line.number, {}, line.problem)
    try:
        value = parse_json(line.text.strip().removesuffix(","))
    except RowError as error:
        return Row(line.number, {}, str(error))
    if isinstance(value, str):
        return Row(line.number, {key: value})
    if isinstance(value, dict):
        return Row(line.number, value)
    return Row(line.number, {}, f'the record is {describe(value)}; write an object such as {{"{key}": ...}}')

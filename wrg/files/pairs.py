"""Read complex sentences with their simple ones, and other systems' predictions."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass
from os import PathLike, fspath
from typing import Any

from wrg.errors import InputError
from wrg.files.aligned import aligned_rows, is_aligned, whole_lines, wikisplit_rows
from wrg.files.json_rows import json_rows
from wrg.files.json_values import parse_json
from wrg.files.opening import display_name
from wrg.files.plain import apparent_format
from wrg.files.predictions import count_mismatch, text_predictions
from wrg.files.rows import Row, RowError, choose_format, describe, find_key, listing
from wrg.files.sentences import WIKISPLIT_MARK, cut_sentences
from wrg.files.source import Source, open_source
from wrg.files.tables import table_rows

PAIR_FORMATS = ("jsonl", "json", "csv", "tsv", "aligned", "wikisplit")
PREDICTION_FORMATS = ("text", "jsonl", "json", "csv", "tsv")

_COMPLEX = ("complex", "text")
# Only the escapes that `repr` writes: Python prints a warning for an unknown one.
_STRING = re.compile(r"""'(?:[^'\\]++|\\[\\'"nrtxuU])*+'?|"(?:[^"\\]++|\\[\\'"nrtxuU])*+"?""")
_LIST_START = re.compile(r"""\[[\s\[]*["'\]]""")


@dataclass(frozen=True)
class Pair:
    """A sentence and its simple sentences. `also` holds other right answers."""

    complex: str
    simple: tuple[str, ...]
    also: tuple[tuple[str, ...], ...] = ()
    kind: str | None = None
    mode: str | None = None
    line: int = 0


def read_pairs(path: str | PathLike[str], *, format: str | None = None) -> Iterator[Pair]:
    """The pairs of a file in one of `PAIR_FORMATS`, by default told by its ending or first line.

    For line-aligned files, give the `.complex` one. A pair with a blank side is yielded; a malformed
    one raises `InputError`.
    """
    path = fspath(path)
    for row in _pair_rows(path, choose_format(path, format, PAIR_FORMATS)):
        try:
            pair = _pair(row)
        except RowError as error:
            raise InputError(display_name(path), str(error), row.line) from None
        yield pair


def read_predictions(
    path: str | PathLike[str],
    *,
    format: str | None = None,
    field: str = "simple",
    expected: int | None = None,
) -> list[list[str]]:
    """Each record's sentences, from `field` or from plain text.

    Plain text has a sentence a line with a blank line between records, or a record a line. `expected`,
    the number of gold records, tells the two apart, and any other count raises `InputError`.
    """
    path = fspath(path)
    format = choose_format(path, format, PREDICTION_FORMATS)
    with open_source(path) as source:
        format = format or apparent_format(source.preview())
        if format not in ("jsonl", "json", "csv", "tsv"):
            return text_predictions(source.name, whole_lines(source), expected)
        predictions = []
        for row in _keyed_rows(source, format, (field,)):
            try:
                predictions.append(list(_sentences(_required(row, (field,)), field)))
            except RowError as error:
                raise InputError(source.name, str(error), row.line) from None
    if expected is not None and len(predictions) != expected:
        raise count_mismatch(source.name, f"{len(predictions)} records", expected)
    return predictions


def _pair_rows(path: str, format: str | None) -> Iterator[Row]:
    if format == "aligned" or (format is None and is_aligned(path)):
        yield from aligned_rows(path)
        return
    with open_source(path) as source:
        first = source.preview()
        format = format or apparent_format(first)
        if format == "wikisplit" or (format in (None, "tsv") and WIKISPLIT_MARK in first):
            yield from wikisplit_rows(source)
        elif format in PAIR_FORMATS:
            yield from _keyed_rows(source, format, _COMPLEX, ("simple", "also", "kind", "mode"))
        elif first:
            problem = "the format of these pairs cannot be told; end the name in .jsonl, .json, .csv, .tsv"
            raise InputError(source.name, f"{problem} or .complex, or set --input-format")


def _keyed_rows(
    source: Source, format: str, names: tuple[str, ...], also_read: tuple[str, ...] = ()
) -> Iterator[Row]:
    if format in ("jsonl", "json"):
        return json_rows(source, format, names[0])
    return table_rows(source, format, names, "add a header row that names it", also_read)


def _pair(row: Row) -> Pair:
    text = _required(row, _COMPLEX)
    if not isinstance(text, str | None):
        raise RowError(f"the complex sentence is {describe(text)}; make it a string")
    simple = _sentences(_required(row, ("simple",)), "simple")
    also = _unpacked(_optional(row, "also")) or []
    if isinstance(also, str):
        also = [also]
    if not isinstance(also, list):
        raise RowError(f"'also' is {describe(also)}; make it a list of answers, each a list of sentences")
    answers = tuple(filter(None, (_sentences(answer, "also") for answer in also)))
    return Pair((text or "").strip(), simple, answers, _label(row, "kind"), _label(row, "mode"), row.line)


def _required(row: Row, names: tuple[str, ...]) -> Any:
    if row.problem:
        raise RowError(row.problem)
    key = find_key(row.fields, names)
    if key is None:
        raise RowError(f"no field is named {listing(names, ' or ')} (found {listing(row.fields)}); add it")
    return row.fields[key]


def _optional(row: Row, name: str) -> Any:
    key = find_key(row.fields, (name,))
    return None if key is None else row.fields[key]


def _label(row: Row, name: str) -> str | None:
    value = _optional(row, name)
    if isinstance(value, list | dict):
        raise RowError(f"{name!r} is {describe(value)}; make it a string")
    return None if value is None else str(value).strip() or None


def _sentences(value: Any, name: str) -> tuple[str, ...]:
    value = _unpacked(value)
    if isinstance(value, str | None):
        return tuple(cut_sentences(value or ""))
    for item in value if isinstance(value, list) else [value]:
        if not isinstance(item, str):
            raise RowError(f"{name!r} holds {describe(item)}; make it a list of strings, or one string")
    return tuple(item.strip() for item in value if item.strip())


def _unpacked(value: Any) -> Any:
    """The list that a table's cell spells in JSON, or in Python as pandas saves it; else `value`."""
    if not isinstance(value, str) or not _LIST_START.match(text := value.strip()) or text[-1] != "]":
        return value
    try:
        return parse_json(text)
    except RowError:
        pass
    mend = 'a list in a cell cannot be read; write it as ["One.", "Two."]'
    # NumPy prints a list without commas, which Python would read as one string.
    if not re.fullmatch(r"[\[\],s]*", shape := _STRING.sub("s", text).replace(" ", "")) or "ss" in shape:
        raise RowError(mend)
    try:
        return ast.literal_eval(text)
    except (SyntaxError, ValueError, TypeError, RecursionError, MemoryError):
        raise RowError(mend) from None

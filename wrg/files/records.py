"""The one reader of users' texts, in every format."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from os import PathLike, fspath
from typing import Any

from wrg.errors import InputError, WrgError
from wrg.files.conllu import conllu_rows
from wrg.files.json_rows import json_rows
from wrg.files.plain import apparent_format, line_rows, paragraph_rows, watch_wrapping
from wrg.files.rows import Row, RowError, choose_format, describe, find_key, listing
from wrg.files.source import Source, open_source
from wrg.files.tables import table_rows

FORMATS = ("text", "jsonl", "json", "csv", "tsv", "conllu")

_PICK_FIELD = "name the one with the text with --field"


@dataclass(frozen=True)
class Record:
    """One input record: the line it starts on, its text, and all its fields under their own keys."""

    line: int
    text: str
    fields: dict[str, Any]
    error: InputError | None = None

    def answered(self, field: str, sentences: list[str], extra: Mapping[str, Any]) -> dict[str, Any]:
        """Its fields, with the `sentences` under `field`, the `extra` ones, and its error if it has one."""
        return {
            **self.fields,
            field: sentences,
            **extra,
            **({"error": str(self.error)} if self.error else {}),
        }


def check_output_field(field: str) -> None:
    """For a job that writes `clauses` beside the sentences."""
    if field == "clauses":
        raise WrgError(f"the output field {field} is taken; choose another name")


class ReadError(InputError):
    """A fault met by `read_records`. Its `options` let a resumed run check the mended file."""

    options: dict[str, Any]


def read_records(
    path: str | PathLike[str],
    *,
    format: str | None = None,
    field: str | None = None,
    paragraphs: bool = False,
    skip_errors: bool = False,
    hint: Callable[[str], None] | None = None,
) -> Iterator[Record]:
    """Stream the records of a file, or of standard input for `-`.

    `format` is one of `FORMATS`; by default the file's ending tells it, else it is plain text. The text
    is in `field`, else `text` or `complex`, in any letter case. `paragraphs` joins the wrapped lines of
    plain text. A bad record raises `InputError`, or with `skip_errors` is yielded with `error` set; a
    fault of the whole file always raises. `hint` is called with advice for the user.
    """
    path = fspath(path)
    format = choose_format(path, format, FORMATS)
    names = ("text", "complex") if field is None else (field,)

    def fault(name: str, problem: str, line: int | None) -> ReadError:
        error = ReadError(name, problem, line)
        error.options = {"format": format, "field": field, "paragraphs": paragraphs}
        return error

    try:
        with open_source(path) as source:
            for row in _rows(source, format, names, paragraphs, hint or (lambda advice: None)):
                try:
                    record = Record(row.line, _text(row, names), row.fields)
                except RowError as error:
                    if not skip_errors:
                        problem = f"{error} (--on-error skip goes on past bad records)"
                        raise InputError(source.name, problem, row.line) from None
                    record = Record(row.line, "", row.fields, fault(source.name, str(error), row.line))
                yield record
    except InputError as error:
        raise fault(error.path, error.problem, error.line) from error.__cause__


def _rows(
    source: Source, format: str | None, names: Sequence[str], paragraphs: bool, hint: Callable[[str], None]
) -> Iterator[Row]:
    if paragraphs and format not in (None, "text"):
        hint(f"{source.name} is read as {format}: --paragraphs only changes plain text")
    if format in ("jsonl", "json"):
        return json_rows(source, format, names[0])
    if format in ("csv", "tsv"):
        return table_rows(source, format, names, f"{_PICK_FIELD}, or add a header row")
    if names[0].strip().casefold() != "text":
        problem = f"it is read as {format or 'text'}, which has no field {names[0]!r}"
        raise InputError(source.name, f"{problem}; set --input-format or leave out --field")
    if format == "conllu":
        return conllu_rows(source.lines())
    if format is None and (apparent := apparent_format(source.preview())):
        hint(f"{source.name} is read as plain text but looks like {apparent}: try --input-format {apparent}")
    if paragraphs:
        return paragraph_rows(source.lines())
    advice = f"{source.name} looks wrapped: try --paragraphs"
    return line_rows(watch_wrapping(source.lines(), lambda: hint(advice)))


def _text(row: Row, names: Sequence[str]) -> str:
    if row.problem:
        raise RowError(row.problem)
    key = find_key(row.fields, names)
    if key is None:
        raise RowError(
            f"no key is named {listing(names, ' or ')} (found {listing(row.fields)}); {_PICK_FIELD}"
        )
    text = row.fields[key]
    if not isinstance(text, str):
        raise RowError(f"{key!r} is {describe(text)}; make it a string, or pick another key with --field")
    return text

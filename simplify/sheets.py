"""Blind, shuffled sheets on which people rate systems, and the ratings read back from them."""

import json
import random
import re
from collections.abc import Iterator, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from wrg.errors import InputError, WrgError
from wrg.files.output import open_output
from wrg.files.rows import RowError, find_key
from wrg.files.source import open_source
from wrg.files.tables import table_rows
from wrg.folders import SETTINGS, FolderFormat
from wrg.simplify.ratings import CRITERIA, ORIGINAL, Rated
from wrg.simplify.tables import as_csv

FORMAT = FolderFormat("wrg-rating-sheets", 1, "wrg rate export")

_KEY, _INSTRUCTIONS = "key.json", "instructions.md"
_MARK = re.compile(r"([1-5])(?:[.,]0+)?(?:[eE]\+?0+)?")
_GUIDE = """# How to rate

Each row holds an original sentence and one version of it. Some versions are unchanged.
Give every version three whole marks from 1 (worst) to 5 (best):

- **grammaticality**: is it correct English?
- **meaning**: does it say what the original says?
- **simplicity**: is it easy to understand?

Leave the `item` column as it is, and save the sheet as CSV under the same name.
"""


class Sentence(NamedTuple):
    """A source, its references if any, and each system's version of it."""

    source: str
    references: Sequence[str]
    versions: Mapping[str, str]


def export_sheets(sentences: Sequence[Sentence], path: str | PathLike[str], raters: int, seed: int) -> None:
    """Write a sheet for each rater, with a sentence's versions together and in an order of its own."""
    FORMAT.check_target(path)
    if Path(path, SETTINGS).exists():
        raise InputError(path, "it holds sheets, which may have been filled in; choose another --output")
    rng = random.Random(seed)
    groups = [[(n, system) for system in (ORIGINAL, *each.versions)] for n, each in enumerate(sentences)]
    rows = [row for group in groups for row in group]
    # A letter keeps spreadsheets from reading the code as a number, and the shuffle keeps it blind.
    codes = dict(zip(rng.sample(rows, len(rows)), (f"v{n}" for n in range(1, len(rows) + 1)), strict=True))
    with FORMAT.write(path, {"seed": seed}) as folder:
        key = {"sentences": sentences, "items": {code: row for row, code in codes.items()}}
        (folder / _KEY).write_text(json.dumps(key), encoding="utf-8")
        (folder / _INSTRUCTIONS).write_text(_GUIDE, encoding="utf-8")
    # The sheets are there to be edited, so they stay out of the folder's checked files.
    for rater in range(1, raters + 1):
        sheet: list[tuple[str, ...]] = [("item", "original", "version", *CRITERIA)]
        for group in rng.sample(groups, len(groups)):
            for n, system in rng.sample(group, len(group)):
                texts = sentences[n].source, sentences[n].versions.get(system, sentences[n].source)
                sheet.append((codes[n, system], *map(_as_text, texts), "", "", ""))
        with open_output(Path(path, f"rater-{rater}.csv")) as output:
            output.write("\ufeff" + as_csv(sheet, "\r\n"))  # Excel reads UTF-8 only after this mark.


def _as_text(cell: str) -> str:
    cell = " ".join(cell.split())
    return f"'{cell}" if cell.startswith(("=", "+", "-", "@")) else cell


def read_sheets(path: str | PathLike[str], sheets: Sequence[str | PathLike[str]] = ()) -> list[Rated]:
    """The rated versions in `sheets`, by default every CSV and TSV file of the exported folder."""
    with FORMAT.read(path) as (folder, _):
        key = json.loads((folder / _KEY).read_bytes())
        sentences = [Sentence(*fields) for fields in key["sentences"]]
        items = {code: (n, system) for code, (n, system) in key["items"].items()}
    files = sheets or [file for file in sorted(Path(path).iterdir()) if _is_sheet(file)]
    marks: dict[str, list[dict[str, float]]] = {code: [] for code in items}
    for file in dict.fromkeys(map(Path, files)):
        found = dict(_read_sheet(str(file), items))
        for code, given in marks.items():
            given.append(found.get(code, {}))
    rated = []
    order = [ORIGINAL, *sentences[0].versions]
    for code, (n, system) in sorted(items.items(), key=lambda item: (item[1][0], order.index(item[1][1]))):
        source, references, versions = sentences[n]
        criteria = [name for name in CRITERIA if (system, name) != (ORIGINAL, "meaning")]
        by_rater = {name: [given.get(name) for given in marks[code]] for name in criteria}
        if any(mark is not None for column in by_rater.values() for mark in column):
            rated.append(Rated(n, system, source, versions.get(system, source), references, by_rater))
    if not rated:
        raise WrgError(f"{path}: no sheet holds a rating; fill in the sheets and save them as CSV")
    return rated


def _is_sheet(file: Path) -> bool:
    """Spreadsheets and macOS leave lock files and shadows beside a sheet."""
    return file.suffix.lower() in (".csv", ".tsv") and not file.name.startswith((".", "~"))


def named_rows(path: str, names: Sequence[str], mend: str) -> Iterator[tuple[int, list[str]]]:
    """The line and the cells under `names` of each row of a table."""
    with open_source(path) as source:
        format = "tsv" if path.lower().endswith(".tsv") else "csv"
        for row in table_rows(source, format, names[:1], mend):
            try:
                if row.problem:
                    raise RowError(row.problem)
                keys = [find_key(row.fields, (name,)) for name in names]
                if None in keys:
                    raise RowError(f"no column is named {names[keys.index(None)]!r}; {mend}")
            except RowError as error:
                raise InputError(path, str(error), row.line) from None
            yield row.line, [row.fields[key or ""].strip() for key in keys]


def _read_sheet(path: str, items: Mapping[str, object]) -> Iterator[tuple[str, dict[str, float]]]:
    seen: dict[str, list[str]] = {}
    for line, (code, *cells) in named_rows(path, ("item", *CRITERIA), "restore the header row"):
        if not any(cells):
            continue
        if (code := code.lower()) not in items:
            problem = f"{code[:40]!r} is no item of these sheets; restore the item column, or delete the row"
            raise InputError(path, problem, line)
        if seen.setdefault(code, cells) != cells:
            raise InputError(path, f"item {code} is rated twice; delete one of its rows", line)
        marks = {}
        for name, cell in zip(CRITERIA, cells, strict=True):
            if mark := _MARK.fullmatch(cell):
                marks[name] = float(mark[1])
            elif cell:
                problem = f"{name} is {cell[:40]!r}; write a whole number from 1 to 5, or leave it empty"
                raise InputError(path, problem, line)
        yield code, marks

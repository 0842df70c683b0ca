"""Pairs as corpora publish them: two line-aligned files, or WikiSplit's TSV."""

import os
import re
from collections.abc import Iterator

from wrg.errors import InputError
from wrg.files.rows import Row
from wrg.files.sentences import WIKISPLIT_MARK
from wrg.files.source import Line, Source, open_source

_SIDE = re.compile(r"\.(complex|simple)((?:\.txt)?(?:\.gz)?)$", re.IGNORECASE)
_QUOTED_CELL = re.compile(r'"((?:[^"]++|"")*+)"')


def is_aligned(path: str) -> bool:
    """Whether `path` is named like one of two line-aligned files."""
    return bool(_SIDE.search(path))


def whole_lines(source: Source) -> list[str]:
    """Every line, stripped. A bad one raises."""
    lines = []
    for line in source.lines():
        if line.problem:
            raise InputError(source.name, line.problem, line.number)
        lines.append(line.text.strip())
    return lines


def aligned_rows(path: str) -> Iterator[Row]:
    """A row for each line of a `.complex` file. The lengths are compared before any is yielded."""
    side = _SIDE.search(path)
    if not side or side[1].lower() != "complex":
        raise InputError(path, "line-aligned pairs are read from the file ending in .complex; give that one")
    with open_source(path) as source:
        sources = list(enumerate(whole_lines(source), 1))
    partner = _partner(path, side)
    with open_source(partner) as source:
        targets = whole_lines(source)
    # MinWiki's test file follows every sentence with a line holding only a full stop.
    if len(sources) != len(targets) and {text for _, text in sources[1::2]} - {""} == {"."}:
        sources = [(n, text) for n, text in sources if n % 2]
    while len(sources) > len(targets) and not sources[-1][1]:
        sources.pop()
    while len(targets) > len(sources) and not targets[-1]:
        targets.pop()
    if len(sources) != len(targets):
        problem = f"it has {len(sources)} sentences but {partner} has {len(targets)} lines"
        raise InputError(path, f"{problem}; give each sentence one line in both files")
    for (number, text), target in zip(sources, targets, strict=True):
        if text or target:
            yield Row(number, {"complex": text, "simple": target})


def _partner(path: str, side: re.Match[str]) -> str:
    stem = path[: side.start()] + (".SIMPLE" if side[1].isupper() else ".simple")
    for ending in (side[2], "", ".txt", ".gz", ".txt.gz"):
        if os.path.exists(stem + ending):
            return stem + ending
    raise InputError(path, f"its other half, {stem + side[2]}, is missing; put that file beside it")


def wikisplit_rows(source: Source) -> Iterator[Row]:
    """A row for each line of a sentence, a tab and its simple sentences."""
    return (_wikisplit_row(line) for line in source.lines() if not line.blank)


def _wikisplit_row(line: Line) -> Row:
    if line.problem:
        return Row(line.number, {}, line.problem)
    text, *rest = map(_unquoted, line.text.split("\t"))
    if not rest or "".join(rest[1:]).strip():
        problem = f"the line has {len(rest)} tabs; put one between the sentence and its simple sentences"
        return Row(line.number, {}, problem)
    if WIKISPLIT_MARK in text:
        return Row(
            line.number, {}, f"the first column holds {WIKISPLIT_MARK}; put the complex sentence first"
        )
    return Row(line.number, {"complex": text, "simple": rest[0]})


def _unquoted(cell: str) -> str:
    """Undo a spreadsheet's quoting. The quotation marks of tokenised text stand alone, and stay."""
    quoted = _QUOTED_CELL.fullmatch(cell)
    if not quoted or (quoted[1].startswith(" ") and '""' not in cell):
        return cell
    return quoted[1].replace('""', '"')

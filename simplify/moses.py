"""Phrase tables in Moses's text format: `source ||| target ||| scores ||| links ||| counts`."""

import math
import re
from collections.abc import Iterator
from functools import lru_cache
from os import fspath

from wrg.errors import InputError
from wrg.files.source import open_source
from wrg.simplify.corpus import Path
from wrg.simplify.phrases import Rule, Table
from wrg.simplify.tokens import normal_form

_ESCAPES = {
    "&": "&amp;",
    "|": "&#124;",
    "<": "&lt;",
    ">": "&gt;",
    "'": "&apos;",
    '"': "&quot;",
    "[": "&#91;",
    "]": "&#93;",
}
_ESCAPE = str.maketrans(_ESCAPES)
_MARKS = {escape: mark for mark, escape in _ESCAPES.items()}
_ESCAPED = re.compile("|".join(_MARKS))
_SHAPE = "write: source ||| target ||| four probabilities"
_SMALLEST = 1e-40


def moses_lines(table: Table) -> Iterator[str]:
    """The table's lines, sorted by source. Links are not kept, so their field is empty."""
    for source in sorted(table):
        for target, scores, seen in sorted(table[source]):
            if not (source + target).isprintable():  # No reader would take the file as text.
                continue
            numbers = " ".join(f"{score:.6g}" for score in scores)
            counts = f"{seen / scores[0]:.6g} {seen / scores[2]:.6g} {seen:.9g}"
            phrases = f"{source.translate(_ESCAPE)} ||| {target.translate(_ESCAPE)}"
            yield f"{phrases} ||| {numbers} ||| ||| {counts}\n"


def read_moses(path: Path) -> Table:
    """Read a table, gzipped or not. Of rules that differ only in letter case, the commonest stays."""
    rules: dict[str, dict[str, Rule]] = {}
    with open_source(fspath(path)) as source:
        for line in source.lines():
            if line.blank:
                continue
            try:
                phrase, rule = _parse(line.text)
            except ValueError as error:
                raise InputError(source.name, line.problem or f"{error}; {_SHAPE}", line.number) from None
            rival = rules.setdefault(phrase, {}).get(rule.target)
            if rival is None or (rival.seen, rival.scores[2]) < (rule.seen, rule.scores[2]):
                rules[phrase][rule.target] = rule
    if not rules:
        raise InputError(path, f"the phrase table is empty; on each line {_SHAPE}")
    return {phrase: list(by_target.values()) for phrase, by_target in rules.items()}


@lru_cache(maxsize=2**16)
def _word(token: str) -> str:
    return normal_form(_ESCAPED.sub(lambda escape: _MARKS[escape[0]], token))


def _parse(line: str) -> tuple[str, Rule]:
    fields = [field.split() for field in line.split("|||")]
    if len(fields) < 3 or not fields[0] or not fields[1]:
        raise ValueError("a phrase or the scores are missing")
    if len(fields[2]) not in (4, 5):  # Older tables end with a constant phrase penalty.
        raise ValueError(f"there are {len(fields[2])} scores")
    # Rounding in other tools leaves some probabilities a little over 1.
    scores = tuple(max(_number(text, 1.01), _SMALLEST) for text in fields[2][:4])
    seen = _number(fields[4][2], math.inf) if len(fields) > 4 and len(fields[4]) > 2 else 1.0
    source, target = (" ".join(map(_word, field)) for field in fields[:2])
    return source, Rule(target, scores, max(seen, 1.0))


def _number(text: str, limit: float) -> float:
    try:
        if 0 <= (number := float(text)) < limit:
            return number
    except ValueError:
        pass
    raise ValueError(f"{text[:40]!r} is not a {'count' if limit == math.inf else 'probability'}")

"""Read simplification corpora: any pairs that `wrg` reads, and the layouts that the public ones have."""

import os
from collections.abc import Iterator, Sequence
from itertools import count, groupby, takewhile
from os import PathLike, fspath

from wrg.errors import InputError
from wrg.files.aligned import whole_lines
from wrg.files.pairs import Pair, read_pairs
from wrg.files.plain import apparent_format
from wrg.files.records import FORMATS, read_records
from wrg.files.rows import choose_format
from wrg.files.sentences import WIKISPLIT_MARK, cut_sentences
from wrg.files.source import open_source

Path = str | PathLike[str]

_RULE = "*******"


def read_corpus(path: Path, *, simple: Sequence[Path] = (), format: str | None = None) -> list[Pair]:
    """The pairs of `path`. Each of the `simple` files answers it line by line.

    Without those, `X.normal` is answered by `X.simple` (Wikipedia), `X.norm` by `X.turk.0` and onwards
    (TurkCorpus), and a `.txt` file may hold pairs of lines between rows of asterisks (OneStopEnglish).
    """
    path = fspath(path)
    partners = [fspath(partner) for partner in simple] or ([] if format else _partners(path))
    if partners:
        return _aligned(path, partners)
    if format is None and path.lower().endswith(".txt") and _RULE in (lines := read_lines(path))[:5]:
        return list(_between_rules(path, lines))
    return list(read_pairs(path, format=format))


def read_lines(path: Path) -> list[str]:
    """Every line of a text file, stripped, up to the last that is not blank."""
    with open_source(fspath(path)) as source:
        lines = whole_lines(source)
    while lines and not lines[-1]:
        lines.pop()
    return lines


def answers(pair: Pair) -> list[str]:
    """Each right answer of a pair as one text."""
    return [" ".join(answer) for answer in (pair.simple, *pair.also)]


def _partners(path: str) -> list[str]:
    stem, ending = os.path.splitext(path)
    if ending == ".normal":
        return [stem + ".simple"]
    if ending == ".norm":
        return [f"{stem}.turk.0", *takewhile(os.path.exists, (f"{stem}.turk.{n}" for n in count(1)))]
    return []


def _aligned(path: str, partners: list[str]) -> list[Pair]:
    sources = read_lines(path)
    sides = [read_lines(partner) for partner in partners]
    for partner, side in zip(partners, sides, strict=True):
        if len(side) != len(sources):
            problem = f"it has {len(sources)} lines but {partner} has {len(side)}"
            raise InputError(path, f"{problem}; give each sentence one line in both files")
    pairs = []
    for line, (source, *texts) in enumerate(zip(sources, *sides, strict=True), 1):
        first, *others = (tuple(cut_sentences(text)) for text in texts)
        pairs.append(Pair(source, first, tuple(filter(None, others)), line=line))
    return pairs


def _between_rules(path: str, lines: list[str]) -> Iterator[Pair]:
    filled = ((number, text) for number, text in enumerate(lines, 1) if text)
    for is_rule, run in groupby(filled, key=lambda line: line[1] == _RULE):
        if is_rule:
            continue
        (number, source), *rest = run
        if len(rest) != 1:
            problem = f"this pair has {len(rest) + 1} lines; put two between rows of asterisks"
            raise InputError(path, problem, number)
        yield Pair(source, tuple(cut_sentences(rest[0][1])), line=number)


def read_sentences(paths: Sequence[Path]) -> list[str]:
    """The sentences of plain text files, raw or tokenised. None runs over a line's end."""
    return [sentence for path in paths for line in read_lines(path) for sentence in cut_sentences(line)]


def read_test_sentences(paths: Sequence[Path]) -> list[str]:
    """The texts of test sets: the complex sides of pairs, or the records of any file of texts."""
    texts = []
    for path in (fspath(path) for path in paths):
        with open_source(path) as source:
            first = source.preview()
        if WIKISPLIT_MARK in first:
            found = [pair.complex for pair in read_pairs(path, format="wikisplit")]
        else:
            format = choose_format(path, None, FORMATS) or apparent_format(first)
            found = [record.text for record in read_records(path, format=format)]
        if not found:
            raise InputError(path, "it has no sentence to exclude; give a test set, a sentence a line")
        texts += found
    return texts

"""Compact word vectors, taken from a spaCy pipeline or a GloVe file."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch

from wrg.errors import InputError, WrgError
from wrg.files.source import open_source
from wrg.models.vocabulary import plain_form
from wrg.parser import Parser
from wrg.progress import Progress, silent

_MOST_ROWS = 60_000
_WIDTH = 128
_GLOVE_LINE = "write a word and its numbers on each line, with spaces between"


@dataclass(frozen=True)
class Vectors:
    """`table` [1 + len(words), width] is int8, and its first row, for unknown words, is zero.

    Words that share a row are one entry of `words`, with spaces between.
    """

    words: list[str]
    table: torch.Tensor


NO_VECTORS = Vectors([], torch.zeros((1, 1), dtype=torch.int8))


def load_vectors(source: str, progress: Progress = silent) -> Vectors:
    """The principal components of the vectors of the most frequent words."""
    path = Path(source)
    is_file = path.is_file() or (path.suffix in (".txt", ".vec", ".gz") and not path.is_dir())
    words, table = _from_glove(source) if is_file else _from_pipeline(source, progress)
    table = table / np.maximum(np.linalg.norm(table, axis=1, keepdims=True), 1e-6)
    table -= table.mean(axis=0)
    # The frequent words' axes carry the grammar; the rare words' only tell topics apart.
    _, axes = np.linalg.eigh(np.atleast_2d(np.cov(table[:15_000].T, bias=True)))
    table = table @ axes[:, ::-1][:, :_WIDTH]
    table = np.clip(np.round(table / max(table.std(), 1e-9) * 20), -127, 127).astype(np.int8)
    return Vectors(words, torch.from_numpy(np.vstack([np.zeros_like(table[:1]), table])))


def _from_pipeline(pipeline: str, progress: Progress) -> tuple[list[str], np.ndarray]:
    """A full table is in order of frequency. A pruned one is not, and gives many words one row."""
    vocab = Parser.load(pipeline, progress).nlp.vocab
    is_pruned = len(vocab.vectors) <= _MOST_ROWS
    rows: dict[str, int] = {}
    for key, row in sorted(vocab.vectors.key2row.items(), key=lambda item: item[1]):
        text = vocab.strings[key]
        word = plain_form(text)
        if (word == text) if word in rows else (is_pruned or len(rows) < _MOST_ROWS):
            rows[word] = row
    if not rows:
        raise WrgError(f"{pipeline}: this pipeline has no word vectors; try en_core_web_md")
    table = np.asarray(vocab.vectors.data)
    if not is_pruned:
        return list(rows), table[list(rows.values())]
    sharing: dict[int, list[str]] = {}
    for word, row in rows.items():
        sharing.setdefault(row, []).extend([word] * (" " not in word))
    return list(map(" ".join, sharing.values())), table[list(sharing)]


def _from_glove(path: str) -> tuple[list[str], np.ndarray]:
    """The first words of a text file. A first line of two counts, as word2vec writes it, is passed over."""
    rows: dict[str, np.ndarray] = {}
    width = 0
    with open_source(path) as source:
        for line in source.lines():
            if line.problem:
                raise InputError(path, line.problem, line.number)
            cells = [cell for cell in line.text.replace("\t", " ").split(" ") if cell]
            if line.blank or (not width and len(cells) == 2 and "".join(cells).isdigit()):
                continue
            width = width or len(cells) - 1
            if (
                not width
                or len(cells) <= width
                or (len(cells) > width + 1 and _numbers(cells[1:]) is not None)
            ):
                problem = f"it has {len(cells) - 1} numbers" + f", and the first line {width}" * bool(rows)
                raise InputError(path, f"{problem}; {_GLOVE_LINE}", line.number)
            if (numbers := _numbers(cells[-width:])) is None:
                raise InputError(path, f"a value is not a finite number; {_GLOVE_LINE}", line.number)
            word = plain_form(cells[0])
            if len(cells) == width + 1 and (word not in rows or word == cells[0]):  # no token has a space
                rows[word] = numbers
            if len(rows) >= _MOST_ROWS:
                break
    if not rows:
        raise InputError(path, f"it has no vectors; {_GLOVE_LINE}")
    return list(rows), np.stack(list(rows.values()))


def _numbers(cells: list[str]) -> np.ndarray | None:
    try:
        numbers = np.array(cells, np.float64)
    except ValueError:
        return None
    return numbers if np.isfinite(numbers).all() else None

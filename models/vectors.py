"""Compact word vectors, taken from a spaCy pipeline."""

from dataclasses import dataclass

import numpy as np
import torch

from wrg.errors import WrgError
from wrg.models.vocabulary import plain_form
from wrg.parser import Parser
from wrg.progress import Progress, silent

_MOST_WORDS = 60_000
_WIDTH = 128


@dataclass(frozen=True)
class Vectors:
    """`table` [1 + len(words), width] is int8, and its first row, for unknown words, is zero."""

    words: list[str]
    table: torch.Tensor


NO_VECTORS = Vectors([], torch.zeros((1, 1), dtype=torch.int8))


def load_vectors(pipeline: str, progress: Progress = silent) -> Vectors:
    """The principal components of the vectors of a pipeline's most frequent words."""
    vocab = Parser.load(pipeline, progress).nlp.vocab
    rows: dict[str, int] = {}
    for key, row in sorted(vocab.vectors.key2row.items(), key=lambda item: item[1]):
        text = vocab.strings[key]
        word = plain_form(text)
        if (word == text and word in rows) or (word not in rows and len(rows) < _MOST_WORDS):
            rows[word] = row
    if not rows:
        raise WrgError(f"{pipeline}: this pipeline has no word vectors; try en_core_web_md")
    table = np.asarray(vocab.vectors.data)[list(rows.values())]
    table = table / np.maximum(np.linalg.norm(table, axis=1, keepdims=True), 1e-6)
    table -= table.mean(axis=0)
    # The frequent words' axes carry the grammar; the rare words' only tell topics apart.
    _, axes = np.linalg.eigh(np.cov(table[:15_000].T))
    table = table @ axes[:, ::-1][:, :_WIDTH]
    table = np.clip(np.round(table / table.std() * 20), -127, 127).astype(np.int8)
    return Vectors(list(rows), torch.from_numpy(np.vstack([np.zeros_like(table[:1]), table])))

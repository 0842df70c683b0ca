"""Turn tokens into the numbers that the encoder embeds."""

import re
import zlib
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np
import torch
from torch_geometric.data import Batch

from wrg.graph import build_batch
from wrg.parse import Parse
from wrg.settings import MODES, Mode

SHAPES = 7
_MOST_WORDS = 5000
_FEWEST_USES = 3
_SAME = {"“": '"', "”": '"', "``": '"', "''": '"', "‘": "'", "—": "–", "--": "–"}


class Vocabulary:
    """`words` have trained embeddings, and `vector_words` fixed vectors. Number 0 is any other word.

    An entry of `vector_words` may be several words, with spaces between, that share a vector.
    """

    def __init__(self, words: Sequence[str], vector_words: Sequence[str], suffix_buckets: int) -> None:
        self.words, self.vector_words, self.suffix_buckets = list(words), list(vector_words), suffix_buckets
        self._word = {word: n for n, word in enumerate(words, 1)}
        self._vector = {word: n for n, row in enumerate(vector_words, 1) for word in row.split(" ")}
        self._numbers = lru_cache(maxsize=30_000)(self._look_up)

    def _look_up(self, token: str) -> tuple[int, int, int, int]:
        word = plain_form(token)
        suffix = zlib.crc32(word[-3:].encode("utf-8", "replace")) % self.suffix_buckets
        return self._vector.get(word, 0), self._word.get(word, 0), suffix, _shape(token)

    def encode(self, parses: Sequence[Parse], modes: Sequence[Mode]) -> Batch:
        """`build_batch`, with `x` [N, 6]: vector, word, suffix, shape, setting and mode."""
        graphs = build_batch(parses)
        x = np.empty((graphs.num_nodes, 6), np.int64)
        x[:, :4] = [self._numbers(token) for parse in parses for token in parse.tokens]
        x[:, 4] = [
            (start == end) + 2 * bool(enclosure)
            for parse in parses
            for start, end, enclosure in zip(parse.starts, [-1, *parse.ends], parse.enclosure, strict=False)
        ]
        x[:, 5] = np.repeat([MODES.index(mode) for mode in modes], [len(parse) for parse in parses])
        graphs.x = torch.from_numpy(x)
        return graphs


def plain_form(token: str) -> str:
    """Lower case, with one form for each quote, dash and digit."""
    return re.sub(r"\d", "0", _SAME.get(token, token).lower().replace("’", "'"))


def frequent_words(parses: Iterable[Parse]) -> list[str]:
    """The words common enough to learn an embedding for."""
    counts: Counter[str] = Counter()
    for token, count in Counter(token for parse in parses for token in parse.tokens).items():
        counts[plain_form(token)] += count
    return [word for word, count in counts.most_common(_MOST_WORDS) if count >= _FEWEST_USES]


def _shape(token: str) -> int:
    tests = (token.isdigit(), any(map(str.isdigit, token)), token.islower(), token.istitle(), token.isupper())
    return next((n for n, holds in enumerate(tests) if holds), 5 + any(map(str.isalpha, token)))

"""Copy512 (Aharoni and Goldberg 2018): a one-layer LSTM encoder-decoder that attends and copies."""

import json
import random
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby, takewhile
from pathlib import Path
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from wrg.models.lstm import BiLSTM, flipping
from wrg.models.settings import FitSettings
from wrg.store import Example

_WIDTH = 512
_MOST_WORDS = 4000
_WRITTEN_WORDS = 1000
_DROPOUT = 0.2
_TOKEN = re.compile(r"\w+|\S")
_PAD, _UNKNOWN, _END, _BETWEEN = range(4)
_SPECIAL = ["<pad>", "<unk>", "</s>", "<sep>"]


class _Source(NamedTuple):
    """`words` [B, S], and their `states` and attention `keys` [B, S, 512]."""

    words: Tensor
    states: Tensor
    keys: Tensor


class CopyNetwork(nn.Module):
    """It embeds `words` words and can write the first thousand. A higher number can only be copied."""

    def __init__(self, words: int) -> None:
        super().__init__()
        self.embedding = nn.Embedding(words, _WIDTH)
        nn.init.normal_(self.embedding.weight, std=0.3)
        self.encoder = BiLSTM(_WIDTH, _WIDTH)
        self.decoder = nn.LSTM(_WIDTH, _WIDTH, batch_first=True)
        self.key = nn.Linear(_WIDTH, _WIDTH, bias=False)
        self.combine = nn.Linear(2 * _WIDTH, _WIDTH)
        self.write = nn.Linear(_WIDTH, min(words, _WRITTEN_WORDS))
        self.switch = nn.Linear(_WIDTH, 1)

    def encode(self, words: Tensor) -> _Source:
        """`words` [B, S]."""
        states = self.encoder(self._embed(words), flipping(words != _PAD))
        return _Source(words, states, self.key(states))

    def forward(self, source: _Source, previous: Tensor, state: Any = None) -> tuple[Tensor, Tensor, Any]:
        """`previous` [B, T] -> the chances of writing [B, T, written] and copying [B, T, S], and the state.

        Beside the previous word the decoder reads its states in the source, and so keeps its place.
        """
        same = (previous[..., None] == source.words[:, None]).to(source.states.dtype)
        read = (same / same.sum(-1, keepdim=True).clamp(min=1)) @ source.states
        hidden, state = self.decoder(self._embed(previous) + 2 * read, state)
        scores = (hidden @ source.keys.mT).float().masked_fill(source.words[:, None] == _PAD, -1e4)
        attention = scores.softmax(-1)
        output = self.combine(torch.cat([attention @ source.states, hidden], dim=-1)).tanh()
        copies = self.switch(output).float().sigmoid()
        return (1 - copies) * self.write(self._drop(output)).float().softmax(-1), copies * attention, state

    def _embed(self, words: Tensor) -> Tensor:
        return self._drop(self.embedding(words.masked_fill(words >= self.embedding.num_embeddings, _UNKNOWN)))

    def _drop(self, x: Tensor) -> Tensor:
        return x * nn.functional.dropout(x.new_ones(len(x), 1, _WIDTH), _DROPOUT, self.training)


@dataclass
class Copy512:
    """It reads and writes in lower case."""

    network: CopyNetwork
    words: list[str]
    training: dict[str, Any] = field(default_factory=dict)

    SETTINGS = FitSettings(epochs=6, learning_rate=1.5e-3, batch_tokens=1000)

    def __post_init__(self) -> None:
        self._number = {word: n for n, word in enumerate(self.words)}

    @classmethod
    def new(cls, examples: Sequence[Example]) -> "Copy512":
        counts = Counter(
            word for ex in examples for text in (ex.parse.text, *ex.gold) for word in _tokens(text)
        )
        words = _SPECIAL + [word for word, _ in counts.most_common(_MOST_WORDS)]
        return cls(CopyNetwork(len(words)), words)

    @classmethod
    def read(cls, folder: Path) -> "Copy512":
        words = json.loads((folder / "words.json").read_bytes())
        return cls(CopyNetwork(len(words)), words)

    def files(self) -> dict[str, str]:
        return {"words.json": json.dumps(self.words)}

    def loss(self, network: CopyNetwork, batch: Sequence[Example], rng: random.Random) -> Tensor:
        words, rare = self._sources([example.parse.text for example in batch])
        rows = []
        for example, numbers in zip(batch, rare, strict=True):
            tokens = [token for text in example.gold for token in (*_tokens(text), _SPECIAL[_BETWEEN])][:-1]
            rows.append([_BETWEEN, *(self._number.get(t) or numbers.get(t, _UNKNOWN) for t in tokens), _END])
        target = self._padded(rows)
        written, copied, _ = network(network.encode(words), target[:, :-1])
        truth, size = target[:, 1:, None], written.shape[-1]
        can_copy = truth == words[:, None]
        truth = truth.masked_fill((truth >= size) & ~can_copy.any(-1, keepdim=True), _UNKNOWN)
        chance = written.gather(-1, truth.clamp(max=size - 1)) * (truth < size)
        chance = chance + (copied * can_copy).sum(-1, keepdim=True)
        return -(chance[truth != _PAD] + 1e-9).log().mean()

    def generate(self, texts: Sequence[str]) -> list[list[str]]:
        """Greedy decoding of one batch."""
        words, rare = self._sources(texts)
        source, state = self.network.encode(words), None
        steps, ended = (
            [torch.full_like(words[:, :1], _BETWEEN)],
            torch.zeros_like(words[:, :1], dtype=torch.bool),
        )
        while len(steps) < 2 * words.shape[1] + 10 and not ended.all():
            written, copied, state = self.network(source, steps[-1], state)
            chance = nn.functional.pad(
                written[:, 0], (0, len(self.words) + words.shape[1] - written.shape[-1])
            )
            chance = chance.scatter_add(1, words, copied[:, 0])
            steps.append(chance[:, _END:].argmax(1, keepdim=True) + _END)
            ended |= steps[-1] == _END
        outputs = []
        for row, numbers in zip(torch.cat(steps, dim=1).tolist(), rare, strict=True):
            names, runs = [*self.words, *numbers], groupby(takewhile(_END.__ne__, row), _BETWEEN.__eq__)
            outputs.append([_joined([names[n] for n in run]) for cut, run in runs if not cut])
        return outputs

    def _sources(self, texts: Sequence[str]) -> tuple[Tensor, list[dict[str, int]]]:
        """[B, S], and the numbers past the vocabulary that each text gives its own rare words."""
        rows, rare = [], []
        for tokens in map(_tokens, texts):
            unknown = dict.fromkeys(token for token in tokens if token not in self._number)
            rare.append({token: n for n, token in enumerate(unknown, len(self.words))})
            rows.append([*(self._number.get(token) or rare[-1][token] for token in tokens), _END])
        return self._padded(rows), rare

    def _padded(self, rows: Sequence[list[int]]) -> Tensor:
        padded = pad_sequence(list(map(torch.tensor, rows)), batch_first=True, padding_value=_PAD)
        return padded.to(self.network.key.weight.device)


def _tokens(text: str) -> list[str]:
    return _TOKEN.findall(text.lower())


def _joined(tokens: list[str]) -> str:
    return re.sub(r" (['’]) (?=(?:s|t|d|m|re|ve|ll)\b)", r"\1", " ".join(tokens))

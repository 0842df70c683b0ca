"""A pretrained encoder-decoder, fine-tuned to write the simple sentences."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path
from typing import Any

import torch
from torch import Tensor
from torch.func import functional_call
from torch.nn.utils.rnn import pad_sequence

from wrg.errors import WrgError
from wrg.models import pretrained
from wrg.models.settings import FitSettings
from wrg.store import Example

_CLASS = "AutoModelForSeq2SeqLM"
_BETWEEN = "<extra_id_0>"
_IGNORED = -100
_COMMON, _SAMPLED = 1500, 1000


@dataclass
class T5:
    """Its embeddings, which are also its output layer, stay frozen."""

    network: Any
    tokenizer: Any
    training: dict[str, Any] = field(default_factory=dict)

    SETTINGS = FitSettings(epochs=1, learning_rate=6e-4, batch_tokens=640)

    @classmethod
    def new(cls, name: str) -> "T5":
        network, tokenizer = pretrained.fetch(name, _CLASS)
        if tokenizer.token_to_id(_BETWEEN) is None:
            raise WrgError(f"{name}: its tokenizer has no {_BETWEEN}; give a model of the T5 family")
        pretrained.without_dropout(network)
        network.get_input_embeddings().requires_grad_(False)
        return cls(network, tokenizer, {"init": Path(name).name})

    @classmethod
    def read(cls, folder: Path) -> "T5":
        return cls(*pretrained.rebuild(folder, _CLASS))

    def files(self) -> dict[str, str]:
        return pretrained.describe(self.network, self.tokenizer)

    def loss(self, network: Any, batch: Sequence[Example], rng: random.Random) -> Tensor:
        """The softmax is over the batch's own pieces, the commonest and a random few, to save time."""
        targets = self._numbers([_BETWEEN.join(example.gold) for example in batch], _IGNORED)
        inputs = self.inputs([example.parse.text for example in batch])
        output = network.lm_head.weight
        others = [*range(min(_COMMON, len(output))), *rng.choices(range(len(output)), k=_SAMPLED)]
        seen = torch.cat([targets[targets >= 0], inputs["input_ids"].flatten()])
        pieces = torch.cat([seen, seen.new_tensor(others)]).unique()
        inputs["decoder_input_ids"] = network.prepare_decoder_input_ids_from_labels(targets)
        inputs["labels"] = torch.searchsorted(pieces, targets).masked_fill(targets < 0, _IGNORED)
        narrow = {"lm_head.weight": output[pieces]}
        return functional_call(network, narrow, kwargs={**inputs, "use_cache": False}, tie_weights=False).loss

    def generate(self, texts: Sequence[str]) -> list[list[str]]:
        """Greedy decoding of one batch."""
        inputs = self.inputs(texts)
        most = 2 * inputs["input_ids"].shape[1] + 10
        rows = self.network.generate(**inputs, max_new_tokens=most, do_sample=False, num_beams=1).tolist()
        between = self.tokenizer.token_to_id(_BETWEEN)
        runs = ([list(run) for cut, run in groupby(row, between.__eq__) if not cut] for row in rows)
        return [[text for run in row if (text := self.tokenizer.decode(run).strip())] for row in runs]

    def inputs(self, texts: Sequence[str]) -> dict[str, Tensor]:
        numbers = self._numbers(texts, _IGNORED)
        return {"input_ids": numbers.clamp(min=0), "attention_mask": (numbers >= 0).long()}

    def _numbers(self, texts: Sequence[str], fill: int) -> Tensor:
        """[B, T]."""
        rows = [torch.tensor(self.tokenizer.encode(text).ids) for text in texts]
        return pad_sequence(rows, batch_first=True, padding_value=fill).to(self.network.device)

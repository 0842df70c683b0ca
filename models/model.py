"""The default model: a network over predicate edges, with all that it needs to read sentences."""

import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Any

import torch
from torch_geometric.data import Batch

from wrg.edits import Edits
from wrg.models.decoding import classify_edges
from wrg.models.loss import loss_of
from wrg.models.lstm import BiLSTM
from wrg.models.network import Network
from wrg.models.settings import NetworkSettings
from wrg.models.vocabulary import Vocabulary
from wrg.parse import Parse
from wrg.parser import batches_by_length
from wrg.settings import Mode
from wrg.store import Example

_BATCH_TOKENS = 1000
_REFERENCE_SHARE = 0.12
"""How often a sentence is read in its reference parse, so that the network suits a better parser too."""


@dataclass
class Model:
    """A network with its vocabulary, the modes it learned, and the parser it was trained on."""

    network: Network
    vocabulary: Vocabulary
    modes: list[Mode] = field(default_factory=list)
    parser: str = ""
    training: dict[str, Any] = field(default_factory=dict)

    @property
    def settings(self) -> NetworkSettings:
        return self.network.settings

    def encode(self, parses: Sequence[Parse], modes: Sequence[Mode]) -> Batch:
        return self.vocabulary.encode(
            parses if self.settings.dependencies else list(map(_chained, parses)), modes
        )

    def describe(self) -> tuple[dict[str, Any], dict[str, str]]:
        """The settings and the further files that its folder needs."""
        return {"architecture": "default", "network": asdict(self.settings)}, {}

    def loss(self, network: Network, batch: Sequence[Example], rng: random.Random) -> torch.Tensor:
        parses = [
            replace(ex.reference if ex.reference and rng.random() < _REFERENCE_SHARE else ex.parse)
            for ex in batch  # a copy, so that what a parse caches is freed with the batch
        ]
        graphs = self.encode(parses, [example.mode for example in batch])
        return loss_of(network, graphs.to(network.encoder.vectors.device), batch)

    def deploy(self, device: torch.device) -> None:
        """Make ready to split on `device`. The model cannot be trained afterwards."""
        self.network.to(device)
        for layer in self.network.modules():
            if isinstance(layer, BiLSTM) and device.type == "cpu":
                layer.freeze()

    def classify(self, parses: Sequence[Parse], mode: Mode) -> Iterator[tuple[list[int], Edits]]:
        """The edits of each batch of sentences, with their positions in `parses`. Each must have a word."""
        for batch in inference_batches(parses):
            graphs = self.encode([parses[n] for n in batch], [mode] * len(batch))
            yield batch, classify_edges(self.network, graphs, faithful=mode == "faithful")


def _chained(parse: Parse) -> Parse:
    """A parse that tells nothing but the order: each token hangs from the one before."""
    return replace(parse, deps=["ngbh"] * len(parse), heads=[0, *range(len(parse) - 1)])


def inference_batches(parses: Sequence[Parse]) -> Iterable[list[int]]:
    """Positions, grouped by length. A long sentence counts for more, as its edges may grow quadratically."""
    costs = {n: len(parse) * (1 + len(parse) // 100) for n, parse in enumerate(parses)}
    return batches_by_length(costs, _BATCH_TOKENS)

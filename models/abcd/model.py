"""A classifier of the paper's edges, with all that it needs to read sentences."""

import math
import random
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch_geometric.data import Batch

from wrg.edits import Edit
from wrg.graph import RELATIONS, build_batch
from wrg.models import pretrained
from wrg.models.abcd.encoders import DefaultEncoder, LstmEncoder, PretrainedEncoder, WordVectors, word_pieces
from wrg.models.abcd.network import AbcdNetwork, OwnNetwork
from wrg.models.abcd.settings import BILSTM, AbcdSettings
from wrg.models.vocabulary import Vocabulary
from wrg.parse import Parse
from wrg.parser import batches_by_length
from wrg.settings import Mode
from wrg.store import Example
from wrg.triples import Labels, Triples, attach, build_triples, inverse_weights, label_triples

_BATCH_TOKENS = 1000
_CHUNK = 500
_MOST_PIECES = 512

ModuleFactory = Callable[[int, int], nn.Module]
"""Makes a user's classifier from the widths of a word vector and of an edge's relations."""


@dataclass
class AbcdModel:
    """`network` maps a batch from `encode` to logits [E, 4]. Only a pretrained encoder has a `tokenizer`."""

    network: nn.Module
    settings: AbcdSettings
    labels: Labels
    vocabulary: Vocabulary
    tokenizer: Any = None
    modes: list[Mode] = field(default_factory=list)
    parser: str = ""
    training: dict[str, Any] = field(default_factory=dict)

    @classmethod
    def new(
        cls,
        settings: AbcdSettings,
        labels: Labels,
        vocabulary: Vocabulary,
        vectors: Tensor,
        *,
        folder: Path | None = None,
        module: ModuleFactory | None = None,
    ) -> "AbcdModel":
        """A pretrained encoder is fetched, unless a `folder` describes it. `module` replaces the network."""
        words, tokenizer = len(vocabulary.words), None
        if module:
            own = OwnNetwork(WordVectors(words, vectors), module(vectors.shape[1], len(RELATIONS)))
            return cls(own, settings, labels, vocabulary)
        encoder: PretrainedEncoder | LstmEncoder | DefaultEncoder
        if settings.is_pretrained:
            network, tokenizer = (
                pretrained.rebuild(folder, "AutoModel")
                if folder
                else pretrained.fetch(settings.encoder, "AutoModel")
            )
            encoder = PretrainedEncoder(network, settings)
            # RoBERTa keeps two of its positions for padding.
            room = getattr(network.config, "max_position_embeddings", _MOST_PIECES) - 2
            tokenizer.enable_truncation(min(room, _MOST_PIECES))
        elif settings.encoder == BILSTM:
            encoder = LstmEncoder(settings, words, vectors)
        else:
            encoder = DefaultEncoder(words, vectors)
        return cls(AbcdNetwork(encoder, encoder.width, settings), settings, labels, vocabulary, tokenizer)

    @classmethod
    def restore(
        cls, folder: Path, settings: Mapping[str, Any], vocabulary: Vocabulary, weights: dict[str, Tensor]
    ) -> "AbcdModel":
        """The inverse of `describe`."""
        vectors = next((t for name, t in weights.items() if name.endswith(".vectors")), torch.zeros(1, 1))
        labels: Labels = "literal" if settings["labels"] == "literal" else "revised"
        return cls.new(AbcdSettings(**settings["network"]), labels, vocabulary, vectors, folder=folder)

    def describe(self) -> tuple[dict[str, Any], dict[str, str]]:
        """The settings and the further files that its folder needs."""
        files = self.tokenizer and pretrained.describe(
            self.network.get_submodule("encoder.pretrained"), self.tokenizer
        )
        return {"architecture": "abcd", "labels": self.labels, "network": asdict(self.settings)}, files or {}

    def weigh_classes(self, examples: Sequence[Example]) -> None:
        """Set the weights of the loss from the labels of these examples."""
        weights = (
            inverse_weights(count_labels(examples, self.labels)) if self.settings.class_weights else None
        )
        self.training["class_weights"] = None if weights is None else weights.tolist()

    def encode(self, parses: Sequence[Parse]) -> tuple[Batch, Triples]:
        """A batch on the network's device, and its edges."""
        graphs = self.vocabulary.encode(parses, self.modes[:1] * len(parses))
        triples = build_triples(graphs, self.labels)
        if self.tokenizer:
            graphs.update(word_pieces(self.tokenizer, parses))
        return attach(graphs, triples).to(next(self.network.parameters()).device), triples

    def loss(self, network: nn.Module, batch: Sequence[Example], rng: random.Random) -> Tensor:
        graphs, triples = self.encode([replace(example.parse) for example in batch])
        logits = network(graphs)
        truth = torch.from_numpy(label_triples(triples, [example.pieces for example in batch], self.labels))
        weights = self.training["class_weights"]
        if not len(truth):
            return logits.sum()
        return nn.functional.cross_entropy(
            logits, truth.to(logits.device), weights and logits.new_tensor(weights)
        )

    def deploy(self, device: torch.device) -> None:
        self.network.to(device)

    def classify(self, parses: Sequence[Parse]) -> Iterator[tuple[list[int], Triples, np.ndarray]]:
        """For each batch: its positions in `parses`, its edges, and the chances [E, 4] of their edits.

        A class weight multiplies the odds that the network learns, so that it would break an edge that it
        thinks far more likely to hold. The correction divides them by it again.
        """
        weights = (self.settings.correction and self.training["class_weights"]) or [1.0] * len(Edit)
        shift = torch.tensor([-math.log(weight) if weight else -math.inf for weight in weights])
        for batch in batches_by_length(dict(enumerate(map(len, parses))), _BATCH_TOKENS):
            graphs, triples = self.encode([parses[n] for n in batch])
            with torch.inference_mode():
                chances = (self.network(graphs).cpu() + shift).softmax(-1).numpy()
            yield batch, triples, chances


def count_labels(examples: Sequence[Example], labels: Labels) -> np.ndarray:
    """[4]: how many of the examples' edges have each edit."""
    counts = np.zeros(len(Edit), int)
    for at in range(0, len(examples), _CHUNK):
        chunk = examples[at : at + _CHUNK]
        triples = build_triples(build_batch([replace(example.parse) for example in chunk]), labels)
        edits = label_triples(triples, [example.pieces for example in chunk], labels)
        counts += np.bincount(edits, minlength=len(Edit))
    return counts

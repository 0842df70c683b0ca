"""The network: it scores self loops for predicates and Drop, then the edges from each predicate."""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch_geometric.data import Batch

from wrg.graph import RELATIONS, TAGS
from wrg.models.edges import EdgeClassifier
from wrg.models.encoder import Encoder, Encoding
from wrg.models.settings import NetworkSettings


class Loops(NamedTuple):
    """Logits [B, T]: that a token heads an output sentence, and that it is dropped."""

    predicate: Tensor
    drop: Tensor


class Network(nn.Module):
    """An encoder and its classifiers. `syntax` is used only in training, to imitate a better parser."""

    def __init__(self, settings: NetworkSettings, words: int, vectors: Tensor) -> None:
        super().__init__()
        self.settings = settings
        self.encoder = Encoder(settings, words, vectors)
        self.loops = nn.Sequential(nn.Linear(settings.hidden, 96), nn.ReLU(), nn.Linear(96, 2))
        self.edges = EdgeClassifier(settings)
        self.syntax = nn.Linear(settings.hidden, len(TAGS) + len(RELATIONS))

    def forward(self, graphs: Batch) -> tuple[Encoding, Loops]:
        """The first stage. The second is `edges`, given the gold predicates or the ones found here."""
        encoding = self.encoder(graphs)
        logits = self.loops(encoding.tokens).float()
        is_word = encoding.pad(graphs.is_word)
        return encoding, Loops(*torch.where(is_word[..., None], logits, -1e4).unbind(-1))

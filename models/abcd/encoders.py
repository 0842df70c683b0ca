"""The paper's sentence encoders (section 6.1). Each turns a batch into a vector for each node, [N, width]."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence
from torch_geometric.data import Batch

from wrg.errors import WrgError
from wrg.models import pretrained
from wrg.models.abcd.settings import AbcdSettings
from wrg.models.encoder import Encoder
from wrg.models.lstm import BiLSTM, flipping
from wrg.models.settings import NetworkSettings
from wrg.parse import Parse


class WordVectors(nn.Module):
    """Fixed vectors, to which training adds a correction for each frequent word."""

    vectors: Tensor

    def __init__(self, words: int, vectors: Tensor) -> None:
        super().__init__()
        self.width = vectors.shape[1]
        self.register_buffer("vectors", vectors)
        self.correction = nn.Embedding.from_pretrained(torch.zeros(words + 1, self.width), freeze=False)

    def forward(self, graphs: Batch) -> Tensor:
        return self.vectors[graphs.x[:, 0]].float() / 20 + 4 * self.correction(graphs.x[:, 1])


class LstmEncoder(nn.Module):
    """Word vectors plus a positional encoding, through one bidirectional LSTM."""

    def __init__(self, settings: AbcdSettings, words: int, vectors: Tensor) -> None:
        super().__init__()
        self.width, self.position = settings.hidden, settings.position
        self.words = WordVectors(words, vectors)
        self.dropout = nn.Dropout(settings.dropout)
        self.lstm = BiLSTM(self.words.width, settings.hidden)

    def forward(self, graphs: Batch) -> Tensor:
        sizes = graphs.ptr.diff()
        mask = torch.arange(int(sizes.max()), device=sizes.device) < sizes[:, None]
        nodes = self.words(graphs)
        if self.position:
            nodes = nodes + positional_encoding(mask.nonzero()[:, 1], nodes.shape[1])
        x = nodes.new_zeros(*mask.shape, nodes.shape[1]).index_put((mask,), self.dropout(nodes))
        return self.lstm(x, flipping(mask))[mask]


def positional_encoding(places: Tensor, width: int) -> Tensor:
    """[N] -> [N, width]: the sines and cosines of Vaswani et al. (2017)."""
    column = torch.arange(width, device=places.device)
    angle = places[:, None] / 10_000 ** (column // 2 * 2 / width)
    return torch.where(column % 2 == 0, angle.sin(), angle.cos())


class DefaultEncoder(nn.Module):
    """The default model's encoder."""

    def __init__(self, words: int, vectors: Tensor) -> None:
        super().__init__()
        self.width = NetworkSettings().hidden
        self.inner = Encoder(NetworkSettings(), words, vectors)

    def forward(self, graphs: Batch) -> Tensor:
        encoding = self.inner(graphs)
        return encoding.tokens[encoding.mask]


class PretrainedEncoder(nn.Module):
    """BERT or its like. A token's vector is the mean of those of the word pieces that overlap it."""

    def __init__(self, network: Any, settings: AbcdSettings) -> None:
        super().__init__()
        if network.config.is_encoder_decoder:
            raise WrgError(f"{settings.encoder}: this is an encoder-decoder; give --encoder one like BERT")
        self.pretrained, self.width = network, network.config.hidden_size
        if settings.layers is not None:
            depth = network.config.num_hidden_layers
            stacks = (m for m in network.modules() if isinstance(m, nn.ModuleList) and len(m) == depth)
            stack = next(stacks, nn.ModuleList([network]))
            network.requires_grad_(False)
            stack[-settings.layers :].requires_grad_(True)
            pretrained.without_dropout(network)

    def forward(self, graphs: Batch) -> Tensor:
        pieces = graphs.pieces
        states = self.pretrained(input_ids=pieces.clamp(min=0), attention_mask=(pieces >= 0).long())[0]
        node, piece = graphs.piece_links
        states = states.flatten(0, 1).index_select(0, piece).float()
        total = states.new_zeros(graphs.num_nodes, self.width).index_add(0, node, states)
        return total / torch.bincount(node, minlength=graphs.num_nodes).clamp(min=1)[:, None]


def word_pieces(tokenizer: Any, parses: Sequence[Parse]) -> dict[str, Tensor]:
    """`pieces` [W, S], padded with -1, and `piece_links` [2, L], each a node and a place among the W * S.

    A sentence that is too long for the model takes several of the W rows.
    """
    rows: list[Tensor] = []
    links, first = [], 0
    for parse in parses:
        whole = tokenizer.encode(parse.text.encode("utf-8", "replace").decode())
        for window in (whole, *whole.overflowing):
            start, end = np.array(window.offsets).reshape(-1, 2).T
            node, piece = np.nonzero((start < np.c_[parse.ends]) & (end > np.c_[parse.starts]))
            links.append(np.stack([first + node, np.full_like(node, len(rows)), piece]))
            rows.append(torch.tensor(window.ids, dtype=torch.long))
        first += len(parse)
    pieces = pad_sequence(rows, batch_first=True, padding_value=-1)
    nodes, row, place = torch.from_numpy(np.concatenate(links, axis=1))
    return {"pieces": pieces, "piece_links": torch.stack([nodes, row * pieces.shape[1] + place])}

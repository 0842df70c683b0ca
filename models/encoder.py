"""The encoder: a vector for each token, from its word, its neighbours and the graph."""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch_geometric.data import Batch

from wrg.graph import RELATIONS, TAGS
from wrg.models.layers import HeadAttention, RelationConv
from wrg.models.lstm import BiLSTM, flipping
from wrg.models.settings import NetworkSettings
from wrg.models.vocabulary import SHAPES

_REACH = 12
_LABEL_ROOM = 64  # rows kept for tags and for relations
_PARSE_DROPOUT = 0.15
_WORD_DROPOUT = 0.05


class Encoding(NamedTuple):
    """`tokens` and `middle` (before the last layer) [B, T, hidden], `head_logits` [B, T, T], `mask` [B, T].

    `slot` [N] is each node's place among the B * T.
    """

    tokens: Tensor
    middle: Tensor
    head_logits: Tensor
    mask: Tensor
    slot: Tensor

    def pad(self, values: Tensor, fill: int = 0) -> Tensor:
        """[N] -> [B, T]."""
        padded = values.new_full((self.mask.numel(),), fill).index_copy_(0, self.slot, values)
        return padded.view(self.mask.shape)


class Encoder(nn.Module):
    """BiLSTM, a pass along the parser's edges, BiLSTM, attention to heads, BiLSTM.

    It reads only a parse's labels and edges, never a parser's own vectors, so any parser will do.
    """

    vectors: Tensor
    offsets: Tensor

    def __init__(self, settings: NetworkSettings, words: int, vectors: Tensor) -> None:
        super().__init__()
        assert max(len(TAGS), len(RELATIONS)) <= _LABEL_ROOM
        width, hidden = settings.input_width, settings.hidden
        sizes = [
            0,
            words + 1,
            settings.suffix_buckets,
            SHAPES,
            4,
            2,
            _LABEL_ROOM,
            _LABEL_ROOM,
            2 * _REACH + 2,
        ]
        self.register_buffer("vectors", vectors)
        self.register_buffer("offsets", torch.tensor(sizes[:-1]).cumsum(0), persistent=False)
        self.from_vector = nn.Linear(vectors.shape[1], width)
        self.features = nn.EmbeddingBag(sum(sizes), width, mode="sum")
        nn.init.normal_(self.features.weight, std=0.2)
        self.lstms = nn.ModuleList(BiLSTM(size, hidden) for size in (width, hidden, hidden))
        self.conv = RelationConv(hidden, settings.message_width)
        self.attention = HeadAttention(hidden, settings.message_width * 2 // 3)
        self.norms = nn.ModuleList(nn.LayerNorm(hidden) for _ in range(3))
        self.dropout = settings.dropout

    def forward(self, graphs: Batch) -> Encoding:
        """Encode a batch from `Vocabulary.encode`."""
        sizes = graphs.ptr.diff()
        mask = torch.arange(int(sizes.max()), device=sizes.device) < sizes[:, None]
        slot, flip = mask.flatten().nonzero()[:, 0], flipping(mask)
        trusted = torch.rand(len(slot), device=slot.device) > _PARSE_DROPOUT if self.training else None
        nodes = self._embed(graphs, trusted)
        x = nodes.new_zeros(mask.numel(), nodes.shape[1]).index_copy(0, slot, nodes).view(*mask.shape, -1)
        x = self.lstms[0](self._drop(x), flip)
        x = self.norms[0](x + self.conv(x, graphs, slot, trusted))
        middle = x + 2 * self.lstms[1](self._drop(x), flip)
        update, head_logits = self.attention(self._drop(middle), mask)
        x = self.norms[1](middle + update)
        x = self.norms[2](x + 2 * self.lstms[2](self._drop(x), flip))
        return Encoding(self._drop(x), middle, head_logits, mask, slot)

    def _embed(self, graphs: Batch, trusted: Tensor | None) -> Tensor:
        """[N, input_width]. Training hides some words and some of the parse, so that it leans on neither."""
        x = graphs.x
        reach = graphs.head_index - torch.arange(len(x), device=x.device)
        syntax = torch.stack([graphs.tag, graphs.dep, reach.clamp(-_REACH, _REACH) + _REACH + 1], dim=1)
        if trusted is not None:
            syntax = syntax * trusted[:, None]
            known = (torch.rand(len(x), 1, device=x.device) > _WORD_DROPOUT) | (x[:, 1:2] < 300)
            x = torch.cat([x[:, :2] * known, x[:, 2:]], dim=1)
        vectors = self.vectors.index_select(0, x[:, 0]).float() / 20
        return self.features(torch.cat([x[:, 1:], syntax], dim=1) + self.offsets) + self.from_vector(vectors)

    def _drop(self, x: Tensor) -> Tensor:
        """Dropout with one mask a sentence, which is far cheaper to draw than one a token."""
        if not self.training:
            return x
        return x * nn.functional.dropout(x.new_ones(len(x), 1, x.shape[2]), self.dropout)

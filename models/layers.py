"""Layers over padded sentences. None lets padding, or another sentence, reach a token."""

import torch
from torch import Tensor, nn
from torch_geometric.data import Batch
from torch_geometric.utils import scatter

from wrg.graph import RELATIONS


class RelationConv(nn.Module):
    """Pass messages both ways along the graph's edges, gated by relation and direction."""

    def __init__(self, width: int, message_width: int) -> None:
        super().__init__()
        self.send = nn.Linear(width, message_width)
        self.gate = nn.Embedding(2 * len(RELATIONS), message_width)
        self.receive = nn.Linear(message_width, width)

    def forward(self, x: Tensor, graphs: Batch, slot: Tensor, trusted: Tensor | None) -> Tensor:
        """`x` [B, T, width]; node n lies at `slot[n]` of its rows. Edges to untrusted nodes are left out."""
        edge_index, kind = graphs.edge_index, graphs.edge_type
        keep = edge_index[0] != edge_index[1]
        if trusted is not None:
            keep &= trusted[edge_index[1]]
        ends, kind = slot[edge_index[:, keep]], kind[keep]
        sent = self.send(x).flatten(0, 1)
        gate = self.gate.weight.sigmoid().to(sent.dtype)
        gates = gate.index_select(0, torch.cat([kind, kind + len(RELATIONS)]))
        messages = sent.index_select(0, ends.flatten()) * gates
        total = scatter(messages, ends.flip(0).flatten(), dim_size=len(sent))
        return self.receive(total.relu()).view(x.shape)


class HeadAttention(nn.Module):
    """The network's own, soft parse: each token attends to its head, and hears from its dependents."""

    def __init__(self, width: int, message_width: int) -> None:
        super().__init__()
        self.project = nn.Linear(width, 4 * message_width)
        self.receive = nn.Linear(2 * message_width, width)

    def forward(self, x: Tensor, mask: Tensor) -> tuple[Tensor, Tensor]:
        """`x` [B, T, width], `mask` [B, T] -> the update [B, T, width] and head logits [B, T, T]."""
        query, key, down, up = self.project(x).chunk(4, dim=-1)
        logits = (query @ key.mT / query.shape[-1] ** 0.5).float().masked_fill(~mask[:, None], -1e4)
        weights = logits.softmax(-1) * mask[..., None]
        return self.receive(torch.cat([weights @ down, weights.mT @ up], dim=-1).relu()), logits

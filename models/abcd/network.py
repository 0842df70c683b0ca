"""The paper's edge attention and classifiers (sections 6.2 and 6.3), and room for a user's own."""

import torch
from torch import Tensor, nn
from torch_geometric.data import Batch
from torch_geometric.utils import softmax

from wrg.edits import Edit
from wrg.errors import WrgError
from wrg.graph import RELATIONS
from wrg.models.abcd.settings import AbcdSettings

_HEAD_WIDTH = 16


class TripleLinear(nn.Module):
    """A linear map of (source; target; relations). Nodes are projected before they are gathered."""

    def __init__(self, width: int, out: int) -> None:
        super().__init__()
        self.source = nn.Linear(width, out, bias=False)
        self.target = nn.Linear(width, out, bias=False)
        self.relation = nn.Linear(len(RELATIONS), out, bias=False)

    def forward(self, nodes: Tensor, edge_index: Tensor, relations: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """`nodes` [N, width], `edge_index` [2, E], `relations` [E, R] -> the three terms, each [E, out]."""
        source, target = edge_index
        return (
            self.source(nodes).index_select(0, source),
            self.target(nodes).index_select(0, target),
            self.relation(relations),
        )


class TripleAttention(nn.Module):
    """Equations 1 to 3. The weight starts near 1: from the softmax alone it would be one over the edges."""

    def __init__(self, width: int, heads: int) -> None:
        super().__init__()
        self.project = TripleLinear(width, heads * _HEAD_WIDTH)  # V, K and Q
        self.coefficient = nn.Parameter(torch.randn(heads, 3 * _HEAD_WIDTH) / (3 * _HEAD_WIDTH) ** 0.5)
        self.combine = nn.Linear(heads, 1)
        nn.init.ones_(self.combine.bias)

    def forward(self, nodes: Tensor, edge_index: Tensor, relations: Tensor, sentence: Tensor) -> Tensor:
        """`sentence` [E] is each edge's -> alpha [E, 1]."""
        parts = self.project(nodes, edge_index, relations)
        features = torch.cat([part.unflatten(1, (-1, _HEAD_WIDTH)) for part in parts], dim=-1)
        e = nn.functional.leaky_relu((features * self.coefficient).sum(-1))
        return self.combine(softmax(e, sentence))


class AbcdNetwork(nn.Module):
    """An encoder, the attention, and the classifier of equations 4 and 5, or of 4, 6 and 7."""

    def __init__(self, encoder: nn.Module, width: int, settings: AbcdSettings) -> None:
        super().__init__()
        self.encoder = encoder
        self.attention = TripleAttention(width, settings.heads)
        self.hidden = TripleLinear(width, settings.hidden)
        self.bias = nn.Parameter(torch.zeros(settings.hidden))
        self.classify = nn.Linear(settings.hidden, len(Edit))
        self.bilinear = nn.Parameter(torch.zeros(width, len(Edit), width)) if settings.bilinear else None

    def forward(self, graphs: Batch) -> Tensor:
        """Logits [E, 4] for the edges in `graphs.triple_index`."""
        nodes, (source, target) = self.encoder(graphs), graphs.triple_index
        triples = (nodes, graphs.triple_index, graphs.triple_attr)
        alpha = self.attention(*triples, graphs.batch[source])
        # Scaling a linear layer's output is the same as scaling its input, as equation 4 has it.
        logits = self.classify((alpha * sum(self.hidden(*triples)) + self.bias).relu()).float()
        if self.bilinear is not None:
            left = (nodes @ self.bilinear.flatten(1)).unflatten(1, (len(Edit), -1)).index_select(0, source)
            right = nodes.to(left.dtype).index_select(0, target)
            logits = logits + (left * right[:, None]).sum(-1).float() / nodes.shape[1] ** 0.5
        return logits


class OwnNetwork(nn.Module):
    """A user's module, called in full precision with word vectors and the paper's edges."""

    def __init__(self, words: nn.Module, module: nn.Module) -> None:
        super().__init__()
        if not isinstance(module, nn.Module):
            raise WrgError(f"the classifier gave {type(module).__name__}; make it return a torch.nn.Module")
        self.words, self.module = words, module

    def forward(self, graphs: Batch) -> Tensor:
        """Logits [E, 4]."""
        with torch.autocast(graphs.x.device.type, enabled=False):
            logits = self.module(self.words(graphs), graphs.triple_index, graphs.triple_attr, graphs.batch)
        expected = [len(graphs.triple_attr), len(Edit)]
        found = list(logits.shape) if isinstance(logits, Tensor) else type(logits).__name__
        if found != expected:
            name = type(self.module).__name__
            raise WrgError(f"{name}.forward gave {found}; return four logits for each edge, here {expected}")
        return logits.float()

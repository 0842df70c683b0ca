"""What training minimises."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy
from torch_geometric.data import Batch
from torch_geometric.utils import softmax

from wrg.edits import Edit
from wrg.graph import TAGS, relation_ids, tag_ids
from wrg.models.encoder import Encoding
from wrg.models.network import Network
from wrg.store import Example

_IGNORED = -100
_PREDICATE_WEIGHT = 3.0
_OWNER_WEIGHT = 0.3
_SYNTAX_WEIGHT = 0.25
_MODE_WEIGHT = {"faithful": 1.0, "all": 0.5}
"""The published corpora reword freely, so their labels are the noisier."""


def loss_of(network: Network, graphs: Batch, examples: Sequence[Example]) -> Tensor:
    """The mean loss a word. Edges are scored from the gold predicates."""
    encoding, loops = network(graphs)
    device = encoding.mask.device
    predicates, dropped, edits = (torch.from_numpy(a).to(device) for a in _targets(examples))
    is_word = encoding.pad(graphs.is_word)
    weight = (
        is_word * torch.tensor([_MODE_WEIGHT[example.mode] for example in examples], device=device)[:, None]
    )
    sentence = predicates.nonzero()[:, 0]
    member, owner = network.edges(graphs, encoding, predicates).unbind(-1)

    def binary(logits: Tensor, truth: Tensor, weights: Tensor) -> Tensor:
        return binary_cross_entropy_with_logits(logits, truth.float(), weights, reduction="sum")

    total = _PREDICATE_WEIGHT * binary(loops.predicate, predicates, weight) + binary(
        loops.drop, dropped, weight
    )
    total += binary(member, edits != Edit.BREAK, (weight * ~dropped)[sentence])
    owned = softmax(owner, sentence).clamp(min=1e-9).log() * (edits == Edit.ACCEPT)
    total -= _OWNER_WEIGHT * (owned * weight[sentence]).sum()
    return (total + _SYNTAX_WEIGHT * _syntax_loss(network, encoding, examples)) / is_word.sum()


def _targets(examples: Sequence[Example]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Predicates [B, T], dropped words [B, T], and edits [P, T]."""
    length = max(len(example.parse) for example in examples)
    predicates = np.zeros((len(examples), length), bool)
    dropped = ~predicates
    edits = np.full((sum(len(example.pieces) for example in examples), length), Edit.BREAK)
    rows = iter(edits)
    for n, example in enumerate(examples):
        for piece in sorted(example.pieces, key=lambda piece: piece.predicate):
            row, own = next(rows), list(piece.own)
            row[own], row[list(piece.copied)] = Edit.ACCEPT, Edit.COPY
            predicates[n, piece.predicate] = True
            dropped[n, own] = False
    return predicates, dropped, edits


def _syntax_loss(network: Network, encoding: Encoding, examples: Sequence[Example]) -> Tensor | float:
    """Predicting the reference parse teaches the encoder to see through its own parser's mistakes."""
    if not any(example.reference for example in examples):
        return 0.0
    truth = np.full((3, *encoding.mask.shape), _IGNORED)
    for n, example in enumerate(examples):
        if tree := example.reference:
            truth[:, n, : len(tree)] = tag_ids(tree.tags), relation_ids(tree.deps), tree.heads
    labels = network.syntax(encoding.middle).float()
    logits = (labels[..., : len(TAGS)], labels[..., len(TAGS) :], encoding.head_logits)
    targets = torch.from_numpy(truth).to(labels.device).flatten(1)
    pairs = zip(logits, targets, strict=True)
    return sum(cross_entropy(guess.flatten(0, 1), target, reduction="sum") for guess, target in pairs)

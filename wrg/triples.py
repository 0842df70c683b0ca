"""The ABCD paper's graph, its Edge Triple Set, and its labels (sections 4 and 5)."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, get_args

import numpy as np
import torch
from torch_geometric.data import Batch

from wrg.edits import Edit
from wrg.graph import RELATION, RELATIONS
from wrg.parse import SUBJECTS
from wrg.pieces import Piece

Labels = Literal["revised", "literal"]
"""`literal` follows the paper's text. `revised` has loops and two-way neighbour edges, and sparing copies."""

LABELS: tuple[Labels, ...] = get_args(Labels)

_SUBJECT = [RELATION[name] for name in (*sorted(SUBJECTS), "shared_subject")]
_RELATIVE = [RELATION["relcl"], RELATION["acl"]]


@dataclass(frozen=True)
class Triples:
    """`edge_index` [2, E] has at most one edge from a word to another; `relations` [E, R] is multi-hot.

    Nodes are numbered through the batch, and `ptr` [B + 1] bounds each sentence's.
    """

    ptr: np.ndarray
    edge_index: np.ndarray
    relations: np.ndarray

    @property
    def is_dependency(self) -> np.ndarray:
        """[E]."""
        return self.relations.sum(1) > self.relations[:, [RELATION["self"], RELATION["ngbh"]]].sum(1)

    def copy_ends(self) -> np.ndarray:
        """[2, E]: the word whose clause would take a copy, and the word copied.

        That is the dependent, but a relative clause takes a copy of the noun that it hangs from.
        """
        return np.where(self.relations[:, _RELATIVE].any(1), self.edge_index[::-1], self.edge_index)


def build_triples(graphs: Batch, labels: Labels) -> Triples:
    """The edges between the words of a batch from `build_batch`. Punctuation has none."""
    is_word, sentence = graphs.is_word.numpy(), graphs.batch.numpy()
    ends, kind = graphs.edge_index.numpy(), graphs.edge_type.numpy()
    keep = is_word[ends].all(0) & (kind != RELATION["ngbh"])
    words = np.flatnonzero(is_word)
    neighbours = np.stack([words[:-1], words[1:]])[:, sentence[words[:-1]] == sentence[words[1:]]]
    place = np.array([len(is_word), 1])
    if labels == "literal":
        keep &= kind != RELATION["self"]
        leftward = np.isin(place @ neighbours[::-1], place @ ends[:, keep])
        neighbours = np.where(leftward, neighbours[::-1], neighbours)
    else:
        neighbours = np.concatenate([neighbours, neighbours[::-1]], axis=1)
    keys, edge = np.unique(place @ np.concatenate([ends[:, keep], neighbours], axis=1), return_inverse=True)
    relations = np.zeros((len(keys), len(RELATIONS)), bool)
    relations[edge, np.concatenate([kind[keep], np.full(neighbours.shape[1], RELATION["ngbh"])])] = True
    return Triples(graphs.ptr.numpy(), np.stack(np.divmod(keys, len(is_word))), relations)


def attach(graphs: Batch, triples: Triples) -> Batch:
    """Add `triple_index` [2, E] and `triple_attr` [E, R] to the batch."""
    graphs.triple_index = torch.from_numpy(triples.edge_index)
    graphs.triple_attr = torch.from_numpy(triples.relations).float()
    return graphs


def label_triples(triples: Triples, splits: Sequence[Sequence[Piece]], labels: Labels) -> np.ndarray:
    """[E]: the `Edit` of each edge, given each sentence's pieces."""
    shape = (int(triples.ptr[-1]), max(1, *map(len, splits)))
    own, copied = np.zeros(shape, bool), np.zeros(shape, bool)
    for first, pieces in zip(triples.ptr.tolist(), splits, strict=False):
        for n, piece in enumerate(pieces):
            own[[first + i for i in piece.own], n] = copied[[first + i for i in piece.copied], n] = True
    (source, target), member = triples.edge_index, own | copied
    if labels == "literal":
        together = (member[source] & member[target]).any(1)
        accepted = together & triples.relations[:, RELATION["ngbh"]]
        copies = together
    else:
        taker, word = triples.copy_ends()
        of_subject = triples.relations[:, _SUBJECT].any(1)
        together = (own[source] & own[target]).any(1)
        accepted = together & ~of_subject
        copies = together | ((own[taker] & copied[word]).any(1) & triples.is_dependency)
    dropped = ~member[target].any(1)
    return np.select([dropped, accepted, copies], [Edit.DROP, Edit.ACCEPT, Edit.COPY], Edit.BREAK)


def inverse_weights(counts: np.ndarray) -> np.ndarray:
    """Class weights [4] in proportion to one over each count. They add up to 1; an absent class has none."""
    inverse = (counts > 0) / np.maximum(counts, 1)
    return inverse / (inverse.sum() or 1)

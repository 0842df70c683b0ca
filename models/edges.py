"""Predicate edges: their features, attention among them, and their classifier.

Edges are held as rows: [P, T] has one row for each of a batch's P predicates, and in it one edge to
each token of that predicate's sentence.
"""

import torch
from torch import Tensor, nn
from torch_geometric.data import Batch
from torch_geometric.utils import scatter, softmax

from wrg.models.encoder import Encoding
from wrg.models.lstm import BiLSTM, flipping
from wrg.models.settings import NetworkSettings

_FEATURE_SIZES = (21, 9, 6, 64)
_EDGES_AT_ONCE = 16_000  # bounds the memory that a long list of verbs takes


def edge_features(graphs: Batch, encoding: Encoding, predicates: Tensor) -> Tensor:
    """`predicates` [B, T], true or false -> [P, T, 4].

    They are the distance, the number of predicates between, how the word's clause stands to the
    predicate in the tree, and the relation of the phrase that holds the word to its clause.
    """
    sentence, place = predicates.nonzero().T
    at = torch.arange(predicates.shape[1], device=place.device)
    distance = at - place[:, None]
    distance = distance.sign() * (distance.abs() + 1).log2().mul(1.7).long().clamp(max=10)
    passed = predicates.cumsum(1)[sentence]
    between = (2 * (passed - passed.gather(1, place[:, None])) + (at < place[:, None])).clamp(-4, 4)

    head = encoding.pad(graphs.head_index - graphs.ptr[graphs.batch])
    is_top = predicates | (head == at)
    phrase = torch.where(is_top | is_top.gather(1, head), at, head)
    for _ in range(len(at).bit_length()):
        phrase = phrase.gather(1, phrase)
    clause = torch.where(is_top, at, head.gather(1, phrase))
    above = clause.gather(1, head).gather(1, clause)  # the clause that a token's clause hangs from
    ours, theirs = above[sentence, place][:, None], clause[sentence]
    tests = (
        at == place[:, None],
        theirs == place[:, None],
        theirs == ours,
        above[sentence] == place[:, None],
    )
    standing = (above[sentence] == ours).long()
    for n, holds in reversed(list(enumerate(tests, 2))):
        standing = standing.masked_fill(holds, n)
    relation = encoding.pad(graphs.dep).gather(1, phrase)[sentence]
    return torch.stack([distance + 10, between + 4, standing, relation], dim=-1)


class EdgeAttention(nn.Module):
    """Multi-head self-attention over a sentence's edges, linear in their number.

    Each edge takes in two weighted means: of the edges that end at its word, which compete for it, and
    of all the edges of its sentence.
    """

    def __init__(self, width: int, heads: int) -> None:
        super().__init__()
        self.heads = heads
        self.score = nn.Linear(width, 2 * heads)
        self.from_word = nn.Linear(width, width)
        self.from_sentence = nn.Linear(width, width)

    def forward(self, edges: Tensor, sentence: Tensor, mask: Tensor) -> Tensor:
        """`edges` [P, T, width], `sentence` [P] (each row's), `mask` [P, T].

        Returns [B, T, width]: what the edges that end at each word take in.
        """
        for_word, for_sentence = (
            self.score(edges).float().masked_fill(~mask[..., None], -1e4).chunk(2, dim=-1)
        )
        values = edges.unflatten(-1, (self.heads, -1))
        weights = softmax(for_word, sentence).to(edges.dtype)
        words = scatter((weights[..., None] * values).flatten(2), sentence)
        weights = softmax(for_sentence.flatten(0, 1), sentence.repeat_interleave(edges.shape[1]))
        rows = (weights.view_as(for_sentence).to(edges.dtype)[..., None] * values).sum(1).flatten(1)
        return self.from_word(words) + self.from_sentence(scatter(rows, sentence))[:, None]


class EdgeClassifier(nn.Module):
    """Scores each edge twice: that its word belongs in the clause, and that the clause owns it."""

    offsets: Tensor

    def __init__(self, settings: NetworkSettings) -> None:
        super().__init__()
        width = settings.edge_width
        self.word = nn.Linear(settings.hidden, width)
        self.predicate = nn.Linear(settings.hidden, 2 * width)
        self.features = nn.EmbeddingBag(sum(_FEATURE_SIZES), width, mode="sum")
        nn.init.normal_(self.features.weight, std=0.2)
        self.register_buffer("offsets", torch.tensor((0, *_FEATURE_SIZES[:-1])).cumsum(0), persistent=False)
        self.along = BiLSTM(width, width)
        self.attention = EdgeAttention(width, settings.heads) if settings.edge_attention else None
        self.mix = nn.Linear(width, width)
        self.classify = nn.Linear(width, 2)

    def forward(self, graphs: Batch, encoding: Encoding, predicates: Tensor) -> Tensor:
        """`predicates` [B, T] -> logits [P, T, 2]: member, and owner."""
        sentence = predicates.nonzero()[:, 0]
        mask = encoding.mask[sentence]
        # Nodes are projected before they are gathered: there are fewer of them than edges.
        words, heads = self.word(encoding.tokens), self.predicate(encoding.tokens[predicates])
        features = edge_features(graphs, encoding, predicates) + self.offsets
        step = max(1, _EDGES_AT_ONCE // mask.shape[1])
        blocks = [slice(at, at + step) for at in range(0, len(sentence), step)]
        edges = torch.cat(
            [self._rows(words.index_select(0, sentence[b]), heads[b], features[b], mask[b]) for b in blocks]
        )
        context = self.attention(edges, sentence, mask) if self.attention else torch.zeros_like(words)
        mixed = (self.mix(edges[b]) + context.index_select(0, sentence[b]) for b in blocks)
        return torch.cat([self.classify(block.relu()) for block in mixed]).float()

    def _rows(self, words: Tensor, heads: Tensor, features: Tensor, mask: Tensor) -> Tensor:
        """`words` [P, T, width], `heads` [P, 2 * width], `features` [P, T, 4] -> edges [P, T, width]."""
        shift, scale = heads[:, None].chunk(2, dim=-1)
        embedded = self.features(features.flatten(0, 1)).view_as(words).to(words.dtype)
        edges = (words * (1 + scale.tanh()) + shift + embedded).relu()
        return edges + 2 * self.along(edges, flipping(mask))

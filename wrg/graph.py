"""Word relation graphs as PyTorch Geometric data."""

from collections.abc import Iterable, Sequence
from copy import copy
from itertools import chain
from typing import TYPE_CHECKING

import numpy as np
import torch
from torch_geometric.data import Batch, Data

from wrg.parse import AUXILIARIES, SUBJECTS, VERB_TAGS, Parse

if TYPE_CHECKING:
    import networkx

# Stored models index these two lists: only ever append to them.
TAGS = (
    *"? $ '' , -LRB- -RRB- . : ADD AFX CC CD DT EX FW HYPH IN JJ JJR JJS LS MD NFP NN NNP NNPS NNS".split(),
    *"PDT POS PRP PRP$ RB RBR RBS RP SYM TO UH VB VBD VBG VBN VBP VBZ WDT WP WP$ WRB XX ``".split(),
)
RELATIONS = (
    *"? self ngbh shared_subject shared_aux ROOT acl acomp advcl advmod agent amod appos attr aux".split(),
    *"auxpass case cc ccomp compound conj csubj csubjpass dative dep det dobj expl intj mark meta".split(),
    *"neg nmod npadvmod nsubj nsubjpass nummod oprd parataxis pcomp pobj poss preconj predet prep".split(),
    *"prt punct quantmod relcl xcomp".split(),
)
"""`?` stands for every label that is not listed."""

_EMPTY = Batch()  # copying one is far quicker than constructing one
_TAG = {tag: n for n, tag in enumerate(TAGS)}
RELATION = {name: n for n, name in enumerate(RELATIONS)}
_IS_SUBJECT = np.array([name in SUBJECTS for name in RELATIONS])
_IS_AUXILIARY = np.array([name in AUXILIARIES for name in RELATIONS])
_IS_VERB = np.array([tag in VERB_TAGS for tag in TAGS])


def build_graph(parse: Parse) -> Data:
    """One sentence's graph. A node is a token; see `build_batch` for the tensors.

    It also has `tokens`, a list of strings, and `span` [N, 2], their places in `text`.
    """
    span = torch.tensor([parse.starts, parse.ends]).T
    return Data(**_tensors([parse]), tokens=parse.tokens, span=span, text=parse.text, num_nodes=len(parse))


def build_batch(parses: Sequence[Parse]) -> Batch:
    """Many sentences' graphs at once, without a Python loop over edges.

    Nodes: `tag` [N] and `dep` [N] index `TAGS` and `RELATIONS`; `head_index` [N]; `is_word` [N]. Edges:
    `edge_index` [2, E]; `edge_type` [E] indexes `RELATIONS`; `edge_ngbh` [E] is true between neighbours.
    A dependency runs from head to dependent, and stands for the `ngbh` edge too where they coincide.
    """
    sizes = torch.tensor([0, *map(len, parses)])
    batch = torch.repeat_interleave(sizes[1:])
    return copy(_EMPTY).update(
        {**_tensors(parses), "batch": batch, "ptr": sizes.cumsum(0), "num_nodes": len(batch)}
    )


def to_networkx(graph: Data) -> "networkx.DiGraph":
    """The graph of `build_graph`. Nodes have `text`, `tag`, `start`, `end`; edges `relation`, `ngbh`."""
    import networkx

    result = networkx.DiGraph(text=graph.text)
    for i, (token, tag, (start, end)) in enumerate(
        zip(graph.tokens, graph.tag, graph.span.tolist(), strict=True)
    ):
        result.add_node(i, text=token, tag=TAGS[tag], start=start, end=end)
    for (a, b), kind, ngbh in zip(graph.edge_index.T.tolist(), graph.edge_type, graph.edge_ngbh, strict=True):
        result.add_edge(a, b, relation=RELATIONS[kind], ngbh=bool(ngbh))
    return result


def tag_ids(tags: Iterable[str]) -> np.ndarray:
    return np.array([_TAG.get(tag, 0) for tag in tags], np.int64)


def relation_ids(names: Iterable[str]) -> np.ndarray:
    return np.array([RELATION.get(name, 0) for name in names], np.int64)


def _tensors(parses: Sequence[Parse]) -> dict[str, torch.Tensor]:
    sizes = np.array([len(parse) for parse in parses])
    first = np.repeat(sizes.cumsum() - sizes, sizes)
    node = np.arange(len(first))
    tag = tag_ids(chain.from_iterable(parse.tags for parse in parses))
    dep = relation_ids(chain.from_iterable(parse.deps for parse in parses))
    head = np.fromiter(chain.from_iterable(parse.heads for parse in parses), np.int64) + first
    dependent = node[head != node]
    right = node[1:][(first[1:] != node[1:]) & (head[1:] != node[:-1]) & (head[:-1] != node[1:])]
    shared = [_shared(kind[dep], head, dep, tag) for kind in (_IS_SUBJECT, _IS_AUXILIARY)]
    edges = [
        (node, node, RELATION["self"]),
        (head[dependent], dependent, dep[dependent]),
        (right - 1, right, RELATION["ngbh"]),
        (*shared[0], RELATION["shared_subject"]),
        (*shared[1], RELATION["shared_aux"]),
    ]
    edge_index = np.array([np.concatenate(ends) for ends in list(zip(*edges, strict=True))[:2]])
    arrays = {
        "tag": tag,
        "dep": dep,
        "head_index": head,
        "is_word": np.fromiter(chain.from_iterable(parse.is_word for parse in parses), bool),
        "edge_index": edge_index,
        "edge_type": np.concatenate([np.full(len(a), kind) for a, _, kind in edges]),
        "edge_ngbh": np.abs(edge_index[0] - edge_index[1]) == 1,
    }
    return {name: torch.from_numpy(array) for name, array in arrays.items()}


def _shared(
    is_kind: np.ndarray, head: np.ndarray, dep: np.ndarray, tag: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Edges from each coordinated verb to the subject, or the auxiliary, that it lacks and inherits."""
    node = np.arange(len(head))
    if RELATION["conj"] not in dep:
        return node[:0], node[:0]
    own = np.full(len(head), -1)
    own[head[is_kind]] = node[is_kind]
    has_subject = np.zeros(len(head), bool)
    has_subject[head[_IS_SUBJECT[dep]]] = True
    inherits = (dep == RELATION["conj"]) & _IS_VERB[tag] & (own < 0) & ~has_subject
    donor = np.where(inherits, head, node)
    while not np.array_equal(further := donor[donor], donor):
        donor = further
    verbs = node[inherits & (own[donor] >= 0)]
    verbs = verbs[np.abs(own[donor[verbs]] - verbs) > 1]  # neighbours already have their edge
    return verbs, own[donor[verbs]]

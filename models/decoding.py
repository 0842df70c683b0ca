"""From the network's scores to one edit an edge."""

import numpy as np
import torch
from torch import Tensor
from torch_geometric.data import Batch
from torch_geometric.utils import scatter

from wrg.edits import Edit, Edits
from wrg.graph import TAGS
from wrg.models.network import Network
from wrg.parse import FINITE_TAGS

_TOSS_UP = 0.501  # just over the default threshold, which so vetoes nothing
_SECOND_CLAUSE = 0.25
_IS_TENSED = torch.tensor([tag in FINITE_TAGS for tag in TAGS])


@torch.inference_mode()
def classify_edges(network: Network, graphs: Batch, faithful: bool) -> Edits:
    """Run the network on a batch. All is decided on its device, and one compact tensor comes back.

    In `faithful` mode, a sentence with one predicate keeps every word, and its edges are not scored.
    """
    if (device := network.encoder.vectors.device).type != "cpu":
        graphs = graphs.to(device)
    encoding, loops = network(graphs)
    chance = loops.predicate.sigmoid()
    predicates = _likeliest(loops.predicate, chance, _joins_tensed_verbs(encoding.pad(graphs.tag)) & faithful)
    is_word = encoding.pad(graphs.is_word)
    sentence, place = predicates.nonzero().T
    several = predicates.sum(1) > 1
    logits = chance.new_full((len(sentence), chance.shape[1], 2), 20.0)
    if several.any():
        logits[several[sentence]] = network.edges(graphs, encoding, predicates & several[:, None])
    droppable = ~predicates & (several[:, None] if faithful else True)
    dropped = (loops.drop > 0) & droppable
    edit, certainty = _choose(logits, sentence, place, predicates, dropped)

    # A clause is no surer than its predicate, than a word that it may lose, or than a predicate it may hide.
    heading = torch.where(predicates, chance, 1 - chance).clamp(min=_TOSS_UP)
    doubts = torch.where(droppable, loops.drop.abs().sigmoid(), 1).minimum(heading)
    certainty = torch.where(edit == Edit.BREAK, certainty, certainty.minimum(doubts[sentence]))
    row, word = (is_word & ~dropped)[sentence].nonzero().T
    first, loop = graphs.ptr[sentence[row]], dropped.flatten()[encoding.slot].nonzero()[:, 0]
    edges = torch.stack(
        [first + place[row], first + word, edit[row, word], (certainty[row, word] * 2**24).long()]
    )
    drops = torch.stack([loop, loop, torch.full_like(loop, Edit.DROP), torch.full_like(loop, 2**24)])
    table = torch.cat([edges, drops, graphs.ptr.expand(4, -1)], dim=1).int().cpu().numpy()
    table, ptr = table[:, : -len(graphs.ptr)], table[0, -len(graphs.ptr) :]
    return Edits(ptr, table[:2], table[2], table[3].astype(np.float32) / 2**24)


def _joins_tensed_verbs(tags: Tensor) -> Tensor:
    """`tags` [B, T] -> [B, 1]: whether there are two tensed verbs, one of them after a coordinator."""
    tensed = _IS_TENSED.to(tags.device)[tags]
    coordinated = tensed & ((tags == TAGS.index("CC")).cumsum(1) > 0)
    return (coordinated.any(1) & (tensed.sum(1) > 1))[:, None]


def _likeliest(logits: Tensor, chance: Tensor, coordinated: Tensor) -> Tensor:
    """[B, T] -> [B, T]: as many predicates as the chances add up to, and at least one.

    A threshold would miss a clause whose chance is shared between two candidate verbs. The teacher keeps
    some plain coordinations whole, so a `coordinated` [B, 1] sentence gets its second predicate more readily.
    """
    total = chance.sum(1, keepdim=True)
    count = total.round().maximum(1 + (coordinated & (total > 1 + _SECOND_CLAUSE)))
    return logits.argsort(1, descending=True).argsort(1) < count


def _choose(
    logits: Tensor, sentence: Tensor, place: Tensor, predicates: Tensor, dropped: Tensor
) -> tuple[Tensor, Tensor]:
    """`logits` [P, T, 2] -> edits and certainties [P, T]. A word has one owner; a predicate is its own."""
    member, owner = logits.unbind(-1)
    rows = torch.arange(len(member), device=member.device)[:, None].expand_as(member)
    is_self = torch.arange(member.shape[1], device=member.device) == place[:, None]
    claim = (owner + 2 * torch.nn.functional.logsigmoid(member)).masked_fill(is_self, 1e4)
    is_best = claim == scatter(claim, sentence, reduce="max")[sentence]
    owns = rows == scatter(torch.where(is_best, rows, -1), sentence, reduce="max")[sentence]
    copies = (member > 0) & ~predicates[sentence]
    edit = torch.where(owns, Edit.ACCEPT, torch.where(copies, Edit.COPY, Edit.BREAK))
    return edit, member.abs().sigmoid().masked_fill(predicates[sentence] | dropped[sentence], 1)

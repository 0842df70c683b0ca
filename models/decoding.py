"""From the network's scores to one edit an edge."""

import numpy as np
import torch
from torch import Tensor
from torch_geometric.data import Batch
from torch_geometric.utils import scatter

from wrg.edits import Edit, Edits
from wrg.models.network import Network

_TOSS_UP = 0.501  # just over the default threshold, which so vetoes nothing


@torch.inference_mode()
def classify_edges(network: Network, graphs: Batch, keep_single: bool) -> Edits:
    """Run the network on a batch. All is decided on its device, and one compact tensor comes back.

    With `keep_single`, a sentence with one predicate keeps every word, and its edges are not scored.
    """
    if (device := network.encoder.vectors.device).type != "cpu":
        graphs = graphs.to(device)
    encoding, loops = network(graphs)
    chance = loops.predicate.sigmoid()
    predicates = _likeliest(loops.predicate, chance)
    is_word = encoding.pad(graphs.is_word)
    sentence, place = predicates.nonzero().T
    several = predicates.sum(1) > 1
    logits = chance.new_full((len(sentence), chance.shape[1], 2), 20.0)
    if several.any():
        logits[several[sentence]] = network.edges(graphs, encoding, predicates & several[:, None])
    droppable = ~predicates & (several[:, None] if keep_single else True)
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


def _likeliest(logits: Tensor, chance: Tensor) -> Tensor:
    """[B, T] -> [B, T]: as many predicates as the chances add up to, and at least one.

    A threshold would miss a clause whose chance is shared between two candidate verbs.
    """
    count = chance.sum(1, keepdim=True).round().clamp(min=1)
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

"""The training loop: a validation split, early stopping, and a checkpoint after every epoch."""

import copy
import hashlib
import random
import time
from collections.abc import Callable, Sequence
from dataclasses import asdict, astuple, dataclass, field
from pathlib import Path
from typing import Any, Protocol, TypeVar

import torch
from torch import Tensor, nn
from torch.optim.swa_utils import get_ema_multi_avg_fn

from wrg.errors import WrgError
from wrg.files.pairs import Pair
from wrg.metrics import score
from wrg.models.checkpoint import TrainingState, learned
from wrg.models.devices import has_bfloat16
from wrg.models.settings import FitSettings
from wrg.parser import batches_by_length
from wrg.progress import Progress
from wrg.store import Example

_MOST_VALIDATION = 4000
_FEWEST_STEPS = 40
_PRETRAINED_RATE = 0.15
"""The share of the learning rate for the parameters of a part named `pretrained`."""


@dataclass(frozen=True)
class Epoch:
    """The mean training loss of an epoch, and the validation score after it, from 0 to 100.

    `seconds` is the processor time that both took.
    """

    number: int
    loss: float
    score: float
    seconds: float = field(default=0.0, compare=False)


class Learner(Protocol):
    """A model as training sees it."""

    training: dict[str, Any]

    @property
    def network(self) -> nn.Module: ...

    def loss(self, network: Any, batch: Sequence[Example], rng: random.Random) -> Tensor:
        """The loss of `network`, which is a copy of the model's own."""


Trained = TypeVar("Trained", bound=Learner)


def hold_out(examples: Sequence[Example], share: float) -> tuple[list[Example], list[Example]]:
    """Training and validation examples. Repeats of a sentence fall on one side."""
    texts = sorted({example.parse.text for example in examples}, key=_digest)
    if len(texts) < 2:
        raise WrgError("training needs at least two different sentences; build graphs from more pairs")
    held = set(texts[: max(1, min(round(share * len(texts)), len(texts) - 1, _MOST_VALIDATION))])
    validation = {(ex.parse.text, ex.mode): ex for ex in examples if ex.parse.text in held}
    return [example for example in examples if example.parse.text not in held], list(validation.values())


def validation_score(examples: Sequence[Example], outputs: Sequence[Sequence[str]]) -> float:
    """The mean of match and BLEU, given each example's predicted sentences."""
    scores = score([Pair(example.parse.text, tuple(example.gold)) for example in examples], outputs)["all"]
    return (scores.match + scores.bleu) / 2


def train(
    model: Trained,
    examples: Sequence[Example],
    settings: FitSettings,
    *,
    validate: Callable[[Trained, Sequence[Example]], float],
    checkpoint: Path,
    resume: bool,
    progress: Progress,
    report: Callable[[Epoch], None],
) -> list[Epoch]:
    """Train `model` in place, and leave it with the averaged weights of its best epoch.

    The settings and the history are added to `model.training`.
    """
    training, validation = hold_out(examples, settings.validation)
    network = copy.deepcopy(model.network).train()
    optimiser = _optimiser(network, settings)
    corpus = _digest("\n".join(f"{ex.mode} {ex.parse.text} {ex.gold}" for ex in examples)).hex()
    run = {**asdict(settings), "graphs": corpus, "init": model.training.get("init")}
    run["design"] = model.training.get("design")
    del run["epochs"], run["patience"]
    state = TrainingState(run, network, model.network.eval(), copy.deepcopy(model.network), optimiser)
    if resume:
        state.load(checkpoint)
    history = [Epoch(*row) for row in state.history]
    while len(history) < settings.epochs and not _has_stalled(history, settings.patience):
        start = time.process_time()
        loss = _run_epoch(model, state, training, settings, progress)
        validated = validate(model, validation)
        epoch = Epoch(len(history) + 1, loss, validated, round(time.process_time() - start, 1))
        if epoch.score >= max((earlier.score for earlier in history), default=0):
            state.best.load_state_dict(model.network.state_dict())
        history.append(epoch)
        state.history.append(astuple(epoch))
        state.save(checkpoint)
        report(epoch)
    model.network.load_state_dict(state.best.state_dict())
    model.training |= {**asdict(settings), "history": [asdict(epoch) for epoch in history]}
    return history


def _optimiser(network: nn.Module, settings: FitSettings) -> torch.optim.Optimizer:
    groups: dict[bool, list[Tensor]] = {}
    for name, tensor in network.named_parameters():
        if tensor.requires_grad:
            groups.setdefault(".pretrained." in name and not settings.rate_decay, []).append(tensor)
    shares = [{"params": group, "share": _PRETRAINED_RATE if slow else 1} for slow, group in groups.items()]
    if settings.rate_decay:
        return torch.optim.Adam(shares, fused=True)
    return torch.optim.AdamW(shares, betas=(0.9, 0.98), weight_decay=0.03, fused=True)


def _has_stalled(history: list[Epoch], patience: int) -> bool:
    scores = [epoch.score for epoch in history]
    return len(scores) > patience and max(scores[-patience:]) <= max(scores[:-patience])


def _run_epoch(
    model: Learner,
    state: TrainingState,
    examples: Sequence[Example],
    settings: FitSettings,
    progress: Progress,
) -> float:
    """It depends only on the state before it and the seed, so a resumed run repeats an unbroken one."""
    done, device = len(state.history), next(model.network.parameters()).device
    rng = random.Random(f"{settings.seed} {done}")
    batches = _batches(examples, settings, rng)
    total = 0.0
    with torch.random.fork_rng(devices=[device] if device.type == "cuda" else []):
        seed = rng.getrandbits(32)
        torch.default_generator.manual_seed(seed)
        if device.type == "cuda":
            torch.cuda.manual_seed(seed)
        for step, batch in enumerate(batches, 1):
            with torch.autocast(device.type, torch.bfloat16, enabled=has_bfloat16(device)):
                loss = model.loss(state.network, batch, rng)
            _step(state, loss, *_schedule(settings, done * len(batches) + step, len(batches)))
            total += loss.item()
            progress(f"Epoch {done + 1}", step, len(batches))
    return total / len(batches)


def _schedule(settings: FitSettings, step: int, per_epoch: int) -> tuple[float, float]:
    """The learning rate, which warms up, holds, and falls over the second half; and the average's inertia."""
    if settings.rate_decay:
        return settings.learning_rate * settings.rate_decay ** ((step - 1) // per_epoch), 0.0
    share = step / (settings.epochs * per_epoch)
    return settings.learning_rate * min(share / 0.02, 1, 2.04 - 2 * share), min(0.998, step / (step + 20))


def _step(state: TrainingState, loss: Tensor, rate: float, inertia: float) -> None:
    for group in state.optimiser.param_groups:
        group["lr"] = rate * group["share"]
    state.optimiser.zero_grad()
    loss.backward()
    torch.nn.utils.clip_grad_norm_(state.network.parameters(), 1.0, foreach=True)
    state.optimiser.step()
    average, move = learned(state.average), get_ema_multi_avg_fn(inertia)
    for name, tensor in learned(state.network).items():
        if tensor.is_floating_point():
            move([average[name]], [tensor], None)
        else:
            average[name].copy_(tensor)


def _batches(examples: Sequence[Example], settings: FitSettings, rng: random.Random) -> list[list[Example]]:
    """Batches of like length, in random order. A small corpus gets small ones, and so enough steps."""
    order = rng.sample(range(len(examples)), len(examples))[: settings.epoch_sentences]
    if size := settings.batch_sentences:
        return [[examples[n] for n in order[at : at + size]] for at in range(0, len(order), size)]
    lengths = {n: len(examples[n].parse) for n in order}
    budget = min(settings.batch_tokens, sum(lengths.values()) // _FEWEST_STEPS)
    batches = list(batches_by_length(lengths, budget))
    rng.shuffle(batches)
    return [[examples[n] for n in batch] for batch in batches]


def _digest(text: str) -> bytes:
    return hashlib.sha256(text.encode("utf-8", "replace")).digest()

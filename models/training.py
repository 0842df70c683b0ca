"""The training loop: a validation split, early stopping, and a checkpoint after every epoch."""

import copy
import hashlib
import random
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path

import torch
from torch.optim.swa_utils import get_ema_multi_avg_fn

from wrg.errors import WrgError
from wrg.models.checkpoint import TrainingState
from wrg.models.devices import has_bfloat16
from wrg.models.loss import loss_of
from wrg.models.model import Model
from wrg.models.settings import FitSettings
from wrg.parser import batches_by_length
from wrg.progress import Progress
from wrg.store import Example

LEARNING_RATE = 2.5e-3
_MOST_VALIDATION = 4000
_FEWEST_STEPS = 40
_REFERENCE_SHARE = 0.12
"""How often a sentence is read in its reference parse, so that the network suits a better parser too."""


@dataclass(frozen=True)
class Epoch:
    """The mean training loss of an epoch, and the validation score after it, from 0 to 100."""

    number: int
    loss: float
    score: float


Validate = Callable[[Model, Sequence[Example]], float]


def hold_out(examples: Sequence[Example], share: float) -> tuple[list[Example], list[Example]]:
    """Training and validation examples. Repeats of a sentence fall on one side."""
    texts = sorted({example.parse.text for example in examples}, key=_digest)
    if len(texts) < 2:
        raise WrgError("training needs at least two different sentences; build graphs from more pairs")
    held = set(texts[: max(1, min(round(share * len(texts)), len(texts) - 1, _MOST_VALIDATION))])
    validation = {(ex.parse.text, ex.mode): ex for ex in examples if ex.parse.text in held}
    return [example for example in examples if example.parse.text not in held], list(validation.values())


def train(
    model: Model,
    examples: Sequence[Example],
    settings: FitSettings,
    *,
    validate: Validate,
    checkpoint: Path,
    resume: bool,
    progress: Progress,
    report: Callable[[Epoch], None],
) -> list[Epoch]:
    """Train `model` in place, and leave it with the averaged weights of its best epoch."""
    training, validation = hold_out(examples, settings.validation)
    network = copy.deepcopy(model.network).train()
    optimiser = torch.optim.AdamW(network.parameters(), betas=(0.9, 0.98), weight_decay=0.03, fused=True)
    corpus = _digest("\n".join(f"{ex.mode} {ex.parse.text} {ex.gold}" for ex in examples)).hex()
    run = {**asdict(settings), "graphs": corpus, "init": model.training.get("init")}
    del run["epochs"], run["patience"]
    state = TrainingState(run, network, model.network.eval(), copy.deepcopy(model.network), optimiser)
    if resume:
        state.load(checkpoint)
    history = [Epoch(*row) for row in state.history]
    while len(history) < settings.epochs and not _has_stalled(history, settings.patience):
        loss = _run_epoch(model, state, training, settings, progress)
        epoch = Epoch(len(history) + 1, loss, validate(model, validation))
        if epoch.score >= max((earlier.score for earlier in history), default=0):
            state.best.load_state_dict(model.network.state_dict())
        history.append(epoch)
        state.history.append((epoch.number, epoch.loss, epoch.score))
        state.save(checkpoint)
        report(epoch)
    model.network.load_state_dict(state.best.state_dict())
    return history


def _has_stalled(history: list[Epoch], patience: int) -> bool:
    scores = [epoch.score for epoch in history]
    return len(scores) > patience and max(scores[-patience:]) <= max(scores[:-patience])


def _run_epoch(
    model: Model, state: TrainingState, examples: Sequence[Example], settings: FitSettings, progress: Progress
) -> float:
    """It depends only on the state before it and the seed, so a resumed run repeats an unbroken one."""
    done, device = len(state.history), model.network.encoder.vectors.device
    rng = random.Random(f"{settings.seed} {done}")
    batches = _batches(examples, settings.batch_tokens, rng)
    total = 0.0
    with torch.random.fork_rng(devices=[device] if device.type == "cuda" else []):
        seed = rng.getrandbits(32)
        torch.default_generator.manual_seed(seed)
        if device.type == "cuda":
            torch.cuda.manual_seed(seed)
        for step, batch in enumerate(batches, 1):
            parses = [
                replace(ex.reference if ex.reference and rng.random() < _REFERENCE_SHARE else ex.parse)
                for ex in batch  # a copy, so that what a parse caches is freed with the batch
            ]
            graphs = model.vocabulary.encode(parses, [example.mode for example in batch]).to(device)
            with torch.autocast(device.type, torch.bfloat16, enabled=has_bfloat16(device)):
                loss = loss_of(state.network, graphs, batch)
            steps = done * len(batches) + step
            _step(state, loss, settings.learning_rate or LEARNING_RATE, steps, settings.epochs * len(batches))
            total += loss.item()
            progress(f"Epoch {done + 1}", step, len(batches))
    return total / len(batches)


def _step(state: TrainingState, loss: torch.Tensor, peak: float, step: int, steps: int) -> None:
    """The rate warms up, holds, and falls over the second half."""
    share = step / steps
    state.optimiser.param_groups[0]["lr"] = peak * min(share / 0.02, 1, 2.04 - 2 * share)
    state.optimiser.zero_grad()
    loss.backward()
    torch.nn.utils.clip_grad_norm_(state.network.parameters(), 1.0, foreach=True)
    state.optimiser.step()
    average = get_ema_multi_avg_fn(min(0.998, step / (step + 20)))
    average(list(state.average.parameters()), list(state.network.parameters()), None)


def _batches(examples: Sequence[Example], budget: int, rng: random.Random) -> list[list[Example]]:
    """Batches of like length, in random order. A small corpus gets small ones, and so enough steps."""
    order = rng.sample(range(len(examples)), len(examples))
    lengths = {n: len(examples[n].parse) for n in order}
    batches = list(batches_by_length(lengths, min(budget, sum(lengths.values()) // _FEWEST_STEPS)))
    rng.shuffle(batches)
    return [[examples[n] for n in batch] for batch in batches]


def _digest(text: str) -> bytes:
    return hashlib.sha256(text.encode("utf-8", "replace")).digest()

"""Train, store and run the baselines that write their sentences word by word."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from os import PathLike

import torch

from wrg.benchmarks.baselines.copying import Copy512
from wrg.benchmarks.baselines.names import T5_SMALL
from wrg.benchmarks.baselines.t5 import T5
from wrg.folders import FolderFormat
from wrg.models.checkpoint import checkpoint_beside
from wrg.models.devices import choose_device
from wrg.models.training import Epoch, train, validation_score
from wrg.models.weights import read_weights, write_weights
from wrg.parser import batches_by_length
from wrg.progress import Progress, silent
from wrg.store import Example, read_graphs

BASELINE = FolderFormat("wrg-baseline", 1, "wrg bench train")
_BATCH_CHARACTERS = 6000

Generator = Copy512 | T5


def fit_generator(
    kind: str,
    graphs: str | PathLike[str],
    output: str | PathLike[str],
    *,
    init: str | None = None,
    epochs: int | None = None,
    seed: int = 0,
    resume: bool = False,
    device: str = "auto",
    progress: Progress = silent,
    on_epoch: Callable[[Epoch], None] = lambda epoch: None,
) -> list[Epoch]:
    """Train "copy512" or "t5-small" on a graph folder's pairs. `init` stands in for t5-small.

    Without `epochs`, each gets what fits in about half an hour on one core.
    """
    chosen, checkpoint = choose_device(device), checkpoint_beside(output)
    BASELINE.check_target(output)
    examples, _ = read_graphs(graphs)
    with torch.random.fork_rng(devices=[]):
        torch.default_generator.manual_seed(seed)
        model: Generator = Copy512.new(examples) if kind == "copy512" else T5.new(init or T5_SMALL)
    model.network.to(chosen)
    settings = replace(model.SETTINGS, seed=seed, epochs=epochs or model.SETTINGS.epochs)
    history = train(
        model,
        examples,
        settings,
        validate=_validate,
        checkpoint=checkpoint,
        resume=resume,
        progress=progress,
        report=on_epoch,
    )
    with BASELINE.write(output, {"kind": kind, "training": model.training}) as folder:
        write_weights(folder, model.network)
        for name, text in model.files().items():
            (folder / name).write_text(text, encoding="utf-8")
    return history


def load_generator(path: str | PathLike[str], device: str = "auto") -> Generator:
    with BASELINE.read(path) as (folder, settings), torch.random.fork_rng(devices=[]):
        model: Generator = Copy512.read(folder) if settings["kind"] == "copy512" else T5.read(folder)
        model.network.load_state_dict(read_weights(folder))
        model.training = dict(settings["training"])
    model.network.to(choose_device(device)).eval()
    return model


@torch.inference_mode()
def generate(model: Generator, texts: Sequence[str], progress: Progress = silent) -> list[list[str]]:
    """Each text's sentences."""
    outputs: dict[int, list[str]] = {}
    for batch in batches_by_length({n: len(text) + 1 for n, text in enumerate(texts)}, _BATCH_CHARACTERS):
        outputs.update(zip(batch, model.generate([texts[n] for n in batch]), strict=True))
        progress("Generating", len(outputs), len(texts))
    return [outputs[n] for n in range(len(texts))]


def _validate(model: Generator, examples: Sequence[Example]) -> float:
    return validation_score(examples, generate(model, [example.parse.text for example in examples]))

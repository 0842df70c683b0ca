"""`wrg fit`: from graph folders to a model folder."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any

from wrg.errors import InputError, WrgError
from wrg.models.abcd.model import AbcdModel
from wrg.models.abcd.settings import PAPER_TRAINING
from wrg.models.checkpoint import checkpoint_beside
from wrg.models.design import Design, choose_design, usual_training
from wrg.models.devices import choose_device
from wrg.models.folder import MODEL, AnyModel, load_model, save_model
from wrg.models.settings import FitSettings
from wrg.models.training import Epoch, train, validation_score
from wrg.progress import Progress, silent
from wrg.segment.deciding import decide
from wrg.segment.render import render
from wrg.settings import DEFAULT_GRAPHS, DEFAULT_MODEL_OUTPUT, DEFAULT_THRESHOLD, MODES
from wrg.store import Example, read_graphs

Folder = str | PathLike[str]
_DEFAULTS = FitSettings()


def fit(
    graphs: Folder | Sequence[Folder] = DEFAULT_GRAPHS,
    output: Folder = DEFAULT_MODEL_OUTPUT,
    *,
    init: Folder | None = None,
    preset: str | None = None,
    encoder: str | None = None,
    layers: int | None = None,
    labels: str | None = None,
    paper_settings: bool = False,
    vectors: str | None = None,
    epochs: int | None = None,
    seed: int = _DEFAULTS.seed,
    validation: float = _DEFAULTS.validation,
    patience: int = _DEFAULTS.patience,
    learning_rate: float | None = None,
    resume: bool = False,
    device: str = "auto",
    progress: Progress = silent,
    on_epoch: Callable[[Epoch], None] | None = None,
) -> list[Epoch]:
    """Train on one or more graph folders, write the best epoch to `output`, and return every epoch.

    `init` is "default" or a model folder to fine-tune; a new network may take word `vectors` from a spaCy
    pipeline or a GloVe file. A share of the sentences is held out for `validation`, and training stops after
    `patience` epochs without a better score on them. `resume` goes on from the checkpoint beside `output`.

    `preset`, "abcd-mlp" or "abcd-bilinear", trains a model of the ABCD paper. Its `encoder` is "bilstm" or a
    Hugging Face name, whose top `layers` learn; its `labels` are "revised" or "literal"; `paper_settings`
    gives it the sizes and the training of the paper's Appendix C.
    """
    if init is not None and vectors is not None:
        raise WrgError("a fine-tuned model keeps its word vectors; leave out --vectors or --init")
    if init is not None and preset is not None:
        raise WrgError("a fine-tuned model keeps its design; leave out --preset or --init")
    design = choose_design(preset, encoder, layers, labels, vectors, paper_settings)
    start: Design | AnyModel = design
    settings = PAPER_TRAINING if paper_settings else usual_training(design.network)
    if init is not None:
        start = load_model(init)
        start.training = {"init": Path(init).name, "vectors": None}
        settings = usual_training(start.settings)
        settings = replace(settings, learning_rate=settings.learning_rate / 10)
    given: dict[str, Any] = {"epochs": epochs, "learning_rate": learning_rate}
    settings = replace(settings, **{name: value for name, value in given.items() if value is not None})
    settings = replace(settings, seed=seed, validation=validation, patience=patience)
    MODEL.check_target(output)
    model = trained_model(
        start,
        [graphs] if isinstance(graphs, str | PathLike) else graphs,
        settings,
        checkpoint=checkpoint_beside(output),
        resume=resume,
        device=device,
        progress=progress,
        on_epoch=on_epoch or (lambda epoch: None),
    )
    save_model(model, output)
    return [Epoch(**epoch) for epoch in model.training["history"]]


def trained_model(
    start: Design | AnyModel,
    folders: Sequence[Folder],
    settings: FitSettings,
    *,
    checkpoint: Path,
    resume: bool,
    device: str,
    progress: Progress,
    on_epoch: Callable[[Epoch], None],
) -> AnyModel:
    """Train a new model of a design, or go on with a loaded one."""
    chosen = choose_device(device)
    examples, parser = _read(folders)
    if isinstance(start, Design):
        model = start.new_model(examples, settings.seed, progress)
        model.training = {"init": None, "vectors": start.vectors and Path(start.vectors).name}
    else:
        model = start
    counts = Counter(example.mode for example in examples)
    model.modes, model.parser = [mode for mode in MODES if counts[mode]], parser
    model.training["sentences"] = dict(counts)
    if isinstance(model, AbcdModel):
        if len(model.modes) > 1:
            raise WrgError(
                "the paper's models learn one mode, and these graphs have two; build them with one --mode"
            )
        model.weigh_classes(examples)
        model.training["design"] = {**model.describe()[0], "vectors": model.training["vectors"]}
    model.network.to(chosen)
    train(
        model,
        examples,
        settings,
        validate=_validate,
        checkpoint=checkpoint,
        resume=resume,
        progress=progress,
        report=on_epoch,
    )
    return model


def _read(folders: Sequence[Folder]) -> tuple[list[Example], str]:
    examples: list[Example] = []
    parser = ""
    for folder in folders:
        found, settings = read_graphs(folder)
        if parser and settings["parser"] != parser:
            problem = f"it was parsed by {settings['parser']}, the others by {parser}"
            raise InputError(folder, f"{problem}; build them with one --parser")
        examples, parser = examples + found, settings["parser"]
    return examples, parser


def _validate(model: AnyModel, examples: Sequence[Example]) -> float:
    """The mean of match and BLEU on the held-out sentences, each mode counting alike."""
    means = []
    for mode in {example.mode for example in examples}:
        held = [example for example in examples if example.mode == mode]
        parses = [replace(example.parse) for example in held]
        splits = decide(model, parses, mode, DEFAULT_THRESHOLD)
        ours = [
            [render(parse, piece)[0] for piece in pieces]
            for parse, pieces in zip(parses, splits, strict=True)
        ]
        means.append(validation_score(held, ours))
    return sum(means) / len(means)

"""`wrg fit`: from graph folders to a model folder."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import asdict, replace
from os import PathLike
from pathlib import Path

import torch

from wrg.errors import InputError, WrgError
from wrg.files.pairs import Pair
from wrg.metrics import score
from wrg.models.card import model_card
from wrg.models.checkpoint import CHECKPOINT
from wrg.models.devices import choose_device
from wrg.models.model import MODEL, Model
from wrg.models.network import Network
from wrg.models.settings import FitSettings, NetworkSettings
from wrg.models.training import LEARNING_RATE, Epoch, train
from wrg.models.vectors import NO_VECTORS, load_vectors
from wrg.models.vocabulary import Vocabulary, frequent_words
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
    vectors: str | None = None,
    epochs: int = _DEFAULTS.epochs,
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
    pipeline. A share of the sentences is held out for `validation`, and training stops after `patience`
    epochs without a better score on them. `resume` goes on from the checkpoint beside `output`.
    """
    if learning_rate is None:
        learning_rate = LEARNING_RATE if init is None else LEARNING_RATE / 10
    settings = FitSettings(
        epochs=epochs, seed=seed, validation=validation, patience=patience, learning_rate=learning_rate
    )
    if init is not None and vectors is not None:
        raise WrgError("a fine-tuned model keeps its word vectors; leave out --vectors or --init")
    chosen = choose_device(device)
    MODEL.check_target(output)
    checkpoint = Path(f"{Path(output).resolve()}.checkpoint")
    CHECKPOINT.check_target(checkpoint)
    examples, parser = _read([graphs] if isinstance(graphs, str | PathLike) else graphs)
    model = _new_model(examples, vectors, seed, progress) if init is None else Model.load(init)
    counts = Counter(example.mode for example in examples)
    model.modes, model.parser = [mode for mode in MODES if counts[mode]], parser
    model.training = {"init": init and Path(init).name, "vectors": vectors and Path(vectors).name}
    model.network.to(chosen)
    history = train(
        model,
        examples,
        settings,
        validate=_validate,
        checkpoint=checkpoint,
        resume=resume,
        progress=progress,
        report=on_epoch or (lambda epoch: None),
    )
    model.training |= {**asdict(settings), "sentences": dict(counts), "history": [asdict(e) for e in history]}
    model.save(output, model_card(model))
    return history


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


def _new_model(examples: Sequence[Example], pipeline: str | None, seed: int, progress: Progress) -> Model:
    sizes = NetworkSettings()
    vectors = NO_VECTORS if pipeline is None else load_vectors(pipeline, progress)
    words = frequent_words(replace(example.parse) for example in examples)
    with torch.random.fork_rng(devices=[]):
        torch.default_generator.manual_seed(seed)
        network = Network(sizes, len(words), vectors.table)
    return Model(network, Vocabulary(words, vectors.words, sizes.suffix_buckets), [], "")


def _validate(model: Model, examples: Sequence[Example]) -> float:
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
        scores = score([Pair(example.parse.text, tuple(example.gold)) for example in held], ours)["all"]
        means.append((scores.match + scores.bleu) / 2)
    return sum(means) / len(means)

"""The systems of a run, built in or a user's: each is trained when it is first needed."""

import importlib
import importlib.util
import inspect
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path
from typing import Any

from wrg.benchmarks.abcd.cells import CELLS, SHIPPED, Cell
from wrg.benchmarks.abcd.workspace import Workspace, digest
from wrg.benchmarks.baselines.generators import Generator, fit_generator, generate, load_generator
from wrg.benchmarks.baselines.loading import Split, load_baseline
from wrg.benchmarks.baselines.names import GENERATORS
from wrg.errors import InputError, WrgError
from wrg.files.pairs import read_predictions
from wrg.folders import SETTINGS
from wrg.models.abcd.model import ModuleFactory
from wrg.models.abcd.settings import AbcdSettings
from wrg.models.checkpoint import checkpoint_beside
from wrg.models.design import Design, usual_training
from wrg.models.devices import choose_device
from wrg.models.folder import AnyModel, load_model, save_model
from wrg.segment.fitting import trained_model
from wrg.segment.splitter import Splitter
from wrg.settings import CORPUS_NAMES, DEFAULT_THRESHOLD, Mode


@dataclass
class System:
    """`load` gives its model, if it has one. `source` changes when a user's system does."""

    name: str
    space: Workspace
    load: Callable[[], AnyModel | Generator | None] = lambda: None
    source: str | None = None
    folder: Path | None = None
    outputs: list[list[str]] | None = None

    @cached_property
    def model(self) -> AnyModel | Generator | None:
        return self.load()

    @property
    def is_ready(self) -> bool:
        """Whether it can run without being trained."""
        return self.outputs is None and (self.folder is None or self.folder.exists())

    @cached_property
    def split(self) -> Split:
        model = self.model
        if model is None:
            return load_baseline(self.name, progress=self.space.progress)
        if isinstance(model, Generator):
            return partial(generate, model, progress=self.space.progress)
        model.deploy(choose_device(self.space.device))
        splitter = Splitter(model, model.parser, self.mode(model), DEFAULT_THRESHOLD)
        return lambda texts: [result.simple for result in splitter.pipe(texts)]

    def mode(self, model: AnyModel) -> Mode:
        """The paper's task, if the model learned it."""
        return "faithful" if SHIPPED.get(self.name) == "faithful" else model.modes[-1]

    def about(self) -> dict[str, Any]:
        """Its size, its design and its training, as far as they are known."""
        fields: dict[str, Any] = {"system": self.name, "source": self.source}
        if (model := self.model) is not None:
            tensors = list(model.network.parameters())
            fields["parameters"] = sum(tensor.numel() for tensor in tensors)
            fields["design"] = None if isinstance(model, Generator) else model.describe()[0]
            fields["training"] = {name: value for name, value in model.training.items() if name != "design"}
        return fields


def built_in(name: str, space: Workspace) -> System:
    folder = space.work / name
    if name in SHIPPED:
        return System(name, space, partial(load_model, "default"))
    if name in CELLS:
        return System(name, space, partial(_cell_model, CELLS[name], space, folder), folder=folder)
    if name in GENERATORS:
        return System(name, space, partial(_generator, name, space, folder), folder=folder)
    return System(name, space)


def from_folder(folder: str, space: Workspace) -> System:
    """A model folder made by `wrg fit`."""
    model, settings = load_model(folder), Path(folder, SETTINGS)
    source = digest(settings.read_bytes()) if settings.exists() else folder
    return System(_slug(Path(folder).resolve().name), space, lambda: model, source)


def from_classifier(spec: str, space: Workspace) -> System:
    """`FILE.py:NAME` or `MODULE:NAME`. It is trained as the BiLSTM presets are, and kept as a checkpoint."""
    factory, code = _import(spec)
    name, source = _slug(spec.rpartition(":")[2]), digest(code)
    design = Design(AbcdSettings(), space.run.vectors, module=factory)
    folder = space.work / f"{name}-{source}"
    return System(
        name, space, partial(_train, design, Cell(), space, folder), source, checkpoint_beside(folder)
    )


def from_outputs(path: str, space: Workspace, corpora: Sequence[str]) -> Iterator[System]:
    """Each file that belongs to this corpus. `NAME.CORPUS.txt` says which does; a folder may hold many."""
    known = {*CORPUS_NAMES, *corpora}
    files = (
        sorted(f for f in Path(path).iterdir() if known & set(_parts(f)))
        if Path(path).is_dir()
        else [Path(path)]
    )
    if not files:
        raise InputError(
            path, f"it has no file with a name like NAME.{space.name}.txt; rename the outputs so"
        )
    for file in files:
        named = known & set(_parts(file))
        if not named and len(corpora) > 1:
            raise InputError(
                file, f"its corpus is not clear; give one --corpus, or name it like NAME.{space.name}.txt"
            )
        if not named or space.name in named:
            outputs = read_predictions(file, expected=len(space.gold))
            name = _slug(file.name.partition(".")[0])
            yield System(name, space, source=digest(ascii(outputs).encode()), outputs=outputs)


def _parts(file: Path) -> list[str]:
    return file.name.split(".")[1:]


def _slug(name: str) -> str:
    """A name that is safe in a path, a table and a picture."""
    return re.sub(r"[\W_]+", "-", name).strip("-") or "unnamed"


def _import(spec: str) -> tuple[ModuleFactory, bytes]:
    """The factory, and the code of the file that defines it."""
    place, _, name = spec.rpartition(":")
    try:
        if place.endswith(".py"):
            found = importlib.util.spec_from_file_location(f"wrg_user_{_slug(place)}", place)
            assert found and found.loader
            module = sys.modules[found.name] = importlib.util.module_from_spec(found)
            found.loader.exec_module(module)
        else:
            module = importlib.import_module(place)
        factory = getattr(module, name)
        inspect.signature(factory).bind(1, 1)
    except (OSError, ImportError, SyntaxError, AttributeError, TypeError, ValueError) as error:
        mend = "give FILE.py:CLASS, a torch.nn.Module made as CLASS(node_width, edge_width)"
        raise WrgError(f"{spec}: cannot use this classifier ({error}); {mend}") from error
    return factory, Path(module.__file__).read_bytes() if module.__file__ else spec.encode()


def _cell_model(cell: Cell, space: Workspace, folder: Path) -> AnyModel:
    if not folder.exists():
        network = cell.network_for(space.run)
        vectors = None if isinstance(network, AbcdSettings) and network.is_pretrained else space.run.vectors
        design = Design(network, vectors, "literal" if cell.literal else "revised")
        save_model(_train(design, cell, space, folder), folder)
    return load_model(folder)


def _train(design: Design, cell: Cell, space: Workspace, folder: Path) -> AnyModel:
    settings = usual_training(design.network)
    settings = replace(
        settings,
        seed=space.run.seed,
        epochs=space.run.epochs or cell.epochs or settings.epochs,
        epoch_sentences=None if space.run.epochs else cell.epoch_sentences,
    )
    return trained_model(
        design,
        [space.graphs("train")],
        settings,
        checkpoint=checkpoint_beside(folder),
        resume=True,
        device=space.device,
        progress=space.progress,
        on_epoch=lambda epoch: None,
    )


def _generator(kind: str, space: Workspace, folder: Path) -> Generator:
    if not folder.exists():
        fit_generator(
            kind,
            space.graphs("train"),
            folder,
            init=space.run.generator if kind == "t5-small" else None,
            epochs=space.run.epochs,
            seed=space.run.seed,
            resume=True,
            device=space.device,
            progress=space.progress,
        )
    return load_generator(folder, space.device)

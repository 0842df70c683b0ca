"""Which model to train, and how it starts out."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import torch

from wrg.errors import WrgError
from wrg.models.abcd import settings as abcd
from wrg.models.abcd.model import AbcdModel, ModuleFactory
from wrg.models.abcd.settings import AbcdSettings
from wrg.models.folder import AnyModel
from wrg.models.model import Model
from wrg.models.network import Network
from wrg.models.settings import FitSettings, NetworkSettings
from wrg.models.vectors import NO_VECTORS, load_vectors
from wrg.models.vocabulary import Vocabulary, frequent_words
from wrg.progress import Progress
from wrg.store import Example
from wrg.triples import Labels


@dataclass(frozen=True)
class Design:
    """`labels` and `module` belong to the paper's edges, and so to `AbcdSettings`."""

    network: NetworkSettings | AbcdSettings = field(default_factory=NetworkSettings)
    vectors: str | None = None
    labels: Labels = "revised"
    module: ModuleFactory | None = None

    def new_model(self, examples: Sequence[Example], seed: int, progress: Progress) -> AnyModel:
        vectors = NO_VECTORS if self.vectors is None else load_vectors(self.vectors, progress)
        words = frequent_words(replace(example.parse) for example in examples)
        vocabulary = Vocabulary(words, vectors.words, NetworkSettings.suffix_buckets)
        with torch.random.fork_rng(devices=[]):
            torch.default_generator.manual_seed(seed)
            if isinstance(self.network, NetworkSettings):
                return Model(Network(self.network, len(words), vectors.table), vocabulary)
            return AbcdModel.new(self.network, self.labels, vocabulary, vectors.table, module=self.module)


def choose_design(
    preset: str | None,
    encoder: str | None = None,
    layers: int | None = None,
    labels: str | None = None,
    vectors: str | None = None,
    paper_settings: bool = False,
) -> Design:
    """The design that these arguments of `fit` name."""
    if preset is None:
        given = {
            "encoder": encoder,
            "layers": layers,
            "labels": labels,
            "paper-settings": paper_settings or None,
        }
        if name := next((name for name, value in given.items() if value is not None), None):
            raise WrgError(
                f"--{name} belongs to the paper's models; add --preset {' or '.join(abcd.PRESETS)}"
            )
        return Design(vectors=vectors)
    if preset not in abcd.PRESETS:
        raise WrgError(f"unknown preset {preset!r}: use {' or '.join(abcd.PRESETS)}")
    if labels not in (None, "revised", "literal"):
        raise WrgError(f"unknown labels {labels!r}: use revised or literal")
    network = AbcdSettings(bilinear=preset == "abcd-bilinear", encoder=encoder or abcd.BILSTM)
    if paper_settings:
        network = replace(network, hidden=abcd.PAPER_HIDDEN, layers=None)
    if network.is_pretrained and vectors is not None:
        raise WrgError(f"{encoder} has its own word vectors; leave out --vectors")
    if layers is not None:
        if layers < 1 or not network.is_pretrained:
            raise WrgError(f"layers is {layers}; give 1 or more, and a Hugging Face model as --encoder")
        network = replace(network, layers=layers)
    vectors = None if network.is_pretrained else vectors or abcd.DEFAULT_VECTORS
    return Design(network, vectors, "literal" if labels == "literal" else "revised")


def usual_training(network: NetworkSettings | AbcdSettings) -> FitSettings:
    """The settings with which such a network learns well on a CPU."""
    if isinstance(network, NetworkSettings):
        return FitSettings()
    return abcd.PRETRAINED_TRAINING if network.is_pretrained else abcd.BILSTM_TRAINING

"""The systems in the tables, and the settings that a run gives them. Nothing here loads torch."""

from dataclasses import dataclass, field, replace

from wrg.benchmarks.baselines.names import GENERATORS, RULE_BASELINES, T5_SMALL
from wrg.models.abcd.settings import DEFAULT_VECTORS, WRG_ENCODER, AbcdSettings
from wrg.models.settings import NetworkSettings

BERT = "google-bert/bert-base-uncased"
ABLATION_CORPUS = "minwiki"


@dataclass(frozen=True)
class Run:
    """What all the trained systems of a run share. `epochs` gives each so many whole passes."""

    seed: int = 0
    epochs: int | None = None
    vectors: str = DEFAULT_VECTORS
    encoder: str = BERT
    generator: str = T5_SMALL


@dataclass(frozen=True)
class Cell:
    """A model that the benchmark trains. `ablates` names the cell from which it takes something away."""

    network: NetworkSettings | AbcdSettings = field(default_factory=AbcdSettings)
    literal: bool = False
    epochs: int | None = None
    epoch_sentences: int | None = None
    ablates: str | None = None

    def network_for(self, run: Run) -> NetworkSettings | AbcdSettings:
        if isinstance(self.network, AbcdSettings) and self.network.encoder == BERT:
            return replace(self.network, encoder=run.encoder)
        return self.network


_WRG_EPOCHS = 3
_BERT_SENTENCES = 9000
CELLS = {
    "bilstm-mlp": Cell(),
    "bilstm-bilinear": Cell(AbcdSettings(bilinear=True)),
    "bert-mlp": Cell(AbcdSettings(encoder=BERT), epochs=1, epoch_sentences=_BERT_SENTENCES),
    "bert-bilinear": Cell(
        AbcdSettings(encoder=BERT, bilinear=True), epochs=1, epoch_sentences=_BERT_SENTENCES
    ),
    "bilstm-literal": Cell(literal=True),
    "wrg-refit": Cell(NetworkSettings(), epochs=_WRG_EPOCHS),
    "no-class-weights": Cell(AbcdSettings(class_weights=False), ablates="bilstm-mlp"),
    "no-correction": Cell(AbcdSettings(correction=False), ablates="bilstm-mlp"),
    "no-position": Cell(AbcdSettings(position=False), ablates="bilstm-mlp"),
    "no-edge-attention": Cell(NetworkSettings(edge_attention=False), epochs=_WRG_EPOCHS, ablates="wrg-refit"),
    "no-dependency-edges": Cell(NetworkSettings(dependencies=False), epochs=_WRG_EPOCHS, ablates="wrg-refit"),
    "no-predicate-edges": Cell(
        AbcdSettings(encoder=WRG_ENCODER, class_weights=False), epochs=_WRG_EPOCHS, ablates="wrg-refit"
    ),
}
SHIPPED = {"wrg": "all", "wrg-faithful": "faithful"}
"""The shipped model's names in the tables, and its mode under each."""

_MAIN = tuple(name for name, cell in CELLS.items() if not cell.ablates)
ABLATIONS = tuple(name for name in CELLS if name not in _MAIN)
EDGE_SYSTEMS = (*_MAIN, "wrg", *ABLATIONS)
SENTENCE_SYSTEMS = (*RULE_BASELINES, *GENERATORS, *_MAIN, *SHIPPED)

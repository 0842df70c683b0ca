"""A trained model, and the folder that holds it."""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass, field
from os import PathLike
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import load_file, save

from wrg.edits import Edits
from wrg.folders import FolderFormat
from wrg.models.decoding import classify_edges
from wrg.models.lstm import BiLSTM
from wrg.models.network import Network
from wrg.models.settings import NetworkSettings
from wrg.models.vocabulary import Vocabulary
from wrg.parse import Parse
from wrg.parser import batches_by_length
from wrg.settings import MODES, Mode, check_mode

MODEL = FolderFormat("wrg-model", 1, "wrg fit")
SHIPPED = Path(__file__).parent / "default"
_BATCH_TOKENS = 1000


@dataclass
class Model:
    """A network with its vocabulary, the modes it learned, and the parser it was trained on."""

    network: Network
    vocabulary: Vocabulary
    modes: list[Mode]
    parser: str
    training: dict[str, Any] = field(default_factory=dict)

    @classmethod
    def load(cls, path: str | PathLike[str]) -> "Model":
        """Open a model folder; "default" names the shipped one."""
        with MODEL.read(SHIPPED if path == "default" else path) as (folder, settings):
            sizes = NetworkSettings(**settings["network"])
            words = json.loads((folder / "words.json").read_bytes())
            weights = load_file(folder / "weights.safetensors")
            with torch.random.fork_rng(devices=[]):
                network = Network(sizes, len(words["words"]), weights["encoder.vectors"])
            network.load_state_dict(weights)
            vocabulary = Vocabulary(words["words"], words["vector_words"], sizes.suffix_buckets)
            modes = sorted(map(check_mode, settings["modes"]), key=MODES.index)
            if not modes:
                raise ValueError("it lists no mode")
            return cls(network.eval(), vocabulary, modes, str(settings["parser"]), dict(settings["training"]))

    def save(self, path: str | PathLike[str], card: str) -> None:
        """Write a model folder. Weights are stored in half precision."""
        sizes = asdict(self.network.settings)
        settings = {"modes": self.modes, "parser": self.parser, "network": sizes, "training": self.training}
        weights = {
            name: (tensor.half() if tensor.is_floating_point() else tensor).cpu().contiguous()
            for name, tensor in self.network.state_dict().items()
        }
        words = {"words": self.vocabulary.words, "vector_words": self.vocabulary.vector_words}
        with MODEL.write(path, settings) as folder:
            (folder / "weights.safetensors").write_bytes(save(weights))
            (folder / "words.json").write_text(json.dumps(words, separators=(",", ":")), encoding="utf-8")
            (folder / "README.md").write_text(card, encoding="utf-8")

    def deploy(self, device: torch.device) -> None:
        """Make ready to split on `device`. The model cannot be trained afterwards."""
        self.network.to(device)
        for layer in self.network.modules():
            if isinstance(layer, BiLSTM) and device.type == "cpu":
                layer.freeze()

    def classify(self, parses: Sequence[Parse], mode: Mode) -> Iterator[tuple[list[int], Edits]]:
        """The edits of each batch of sentences, with their positions in `parses`. Each must have a word."""
        for batch in inference_batches(parses):
            graphs = self.vocabulary.encode([parses[n] for n in batch], [mode] * len(batch))
            yield batch, classify_edges(self.network, graphs, faithful=mode == "faithful")


def inference_batches(parses: Sequence[Parse]) -> Iterable[list[int]]:
    """Positions, grouped by length. A long sentence counts for more, as its edges may grow quadratically."""
    costs = {n: len(parse) * (1 + len(parse) // 100) for n, parse in enumerate(parses)}
    return batches_by_length(costs, _BATCH_TOKENS)

"""Model folders, of either architecture."""

import json
from os import PathLike
from pathlib import Path

import torch

from wrg.folders import FolderFormat
from wrg.models.abcd.model import AbcdModel
from wrg.models.card import model_card
from wrg.models.model import Model
from wrg.models.network import Network
from wrg.models.settings import NetworkSettings
from wrg.models.vocabulary import Vocabulary
from wrg.models.weights import read_weights, write_weights
from wrg.settings import MODES, check_mode

MODEL = FolderFormat("wrg-model", 2, "wrg fit")
"""Version 1 had the default architecture only, and one word to each row of its vectors."""

SHIPPED = Path(__file__).parent / "default"

AnyModel = Model | AbcdModel


def load_model(path: str | PathLike[str]) -> AnyModel:
    """Open a model folder; "default" names the shipped one."""
    with MODEL.read(SHIPPED if path == "default" else path) as (folder, settings), torch.random.fork_rng([]):
        words, weights = json.loads((folder / "words.json").read_bytes()), read_weights(folder)
        buckets = settings["network"].get("suffix_buckets", NetworkSettings.suffix_buckets)
        vocabulary = Vocabulary(words["words"], words["vector_words"], buckets)
        model: AnyModel
        if settings.get("architecture") == "abcd":
            model = AbcdModel.restore(folder, settings, vocabulary, weights)
        else:
            sizes = NetworkSettings(**settings["network"])
            model = Model(Network(sizes, len(vocabulary.words), weights["encoder.vectors"]), vocabulary)
        model.network.eval().load_state_dict(weights)
        model.modes = sorted(map(check_mode, settings["modes"]), key=MODES.index)
        if not model.modes:
            raise ValueError("it lists no mode")
        model.parser, model.training = str(settings["parser"]), dict(settings["training"])
        return model


def save_model(model: AnyModel, path: str | PathLike[str]) -> None:
    """Write a model folder, with its card."""
    design, files = model.describe()
    words = {"words": model.vocabulary.words, "vector_words": model.vocabulary.vector_words}
    files |= {"words.json": json.dumps(words, separators=(",", ":")), "README.md": model_card(model)}
    settings = {"modes": model.modes, "parser": model.parser, **design, "training": model.training}
    with MODEL.write(path, settings) as folder:
        write_weights(folder, model.network)
        for name, text in files.items():
            (folder / name).write_text(text, encoding="utf-8")

"""A system as a versioned folder: a Moses phrase table, n-gram arrays, names, weights and a card."""

import gzip
import json
import math
from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
from safetensors.numpy import load, save

from wrg.folders import FolderFormat
from wrg.simplify.features import FEATURES, SIGNED
from wrg.simplify.lm import LanguageModel
from wrg.simplify.moses import moses_lines, read_moses
from wrg.simplify.settings import MAX_STACK_SIZE
from wrg.simplify.system import System

FORMAT = FolderFormat("wrg-simplifier", 1, "wrg smt fit")
SHIPPED = Path(__file__).with_name("default")

_PHRASES, _GRAMS, _WORDS = "phrase-table.gz", "ngrams.safetensors.gz", "words.json.gz"
_CARD = """# Phrase-based simplifier

Made by `wrg smt fit` from {pairs:,} sentence pairs, and tuned on {tuning_pairs:,}. It has
{changing_rules:,} rules that change a phrase. `settings.json` holds its settings and weights.

Before sharing it, credit the sources of its training text here and state their licences.
"""


def save_system(system: System, path: str | PathLike[str], training: Mapping[str, Any]) -> None:
    """Write the folder. `training` holds the facts that `fit` returns."""
    settings = {
        "weights": dict(zip(FEATURES, system.weights, strict=True)),
        "stack_size": system.stack_size,
        "distortion_limit": system.distortion_limit,
        "training": dict(training),
    }
    vocabulary = sorted({word for gram in system.model.grams for word in gram})
    files = {
        _PHRASES: "".join(moses_lines(system.table)).encode(),
        _GRAMS: save(_arrays(system.model, vocabulary)),
        _WORDS: json.dumps({"vocabulary": vocabulary, "names": sorted(system.names or ())}).encode(),
    }
    with FORMAT.write(path, settings) as folder:
        for name, content in files.items():
            (folder / name).write_bytes(gzip.compress(content, 6, mtime=0))
        (folder / "README.md").write_text(_CARD.format_map(training), encoding="utf-8")


def load_system(path: str | PathLike[str] | None = None) -> System:
    """Read a folder, by default the shipped one."""
    with FORMAT.read(SHIPPED if path is None else path) as (folder, settings):
        weights = tuple(float(settings["weights"][name]) for name in FEATURES)
        for name, weight in zip(FEATURES, weights, strict=True):
            if not math.isfinite(weight) or (weight < 0 and name not in SIGNED):
                raise ValueError(f"the weight of {name} is {weight}")
        stack_size, distortion_limit = int(settings["stack_size"]), int(settings["distortion_limit"])
        if not 1 <= stack_size <= MAX_STACK_SIZE or distortion_limit < 0:
            raise ValueError("stack_size or distortion_limit is out of range")
        words = json.loads(gzip.decompress((folder / _WORDS).read_bytes()))
        table = read_moses(folder / _PHRASES)
        return System(
            table=table,
            model=_model(load(gzip.decompress((folder / _GRAMS).read_bytes())), words["vocabulary"]),
            longest=max(source.count(" ") + 1 for source in table),
            names=frozenset(words["names"]),
            stack_size=stack_size,
            distortion_limit=distortion_limit,
            weights=weights,
        )


def _arrays(model: LanguageModel, vocabulary: list[str]) -> dict[str, np.ndarray]:
    """For each order n: word numbers [n, grams], and scores [2, grams] with NaN for no back-off."""
    numbers = {word: n for n, word in enumerate(vocabulary)}
    arrays = {}
    for n in range(1, model.order + 1):
        grams = sorted(gram for gram in model.grams if len(gram) == n)
        columns = [[numbers[gram[at]] for gram in grams] for at in range(n)]
        scores = [[model.grams[gram] for gram in grams], [model.backoffs.get(g, np.nan) for g in grams]]
        arrays[f"words.{n}"] = np.array(columns, np.int32)
        # Four decimals are more than the counts can tell, and compress to half the size.
        arrays[f"scores.{n}"] = np.array(scores).round(4).astype(np.float32)
    return arrays


def _model(arrays: dict[str, np.ndarray], vocabulary: list[str]) -> LanguageModel:
    words = np.array(vocabulary, object)
    model: tuple[dict, dict] = ({}, {})
    for n in range(1, len(arrays) // 2 + 1):
        grams = list(zip(*words[arrays[f"words.{n}"]].tolist(), strict=True))
        chances, backoffs = arrays[f"scores.{n}"]
        model[0].update(zip(grams, chances.tolist(), strict=True))
        contexts = np.flatnonzero(~np.isnan(backoffs))
        model[1].update(
            zip((grams[at] for at in contexts.tolist()), backoffs[contexts].tolist(), strict=True)
        )
    return LanguageModel(*model)

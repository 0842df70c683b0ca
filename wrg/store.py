"""Graph folders: parsed sentences with their gold sentences and alignments."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from os import PathLike
from typing import Any

import numpy as np
from safetensors.numpy import load_file, save

from wrg.folders import FolderFormat
from wrg.parse import Parse
from wrg.pieces import Piece
from wrg.settings import Mode, check_mode

GRAPHS = FolderFormat("wrg-graphs", 1, "wrg build")


@dataclass(frozen=True, slots=True)
class Example:
    """A sentence to learn from. `reference` is a better parse of the same tokens, if there is one."""

    parse: Parse
    gold: Sequence[str]
    pieces: Sequence[Piece]
    mode: Mode
    reference: Parse | None = None


def write_graphs(path: str | PathLike[str], examples: Sequence[Example], about: Mapping[str, Any]) -> None:
    """Write a graph folder. `about` is kept in its settings, and names the `parser`."""
    labels: dict[str, int] = {}
    spans: list[tuple[int, int]] = []
    trees: list[tuple[int, int, int]] = []
    alignment: list[int] = []
    lines = []
    for example in examples:
        parse = example.parse
        spans += zip(parse.starts, parse.ends, strict=True)
        for tree in filter(None, (parse, example.reference)):
            tags, deps = ([labels.setdefault(x, len(labels)) for x in xs] for xs in (tree.tags, tree.deps))
            trees += zip(tags, deps, tree.heads, strict=True)
        for piece in example.pieces:
            alignment += [(i in piece.own) + 2 * (i in piece.copied) for i in range(len(parse))]
        line = {
            "complex": parse.text,
            "simple": list(example.gold),
            "mode": example.mode,
            "tokens": len(parse),
            "predicates": [piece.predicate for piece in example.pieces],
            "reference": example.reference is not None,
        }
        lines.append(json.dumps(line) + "\n")
    arrays: dict[str, np.ndarray] = {
        "spans": np.array(spans, np.int32).reshape(-1, 2),
        "trees": np.array(trees, np.int16).reshape(-1, 3),
        "alignment": np.array(alignment, np.int8),
    }
    with GRAPHS.write(path, {**about, "sentences": len(examples), "labels": list(labels)}) as folder:
        (folder / "pairs.jsonl").write_bytes("".join(lines).encode())
        (folder / "graphs.safetensors").write_bytes(save(arrays))


def read_graphs(path: str | PathLike[str]) -> tuple[list[Example], dict[str, Any]]:
    """A graph folder's examples and settings."""
    with GRAPHS.read(path) as (folder, settings):
        records = map(json.loads, (folder / "pairs.jsonl").read_bytes().splitlines())
        examples = _examples(records, load_file(folder / "graphs.safetensors"), settings["labels"])
        return list(examples), {**settings, "parser": str(settings["parser"])}


def _examples(
    records: Iterator[dict[str, Any]], arrays: dict[str, np.ndarray], labels: list[str]
) -> Iterator[Example]:
    at = dict.fromkeys(arrays, 0)

    def take(name: str, size: int) -> list[Any]:
        at[name] += size
        return arrays[name][at[name] - size : at[name]].T.tolist()

    for record in records:
        size = record["tokens"]
        starts, ends = take("spans", size)
        parses = [
            Parse(
                record["complex"], starts, ends, [labels[n] for n in tags], [labels[n] for n in deps], heads
            )
            for tags, deps, heads in (take("trees", size) for _ in range(1 + record["reference"]))
        ]
        pieces = []
        for predicate in record["predicates"]:
            row = take("alignment", size)
            own, copied = ({i for i, value in enumerate(row) if value == role} for role in (1, 2))
            pieces.append(Piece(predicate, own, copied))
        yield Example(parses[0], record["simple"], pieces, check_mode(record["mode"]), *parses[1:])

"""One corpus of a run: its pairs, its graphs, and the folders of its models and results."""

import hashlib
import json
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from functools import cached_property
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from typing import Any

from wrg.benchmarks.abcd.cells import Run
from wrg.benchmarks.processes import hardware
from wrg.errors import InputError
from wrg.files.output import open_output
from wrg.files.pairs import Pair
from wrg.models.devices import choose_device
from wrg.progress import Progress, silent
from wrg.segment.building import build
from wrg.segment.evaluation import read_gold
from wrg.store import Example, read_graphs

FORMAT, FORMAT_VERSION = "wrg-bench", 1


@dataclass
class Workspace:
    """`data` has the corpus's `train.jsonl` and `test.jsonl`. `work` holds its text; `results` holds none."""

    name: str
    data: Path
    work: Path
    results: Path
    run: Run = field(default_factory=Run)
    device: str = "auto"
    progress: Progress = silent

    def claim(self) -> None:
        """Mark both folders as this run's. It raises if they hold another's, whose files would mix in."""
        stamp = asdict(self.run)
        for part in ("train", "test"):
            if not (path := self.data / f"{part}.jsonl").is_file():
                raise InputError(path, f"it is missing; run `wrg data get {self.name}`, or set --data")
            stamp[f"{part} pairs"] = digest(path.read_bytes().replace(b"\r\n", b"\n"))
        for folder, flag in ((self.work, "--work"), (self.results, "--output")):
            earlier = read_result(folder / "run.json") or stamp
            if changed := [name for name in stamp if earlier.get(name) != stamp[name]]:
                problem = (
                    f"that run had other {' and '.join(changed)}; give the same, or choose another {flag}"
                )
                raise InputError(folder / "run.json", problem)
        for folder in (self.work, self.results):
            if not (folder / "run.json").exists():
                write_result(folder / "run.json", stamp)

    @cached_property
    def gold(self) -> list[Pair]:
        return read_gold(self.data / "test.jsonl")

    @cached_property
    def test_examples(self) -> list[Example]:
        """The test pairs that can be aligned, and so labelled."""
        return read_graphs(self.graphs("test"))[0]

    def graphs(self, part: str) -> Path:
        """The graph folder of "train" or "test", built if it is not there."""
        if not (folder := self.work / f"{part}-graphs").exists():
            build(self.data / f"{part}.jsonl", folder, mode="all", progress=self.progress)
        return folder

    def path(self, table: str, system: str) -> Path:
        return self.results / table / f"{system}.json"

    def record(self, path: Path, fields: dict[str, Any]) -> None:
        """Write a result, with all that it depends on."""
        versions = hardware(choose_device(self.device).type) | _library_versions()
        write_result(path, {"corpus": self.name, "run": asdict(self.run), "versions": versions, **fields})


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


def read_result(path: Path) -> dict[str, Any] | None:
    """None if there is no such file."""
    if not path.exists():
        return None
    try:
        fields = json.loads(path.read_bytes())
        name, version = fields["format"], int(fields["format_version"])
    except (ValueError, KeyError, TypeError):
        name, version = None, 0
    if name != FORMAT:
        raise InputError(path, "it is damaged, or not a result of `wrg bench`; move it away, and run again")
    if version > FORMAT_VERSION:
        raise InputError(
            path, f"its format version is {version}, and this wrg reads up to {FORMAT_VERSION}; upgrade wrg"
        )
    return dict(fields)


def write_result(path: Path, fields: dict[str, Any]) -> None:
    """JSON with a line to each field, so that a change of one shows as one."""
    fields = {"format": FORMAT, "format_version": FORMAT_VERSION, **fields}
    lines = (
        f" {json.dumps(name)}: {json.dumps(value, separators=(',', ':'))}" for name, value in fields.items()
    )
    write_text(path, "{\n" + ",\n".join(lines) + "\n}\n")


def write_text(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with open_output(path) as file:
        file.write(text)


def _library_versions() -> dict[str, str]:
    found = {}
    for package in ("sacrebleu", "transformers", "bert-score"):
        with suppress(PackageNotFoundError):
            found[package] = version(package)
    return found

"""Measure whole commands: cold start, peak memory, and the gain from a second worker."""

import os
import platform
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Mapping, Sequence
from importlib.metadata import version
from itertools import cycle, islice
from pathlib import Path
from typing import Any

from wrg.errors import WrgError
from wrg.progress import Progress
from wrg.version import VERSION

_CORPUS = 20_000
# A child inherits its parent's peak memory, so a small parent starts the command and reports on it.
_WATCHER = (
    "import resource, subprocess, sys; status = subprocess.call(sys.argv[1:], stdout=subprocess.DEVNULL);"
    "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss); sys.exit(status)"
)


def hardware(device: str) -> dict[str, Any]:
    """The machine and the versions behind the figures."""
    import torch

    info = Path("/proc/cpuinfo")
    name = re.search(r"model name\s*: (.*)", info.read_text()) if info.exists() else None
    found = {"cpu": name[1] if name else platform.processor() or platform.machine(), "cores": os.cpu_count()}
    if device == "cuda":
        found["gpu"] = torch.cuda.get_device_name()
    versions = {package: version(package) for package in ("torch", "torch-geometric", "spacy")}
    return {**found, "python": platform.python_version(), "wrg": VERSION, **versions}


def cold_start(text: str, settings: Mapping[str, Any]) -> dict[str, float]:
    """The best of three, in seconds, for one `wrg split` and for merely importing its libraries."""
    commands = {"imports": ["-c", "import torch_geometric, spacy"], "wrg": [*_split(settings), "--", text]}
    rounds = [{name: _run(command)[0] for name, command in commands.items()} for _ in range(3)]
    return {name: min(times[name] for times in rounds) for name in commands}


def corpus_runs(
    texts: Sequence[str], settings: Mapping[str, Any], scale: bool, progress: Progress
) -> list[dict[str, Any]]:
    """Seconds and peak megabytes of `wrg split` on the texts, or with `scale` on corpora made of them."""
    plans = [(_CORPUS, 1), (_CORPUS, 2), (10 * _CORPUS, 1)] if scale else [(len(texts), 1)]
    runs = []
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "corpus.txt")
        for size, workers in plans:
            # Each sentence gets a new word, as a real corpus brings new words without end.
            lines = (
                " ".join(text.split()).replace(" ", f" N{n}x ", 1) for n, text in enumerate(cycle(texts))
            )
            source.write_text("".join(f"{line}\n" for line in islice(lines, size)), "utf-8", "replace")
            options = ["--input", str(source), "--format", "jsonl", "--workers", str(workers)]
            seconds, megabytes = _run([*_split(settings), *options])
            runs.append({"sentences": size, "workers": workers, "seconds": seconds, "megabytes": megabytes})
            progress("Splitting corpora", len(runs), len(plans))
    return runs


def _split(settings: Mapping[str, Any]) -> list[str]:
    return ["-m", "wrg", "split", "-q", *(f"--{k}={v}" for k, v in settings.items() if v is not None)]


def _run(arguments: Sequence[str]) -> tuple[float, float | None]:
    """Seconds, and the peak megabytes of the largest process, which Windows does not tell."""
    watcher = [] if sys.platform == "win32" else [sys.executable, "-c", _WATCHER]
    start = time.perf_counter()
    done = subprocess.run([*watcher, sys.executable, *arguments], capture_output=True, check=False)
    seconds = time.perf_counter() - start
    if done.returncode:
        raise WrgError(f"a timed command failed: {done.stderr.decode(errors='replace').strip()[-300:]}")
    return seconds, int(done.stdout) / (2**20 if sys.platform == "darwin" else 2**10) if watcher else None

"""Fetch spaCy's English pipelines from conda-forge into the user's cache."""

import asyncio
import hashlib
import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from filelock import FileLock
from platformdirs import user_cache_path

from wrg.errors import WrgError
from wrg.progress import Progress, silent

CHANNEL = "conda-forge"
PIPELINE_VERSION = "3.8.0"
STALL_SECONDS = 60.0


@dataclass(frozen=True)
class Archive:
    """One pinned conda package."""

    build: str
    size: int
    sha256: str


ARCHIVES = {
    "en_core_web_sm": Archive(
        "pyhd8ed1ab_0", 12_733_133, "27649bd0e680285e186c71d8e3e7ac393a6ead2b857b5fb45e391579280e4121"
    ),
    "en_core_web_md": Archive(
        "pyhd8ed1ab_0", 30_413_000, "7f17980c348cfb26040533a7f94aa228740375c5645256b1861a52a546f14a6c"
    ),
    "en_core_web_lg": Archive(
        "pyhd8ed1ab_0", 310_436_000, "7f327ddbca8c1a72d9e2540dfdb11c1a6a0d2303b56d0f0f9420a8c8565850c5"
    ),
    "en_core_web_trf": Archive(
        "pyh55bf090_0", 450_929_867, "7e22de22a48a29d45fb04a372dd5d2dc25b969a4ffaade924d7c0a3c805f2eaf"
    ),
}


def cache_folder() -> Path:
    """Where downloads are kept: `WRG_CACHE`, or the platform's cache folder."""
    return Path(os.environ.get("WRG_CACHE") or user_cache_path("wrg", appauthor=False))


def fetch_pipeline(name: str, progress: Progress = silent) -> Path:
    """The folder of a pipeline in `ARCHIVES`, downloaded unless the cache has it.

    The folder appears by one rename, under a lock, so it is either whole or absent.
    """
    target = cache_folder() / f"{name}-{PIPELINE_VERSION}"
    if target.is_dir():
        return target
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{target}.lock"):
            if not target.is_dir():
                _install(name, target, progress)
    except Exception as error:  # py-rattler's errors share no narrower base class
        cause = str(error).strip().partition("\n")[0] or type(error).__name__
        raise WrgError(
            f"could not download the parser {name} into {target.parent} ({cause}). "
            f"Install it by hand with `python -m spacy download {name}`, "
            "or give --parser the folder of a spaCy pipeline."
        ) from error
    return target


def _install(name: str, target: Path, progress: Progress) -> None:
    from rattler.package_streaming import extract

    archive = ARCHIVES[name]
    scratch = target.with_name(f"{target.name}.partial")
    shutil.rmtree(scratch, ignore_errors=True)
    scratch.mkdir()
    try:
        path = scratch / f"spacy-model-{name}-{PIPELINE_VERSION}-{archive.build}.conda"
        # A thread of its own, since a notebook already runs an event loop in the caller's.
        with path.open("wb") as file, ThreadPoolExecutor(1) as pool:
            sink = _Sink(file, f"Downloading {name}", archive.size, progress)
            try:
                pool.submit(asyncio.run, _download(path.name, sink)).result()
            finally:
                sink.wanted = False
        if sink.digest.hexdigest() != archive.sha256:
            raise ValueError("the file does not have the expected SHA-256")
        extract(path, scratch / "unpacked")
        (scratch / "unpacked" / "site-packages" / name / target.name).rename(target)
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


class _Sink:
    """Writes, hashes and counts the bytes of a download."""

    def __init__(self, file: BinaryIO, task: str, size: int, progress: Progress) -> None:
        self.file, self.task, self.size, self.progress = file, task, size, progress
        self.digest = hashlib.sha256()
        self.done = 0
        self.wanted = True

    def write(self, chunk: bytes) -> int:
        self.digest.update(chunk)
        self.done += len(chunk)
        self.progress(self.task, min(self.done, self.size), self.size)
        return self.file.write(chunk)


async def _download(file_name: str, sink: _Sink) -> None:
    from rattler import Channel, Client
    from rattler.package_streaming import download_to_writer

    url = f"{Channel(CHANNEL).base_url}noarch/{file_name}"
    task = asyncio.ensure_future(download_to_writer(Client(), url, sink))
    clock = asyncio.get_running_loop().time
    seen, since = 0, clock()
    while sink.wanted and not task.done():
        await asyncio.wait([task], timeout=0.2)
        if sink.done != seen:
            seen, since = sink.done, clock()
        elif clock() - since > STALL_SECONDS:
            raise TimeoutError(f"no data for {STALL_SECONDS:g} seconds")
    if task.done():
        task.result()

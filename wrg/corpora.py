"""`wrg data get`: the ABCD paper's corpora, from their published files to clean JSON Lines."""

import hashlib
import re
import tempfile
import urllib.request
from collections.abc import Sequence
from dataclasses import dataclass
from http.client import HTTPException
from os import PathLike
from pathlib import Path

from wrg.errors import InputError, WrgError
from wrg.files.output import json_line, open_output
from wrg.files.pairs import Pair, read_pairs
from wrg.progress import Progress, silent

REPOSITORY = "https://raw.githubusercontent.com/serenayj/DeSSE/07862e5d90cb1e7691616d05e8c7c783b0f597f9"
_TIMEOUT_SECONDS = 60
_MOST_BYTES = 20_000_000


@dataclass(frozen=True)
class Corpus:
    """`folder` is its place in the repository, `parts` names each part's sources, and `hashes` every file."""

    folder: str
    parts: dict[str, str]
    hashes: dict[str, str]


CORPORA = {
    "desse": Corpus(
        "ACL2021",
        {"train": "train.complex", "valid": "valid.complex", "test": "test.complex.txt"},
        {
            "train.complex": "8be1380abfc8b3f5b5d0f55cc5e379ecdff772238772c34a7b707d2bd8a1f19a",
            "train.simple": "cf66d5bf6522287ef82fc0a3244b124233f0d59eaa17c76e60011471f0921bbc",
            "valid.complex": "8fe5988ce951a38ae7d58400a1dbcc8a69cb6e4d62c41fb1756dfdd72a6f17b8",
            "valid.simple": "673a9da48c19ef9f8f37cd54dcff3d425cfd22b8ca4ba57357e4e35c1ebf2dad",
            "test.complex.txt": "2a7fcbadd802df36e41206c7872ef8e76ca94810ff70c0a4314bbb47c0da36d2",
            "test.simple.txt": "ff5ce56675559a8ca6e63beed11d82bf97a7a6c8d1a9da1e81cd67466ee369a0",
        },
    ),
    "minwiki": Corpus(
        "MinWiki",
        {"train": "matchvp_train.complex", "test": "matchvp_test.complex"},
        {
            "matchvp_train.complex": "96f4fc76c2b227c1e2389603a101c07c7ef3cb004cb88ffa457090d6129d75fd",
            "matchvp_train.simple": "1e375d564c4ba20ffa517d3315c15c9db9cf38bf30c5ce1f32ed4e111d1983b8",
            "matchvp_test.complex": "f551ac9c1eb01888af532ff30c415d30e644959fe44cf6e47e41453693fc3f21",
            "matchvp_test.simple": "a7cc783feff85244cc7cad7ec15abb474222f1713c8a31ff061ae4f10b341fa3",
        },
    ),
}


@dataclass(frozen=True)
class Part:
    """A file that was written. Of the `published` pairs, `leaked` were left out as test sentences."""

    path: Path
    published: int
    leaked: int


def get_corpus(
    name: str,
    output: str | PathLike[str],
    *,
    local: str | PathLike[str] | None = None,
    progress: Progress = silent,
) -> list[Part]:
    """Write each part of a corpus to `output/name/PART.jsonl`, from the repository or a `local` copy."""
    corpus = CORPORA[name]
    if local is not None:
        parts = _read(corpus, _locate(name, Path(local)))
    else:
        with tempfile.TemporaryDirectory() as scratch:
            for done, file in enumerate(corpus.hashes, 1):
                Path(scratch, file).write_bytes(_download(corpus, file))
                progress(f"Downloading {name}", done, len(corpus.hashes))
            parts = _read(corpus, Path(scratch))
    reserved = {fingerprint(pair.complex) for pair in parts["test"]}
    Path(output, name).mkdir(parents=True, exist_ok=True)
    written = []
    for part, pairs in parts.items():
        kept = [pair for pair in pairs if part == "test" or fingerprint(pair.complex) not in reserved]
        written.append(Part(Path(output, name, f"{part}.jsonl"), len(pairs), len(pairs) - len(kept)))
        write_pairs(written[-1].path, kept)
    return written


def write_pairs(path: Path, pairs: Sequence[Pair]) -> None:
    with open_output(path) as file:
        for pair in pairs:
            file.write(json_line({"complex": pair.complex, "simple": list(pair.simple)}))


def fingerprint(text: str) -> str:
    """A sentence's letters, which survive retokenising and the loss of punctuation."""
    return re.sub(r"lrb|rrb|[^a-z]", "", text.lower())


def _read(corpus: Corpus, folder: Path) -> dict[str, list[Pair]]:
    return {part: list(read_pairs(folder / file)) for part, file in corpus.parts.items()}


def _locate(name: str, local: Path) -> Path:
    """The folder that holds the published files: `local`, or the corpus's own folder in it."""
    corpus = CORPORA[name]
    first = corpus.parts["train"]
    folder = next((f for f in (local, local / corpus.folder, local / name) if (f / first).is_file()), None)
    if folder is None:
        raise InputError(
            local, f"it has no {first}; give --from a clone of serenayj/DeSSE, or its {corpus.folder}"
        )
    for file, digest in corpus.hashes.items():
        if not (folder / file).is_file():
            raise InputError(folder / file, "it is missing; copy it from the published repository")
        content = (folder / file).read_bytes()
        # Git on Windows checks files out with other line ends.
        if digest not in (_sha256(content), _sha256(content.replace(b"\r\n", b"\n"))):
            raise InputError(
                folder / file, "it is not the published file (its SHA-256 differs); copy it again"
            )
    return folder


def _download(corpus: Corpus, file: str) -> bytes:
    url = f"{REPOSITORY}/{corpus.folder}/{file}"
    mend = "try again, or clone serenayj/DeSSE and give its folder to --from"
    try:
        with urllib.request.urlopen(url, timeout=_TIMEOUT_SECONDS) as response:
            content: bytes = response.read(_MOST_BYTES)
    except (OSError, HTTPException) as error:
        raise WrgError(f"{url}: it could not be downloaded ({error}); {mend}") from error
    if _sha256(content) != corpus.hashes[file]:
        raise WrgError(f"{url}: what came is not the published file (its SHA-256 differs); {mend}")
    return content


def _sha256(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()

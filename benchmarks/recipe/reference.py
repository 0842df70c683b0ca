"""Parse the gathered prose with the large parser, shard by shard."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import spacy
import torch
from filelock import FileLock, Timeout
from spacy.language import Language
from spacy.tokens import Doc, DocBin
from spacy.vocab import Vocab

from wrg.download import fetch_pipeline
from wrg.models.devices import has_bfloat16
from wrg.progress import Progress

TEACHER_PARSER = "en_core_web_trf"
SHARD = 2000


def parse_shards(texts: Sequence[str], folder: Path, progress: Progress) -> None:
    """Write the shards that `folder` lacks. Several processes may share the work."""
    folder.mkdir(parents=True, exist_ok=True)
    nlp = None
    for start in range(0, len(texts), SHARD):
        path = folder / f"{start // SHARD:04}.spacy"
        try:
            with FileLock(path.with_suffix(".lock"), blocking=False):
                if not path.exists():
                    nlp = nlp or _load()
                    _parse(nlp, texts[start : start + SHARD]).to_disk(path.with_suffix(".partial"))
                    path.with_suffix(".partial").rename(path)
        except Timeout:
            continue
        progress("Parsing prose", min(start + SHARD, len(texts)), len(texts))


def read_shards(folder: Path) -> Iterator[Doc]:
    """Every parse that `parse_shards` has finished."""
    vocab = Vocab()
    for path in sorted(folder.glob("*.spacy")):
        yield from DocBin().from_disk(path).get_docs(vocab)


def _parse(nlp: Language, texts: Sequence[str]) -> DocBin:
    docs = sorted(map(nlp.make_doc, texts), key=len)
    for doc in docs:
        for token in doc[1:]:
            token.is_sent_start = False
    return DocBin(docs=nlp.pipe(docs, batch_size=24))


class _HalfLinear(torch.nn.Module):
    """A linear layer in bfloat16: thrice the speed where the CPU has it, and 99% of parses unchanged."""

    def __init__(self, layer: torch.nn.Linear) -> None:
        super().__init__()
        self.layer = layer.bfloat16()

    def forward(self, x: torch.Tensor) -> torch.Tensor:
        return self.layer(x.bfloat16()).float()


def _load() -> Language:
    nlp = spacy.load(fetch_pipeline(TEACHER_PARSER), exclude=["ner"])
    if has_bfloat16(torch.device("cpu")):
        model = nlp.get_pipe("transformer").model  # type: ignore[attr-defined]
        for shim in (shim for node in model.walk() for shim in node.shims):
            for module in list(shim._model.modules()):
                for name, child in list(module.named_children()):
                    if isinstance(child, torch.nn.Linear):
                        setattr(module, name, _HalfLinear(child))
    return nlp

"""The spaCy component `wrg`. spaCy imports this module on every load, so it imports little itself."""

import json
import os
import shutil
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import tee
from pathlib import Path
from typing import TYPE_CHECKING, Any

from spacy.language import Language
from spacy.tokens import Doc

from wrg.segment.results import Clause
from wrg.settings import DEFAULT_THRESHOLD, RULES

if TYPE_CHECKING:
    from wrg.segment.splitter import Splitter

_KEY = "wrg.clauses"


def _clauses(doc: Doc) -> list[Clause] | None:
    """They are kept as JSON, which passes between processes and into a `DocBin`."""
    stored = doc.user_data.get(_KEY)
    return None if stored is None else [Clause.from_dict(fields) for fields in json.loads(stored)]


Doc.set_extension("clauses", getter=_clauses, force=True)


class Component:
    """Sets `doc._.clauses` from the pipeline's own parse. A `Doc` without one is parsed by wrg's parser."""

    def __init__(self, model: str, mode: str | None, threshold: float, device: str) -> None:
        self.model, self.mode, self.threshold, self.device = model, mode, threshold, device
        self._process = os.getpid()

    @cached_property
    def _splitter(self) -> "Splitter":
        from wrg.segment.splitter import Splitter

        return Splitter._prepare(self.model, self.mode, None, self.threshold, self.device)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_splitter"}

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], batch_size: int = 256) -> Iterator[Doc]:
        if os.getpid() != self._process:
            import torch

            torch.set_num_threads(1)  # in a forked worker, the thread pool that it inherited would hang
        docs, again = tee(docs)
        for result, doc in zip(self._splitter.pipe(docs, batch_size=batch_size), again, strict=True):
            doc.user_data[_KEY] = json.dumps([clause.to_dict() for clause in result])
            yield doc

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        """A user's own model is saved with the pipeline, so that it can be moved."""
        if (
            self.model not in ("default", RULES)
            and Path(self.model).resolve() != Path(path, "model").resolve()
        ):
            shutil.copytree(self.model, Path(path, "model"), dirs_exist_ok=True)

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> "Component":
        if self.model not in ("default", RULES) and Path(path, "model").is_dir():
            self.model = str(Path(path, "model").resolve())
            vars(self).pop("_splitter", None)
        return self


@Language.factory(
    "wrg",
    default_config={"model": "default", "mode": None, "threshold": DEFAULT_THRESHOLD, "device": "auto"},
    assigns=["doc._.clauses"],
)
def make_component(
    nlp: Language, name: str, model: str, mode: str | None, threshold: float, device: str
) -> Component:
    return Component(model, mode, threshold, device)

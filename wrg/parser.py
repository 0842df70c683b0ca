"""Load a spaCy pipeline and turn sentences into `Parse`s."""

import re
import threading
from collections.abc import Iterable, Sequence
from contextlib import nullcontext
from os import PathLike
from pathlib import Path

import numpy as np
import spacy
from spacy.language import Language
from spacy.tokens import Doc, Token
from thinc.api import Model, NumpyOps

from wrg.download import ARCHIVES, fetch_pipeline
from wrg.errors import WrgError
from wrg.parse import MAX_TOKENS, Parse, with_one_root
from wrg.progress import Progress, silent
from wrg.sentences import MARKER
from wrg.settings import DEFAULT_PARSER

UNUSED_COMPONENTS = ["ner", "lemmatizer", "attribute_ruler", "senter", "wrg"]
_UD_ONLY = frozenset({"obj", "obl", "iobj", "cop", "flat", "root", "fixed", "discourse"})
_HUGE_CHUNK = re.compile(r"(?<!\S)\S{2000}")  # spaCy's tokeniser takes time quadratic in a chunk's length
_BATCH_TOKENS = 1500
_REMEMBERED_STRINGS = 30_000


class Parser:
    """A tagger and dependency parser that may be shared between threads."""

    def __init__(self, nlp: Language, name: str) -> None:
        self.nlp, self.name = nlp, name
        self._lock = threading.Lock()
        self._string_limit = len(nlp.vocab.strings) + _REMEMBERED_STRINGS

    @classmethod
    def load(cls, name: str | PathLike[str] = DEFAULT_PARSER, progress: Progress = silent) -> "Parser":
        """Load an installed package or a folder; failing that the cached copy, or download one."""
        name = str(name)
        source = locate(name, progress)
        try:
            nlp = spacy.load(source, exclude=UNUSED_COMPONENTS)
        except Exception as error:  # a damaged folder fails in many ways
            mend = "Reinstall it; a cached copy can be deleted, and is then downloaded again."
            if "curated_transformer" in str(error):
                mend = "Run `pip install spacy-curated-transformers`."
            cause = str(error).strip().partition("\n")[0][:150]
            raise WrgError(f"{source}: cannot load this parser ({cause}). {mend}") from error
        labels = nlp.pipe_labels
        if "VBD" not in labels.get("tagger", ()) or "dobj" not in labels.get("parser", ()):
            raise WrgError(
                f"{name}: wrg needs Penn Treebank tags and the relations of spaCy's English pipelines "
                f"(dobj, pobj; not Universal Dependencies). Use --parser {DEFAULT_PARSER}."
            )
        _use_numpy_blas(nlp)
        return cls(nlp, str(Path(name).resolve()) if Path(name, "config.cfg").is_file() else name)

    def parse(self, sentences: Sequence[str]) -> list[Parse | None]:
        """Parse each string as one sentence. A blank one, or one that is too long, gives None."""
        parses: list[Parse | None] = [None] * len(sentences)
        # The tokeniser caches nothing inside a memory zone, so it first gets to learn the common words.
        full = len(self.nlp.vocab.strings) > self._string_limit
        with self._lock, self.nlp.memory_zone() if full else nullcontext():
            docs = {i: doc for i, text in enumerate(sentences) if (doc := self._tokenise(text))}
            for batch in batches_by_length({i: len(doc) for i, doc in docs.items()}, _BATCH_TOKENS):
                parsed = self.nlp.pipe([docs.pop(i) for i in batch], batch_size=len(batch))
                for i, doc in zip(batch, parsed, strict=True):
                    parses[i] = _from_doc(sentences[i], doc)
        return parses

    def _tokenise(self, text: str) -> Doc | None:
        chunks = text[_marker_end(text) :].split(None, MAX_TOKENS)
        if not chunks or len(chunks) > MAX_TOKENS or (len(text) >= 2000 and _HUGE_CHUNK.search(text)):
            return None
        # spaCy cannot encode a lone surrogate.
        doc = self.nlp.make_doc(" ".join(chunks).encode("utf-8", "replace").decode())
        if len(doc) > MAX_TOKENS:
            return None
        starts = np.full((len(doc), 1), -1)
        starts[0] = 1
        return doc.from_array(["SENT_START"], starts.astype(np.uint64))  # type: ignore[arg-type]


def locate(name: str, progress: Progress = silent) -> str | Path:
    """What to give `spacy.load`."""
    if (name.isidentifier() and spacy.util.is_package(name)) or Path(name, "config.cfg").is_file():
        return name
    if name in ARCHIVES:
        return fetch_pipeline(name, progress)
    raise WrgError(
        f"{name}: no such spaCy package or pipeline folder. "
        f"Install it, or use one that downloads by itself: {', '.join(ARCHIVES)}."
    )


def _use_numpy_blas(nlp: Language) -> None:
    """NumPy multiplies matrices over twice as fast as the BLIS that spaCy uses by default."""
    ops = NumpyOps(use_blis=False)
    for _, component in nlp.pipeline:
        model = getattr(component, "model", None)
        for layer in model.walk() if isinstance(model, Model) else ():
            if type(layer.ops) is NumpyOps:
                layer.ops = ops


def batches_by_length(lengths: dict[int, int], budget: int) -> Iterable[list[int]]:
    """Group keys of like length, so that each group, padded, holds at most `budget` tokens."""
    batch: list[int] = []
    for i in sorted(lengths, key=lengths.__getitem__):
        if batch and lengths[i] * (len(batch) + 1) > budget:
            yield batch
            batch = []
        batch.append(i)
    if batch:
        yield batch


def has_usable_parse(doc: Doc) -> bool:
    """Whether a caller's `Doc` is tagged and parsed, in the label scheme that wrg reads."""
    return (
        doc.has_annotation("DEP")
        and doc.has_annotation("TAG")
        and not any(token.dep_ in _UD_ONLY or ":" in token.dep_ for token in doc)
    )


def from_tokens(text: str, offset: int, tokens: Iterable[Token]) -> Parse | None:
    """The parse that a caller's pipeline gave the sentence `text`, which starts at `offset` in its `Doc`."""
    first = offset + _marker_end(text)
    kept = [token for token in tokens if not token.is_space and token.idx >= first]
    if not 0 < len(kept) <= MAX_TOKENS:
        return None
    place = {token.i: i for i, token in enumerate(kept)}
    heads = [next((place[up.i] for up in t.ancestors if up.i in place), i) for i, t in enumerate(kept)]
    heads, deps = with_one_root(heads, [token.dep_ for token in kept])
    starts = [token.idx - offset for token in kept]
    ends = [min(start + len(token), len(text)) for start, token in zip(starts, kept, strict=True)]
    return Parse(text, starts, ends, [token.tag_ for token in kept], deps, heads)


def _marker_end(text: str) -> int:
    marker = MARKER.match(text)
    return marker.end() if marker else 0


def _from_doc(text: str, doc: Doc) -> Parse:
    table = doc.to_array(["LENGTH", "HEAD", "TAG", "DEP", "IDX"])
    starts, ends = table[:, 4].tolist(), (table[:, 4] + table[:, 0]).tolist()
    if ends[-1] != len(text):  # the parser saw it without its list marker or extra white space
        at = _marker_end(text)
        for i, length in enumerate(table[:, 0].tolist()):
            while text[at].isspace():
                at += 1
            starts[i], ends[i] = at, at + length
            at += length
    strings = doc.vocab.strings
    tags = [strings[key] for key in table[:, 2].tolist()]
    deps = [strings[key] for key in table[:, 3].tolist()]
    heads, deps = with_one_root((table[:, 1].astype(np.int64) + np.arange(len(doc))).tolist(), deps)
    return Parse(text, starts, ends, tags, deps, heads)

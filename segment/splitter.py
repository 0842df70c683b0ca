"""The `Splitter`: documents in, clauses out."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from os import PathLike
from threading import Lock

from spacy.tokens import Doc
from torch_geometric.data import Data

from wrg.errors import WrgError
from wrg.graph import build_graph
from wrg.models.devices import choose_device
from wrg.models.folder import AnyModel, load_model
from wrg.parse import Parse
from wrg.parser import Parser, from_tokens, has_usable_parse
from wrg.progress import Progress, silent
from wrg.segment.clauses import clauses_of
from wrg.segment.deciding import decide
from wrg.segment.results import Result, Trace
from wrg.sentences import sentence_ranges
from wrg.settings import DEFAULT_PARSER, DEFAULT_THRESHOLD, RULES, Mode, check_mode

_BATCH_SIZE = 1000
_BATCH_CHARACTERS = 150_000
_MOST_TRACES = 10
"""A result keeps the parses of its first sentences only, so that a long text takes little memory."""


@dataclass
class _Job:
    """A text whose sentences are on their way, and how many of them are done."""

    result: Result
    doc: Doc | None
    most_traces: int
    sentences: int = 0


@dataclass
class _Batch:
    items: list[tuple[_Job, int, str]] = field(default_factory=list)
    characters: int = 0


class Splitter:
    """Splits English text into simple sentences. Make one with `load`; threads may share it."""

    def __init__(self, model: AnyModel | None, parser: Parser | str, mode: Mode, threshold: float) -> None:
        self._model, self._parser, self._mode, self._threshold = model, parser, mode, threshold
        self._loading = Lock()

    @classmethod
    def load(
        cls,
        model: str | PathLike[str] = "default",
        *,
        mode: str | None = None,
        parser: str | PathLike[str] | None = None,
        threshold: float = DEFAULT_THRESHOLD,
        device: str = "auto",
        progress: Progress = silent,
    ) -> "Splitter":
        """Load `model`: "default", "rules", or a folder made by `wrg fit`.

        `mode` is "faithful" or "all", by default the first of these that the model learned. `parser` is a
        spaCy package or folder, by default the one the model was trained on. A split whose confidence is
        not above `threshold` is not made. `device` is "auto", "cpu" or "cuda". `progress` hears of downloads.
        """
        splitter = cls._prepare(model, mode, parser, threshold, device)
        splitter._loaded_parser(progress)
        return splitter

    @classmethod
    def _prepare(
        cls,
        model: str | PathLike[str],
        mode: str | None,
        parser: str | PathLike[str] | None,
        threshold: float,
        device: str,
    ) -> "Splitter":
        """A splitter that loads its parser only when it is given a text without a parse."""
        if not 0 <= threshold <= 1:
            raise WrgError(f"the threshold is {threshold}; give a number from 0 to 1")
        chosen = choose_device(device)
        network = None if model == RULES else load_model(model)
        modes: list[Mode] = network.modes if network else ["faithful"]
        if mode is not None and check_mode(mode) not in modes:
            raise WrgError(
                f"{model}: this model has no mode {mode!r}; use --mode {modes[0]} or another --model"
            )
        if network:
            network.deploy(chosen)
        name = str(parser or (network.parser if network else DEFAULT_PARSER))
        return cls(network, name, check_mode(mode or modes[0]), threshold)

    @property
    def mode(self) -> Mode:
        return self._mode

    def split(self, text: str | Doc) -> Result:
        """The clauses of a text of any length. A spaCy `Doc` keeps its own parse, if it has a usable one."""
        return next(self.pipe([text]))

    def pipe(self, texts: Iterable[str | Doc], *, batch_size: int = _BATCH_SIZE) -> Iterator[Result]:
        """`split` for each text, lazily and in order. It reads about `batch_size` sentences ahead."""
        if isinstance(texts, str | Doc):
            raise WrgError("pipe takes many texts; for one, call split")
        if batch_size < 1:
            raise WrgError(f"batch_size is {batch_size}; make it 1 or more")
        return self._results(texts, batch_size)

    def graphs(self, text: str) -> list[Data]:
        """The word relation graph of each sentence that is not over the length limit."""
        parses = self._loaded_parser().parse([text[start:end] for start, end in sentence_ranges(text)])
        return [build_graph(parse) for parse in parses if parse]

    def _results(
        self, texts: Iterable[str | Doc], batch_size: int, most_traces: int = _MOST_TRACES
    ) -> Iterator[Result]:
        jobs: deque[_Job] = deque()
        batch = _Batch()
        for number, text in enumerate(texts):
            jobs.append(job := _job(text, number, most_traces))
            for start, end in sentence_ranges(job.result.text):
                batch.items.append((job, start, job.result.text[start:end]))
                batch.characters += end - start
                if len(batch.items) >= batch_size or batch.characters >= _BATCH_CHARACTERS:
                    self._run(batch.items)
                    batch = _Batch()
            if len(jobs) > 2 * batch_size:  # blank texts must not hold results back for ever
                self._run(batch.items)
                batch = _Batch()
            while jobs and not (batch.items and jobs[0] is batch.items[0][0]):
                yield jobs.popleft().result
        self._run(batch.items)
        yield from (job.result for job in jobs)

    def _run(self, items: Sequence[tuple[_Job, int, str]]) -> None:
        parses = self._parse(items)
        splits = iter(decide(self._model, [p for p in parses if p is not None], self._mode, self._threshold))
        for (job, start, text), parse in zip(items, parses, strict=True):
            trace = Trace(start, text, parse, [] if parse is None else next(splits))
            clauses = job.result.clauses
            clauses += clauses_of(trace, job.sentences, len(clauses), self._mode)
            job.sentences += 1
            if job.sentences <= job.most_traces:
                job.result._traces.append(trace)

    def _parse(self, items: Sequence[tuple[_Job, int, str]]) -> list[Parse | None]:
        raw = [text for job, _, text in items if job.doc is None]
        parsed = iter(self._loaded_parser().parse(raw) if raw else [])
        return [
            next(parsed) if job.doc is None else _from_doc(job.doc, start, text) for job, start, text in items
        ]

    def _loaded_parser(self, progress: Progress = silent) -> Parser:
        with self._loading:
            if isinstance(self._parser, str):
                self._parser = Parser.load(self._parser, progress)
            return self._parser


def _job(text: str | Doc, number: int, most_traces: int) -> _Job:
    if isinstance(text, Doc):
        return _Job(Result(text.text, []), text if has_usable_parse(text) else None, most_traces)
    if not isinstance(text, str):
        raise WrgError(
            f"text number {number} is {type(text).__name__} ({text!r:.40}); give a string or a spaCy Doc"
        )
    return _Job(Result(text, []), None, most_traces)


def _from_doc(doc: Doc, start: int, text: str) -> Parse | None:
    tokens = doc.char_span(start, start + len(text), alignment_mode="expand")
    return from_tokens(text, start, tokens or ())


_default_lock = Lock()


@cache
def _default(mode: str | None) -> Splitter:
    return Splitter.load(mode=mode)


def split(text: str, *, mode: str | None = None) -> list[str]:
    """The simple sentences of `text`, by the shipped model, which the first call loads."""
    with _default_lock:
        splitter = _default(mode)
    return splitter.split(text).simple

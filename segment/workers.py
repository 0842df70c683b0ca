"""Split in several processes, with the results in order. The parent imports neither torch nor spaCy."""

import gc
import multiprocessing
import os
import signal
import threading
import warnings
from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import cache
from typing import TYPE_CHECKING, Any

from wrg.errors import WrgError
from wrg.segment.results import Clause, Result

if TYPE_CHECKING:
    from wrg.segment.splitter import Splitter

ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")
"""The environment in which a process keeps to one core."""

_CHUNK_TEXTS = 400
_CHUNK_CHARACTERS = 100_000

Settings = tuple[tuple[str, Any], ...]


def pipe_in_workers(texts: Iterable[str], workers: int, settings: Mapping[str, Any]) -> Iterator[Result]:
    """As `Splitter.load(**settings).pipe(texts)`. A few chunks a worker are in flight, and no more."""
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _start_worker)
    flying: deque[tuple[list[str], Future[list[list[Clause]]]]] = deque()

    def land() -> Iterator[Result]:
        chunk, future = flying.popleft()
        return map(Result, chunk, future.result())

    try:
        for chunk in _chunks(texts):
            flying.append((chunk, pool.submit(_split, tuple(settings.items()), chunk)))
            if len(flying) > 2 * workers:
                yield from land()
        while flying:
            yield from land()
    except BrokenProcessPool as error:
        raise WrgError(
            "a worker was killed, perhaps for memory; use fewer --workers, and --resume"
        ) from error
    finally:
        pool.shutdown(cancel_futures=True)


def _chunks(texts: Iterable[str]) -> Iterator[list[str]]:
    chunk: list[str] = []
    characters = 0
    for text in texts:
        chunk.append(text)
        characters += len(text)
        if len(chunk) >= _CHUNK_TEXTS or characters >= _CHUNK_CHARACTERS:
            yield chunk
            chunk, characters = [], 0
    if chunk:
        yield chunk


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent answers Ctrl-C
    os.environ.update(ONE_THREAD)
    warnings.simplefilter("ignore")
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


@cache
def _splitter(settings: Settings) -> "Splitter":
    from wrg.segment.splitter import Splitter

    splitter = Splitter.load(**dict(settings))
    gc.freeze()
    return splitter


def _split(settings: Settings, texts: list[str]) -> list[list[Clause]]:
    return [result.clauses for result in _splitter(settings).pipe(texts)]

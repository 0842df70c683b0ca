"""Split complex English sentences into simple ones, every word traceable to the source.

The names in `__all__` are the public API. Each is imported when first used, so `import wrg` is instant.
"""

from importlib import import_module
from pkgutil import extend_path
from typing import TYPE_CHECKING, Any

__path__ = extend_path(__path__, __name__)

if TYPE_CHECKING:
    from wrg.errors import InputError, WrgError
    from wrg.graph import to_networkx
    from wrg.segment.batches import BatchSplitter
    from wrg.segment.building import build
    from wrg.segment.evaluation import evaluate
    from wrg.segment.fitting import fit
    from wrg.segment.results import Clause, Connective, Result, Span
    from wrg.segment.splitter import Splitter, split

__all__ = [
    "BatchSplitter",
    "Clause",
    "Connective",
    "InputError",
    "Result",
    "Span",
    "Splitter",
    "WrgError",
    "build",
    "evaluate",
    "fit",
    "split",
    "to_networkx",
]

_HOMES = {
    "errors": ("InputError", "WrgError"),
    "graph": ("to_networkx",),
    "segment.batches": ("BatchSplitter",),
    "segment.building": ("build",),
    "segment.evaluation": ("evaluate",),
    "segment.fitting": ("fit",),
    "segment.results": ("Clause", "Connective", "Result", "Span"),
    "segment.splitter": ("Splitter", "split"),
}


def __getattr__(name: str) -> Any:
    if name == "__version__":
        return import_module("wrg.version").VERSION
    if name == "simplify":
        return import_module("wrg.simplify")
    for module, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f"wrg.{module}"), name)
    raise AttributeError(f"module 'wrg' has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, "__version__"]

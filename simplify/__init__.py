"""Pair curation and the phrase-based simplifier."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from wrg.simplify.simplifier import Simplifier

__all__ = ["Simplifier"]


def __getattr__(name: str) -> Any:
    if name != "Simplifier":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from wrg.simplify.simplifier import Simplifier

    return Simplifier

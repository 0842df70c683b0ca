"""What every format yields, and how formats and fields are named."""

from collections.abc import Collection, Iterable, Sequence
from os.path import splitext
from typing import Any, NamedTuple

from wrg.errors import WrgError

_ENDINGS = {
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".jsonlines": "jsonl",
    ".json": "json",
    ".csv": "csv",
    ".tsv": "tsv",
    ".tab": "tsv",
    ".conllu": "conllu",
}


class Row(NamedTuple):
    """A record before its text is picked. A bad one has a problem and the fields that could be read."""

    line: int
    fields: dict[str, Any]
    problem: str | None = None


class RowError(Exception):
    """One record is bad. The message gives the problem and the mend; the catcher adds the place."""


def choose_format(path: str, format: str | None, known: Sequence[str]) -> str | None:
    """The format asked for, else the one of the file's ending, else None."""
    if format is None:
        format = _ENDINGS.get(splitext(path.lower().removesuffix(".gz"))[1])
        return format if format in known else None
    if format not in known:
        raise WrgError(f"{format!r} is not an input format here; choose one of {', '.join(known)}")
    return format


def matching_keys(keys: Collection[str], names: Sequence[str]) -> list[str]:
    """The keys that spell the first of `names` present: exactly, or failing that in any letter case."""
    for name in names:
        folded = name.strip().casefold()
        found = [key for key in keys if key == name] or [k for k in keys if k.strip().casefold() == folded]
        if found:
            return found
    return []


def find_key(keys: Collection[str], names: Sequence[str]) -> str | None:
    """The one key that spells the first of `names` present."""
    found = matching_keys(keys, names)
    if len(found) > 1:
        raise RowError(f"{listing(found, ' and ')} have the same name; rename all but one")
    return found[0] if found else None


def listing(names: Iterable[str], joiner: str = ", ") -> str:
    """Names quoted for a message, cut short if long or many."""
    shown = [repr(name if len(name) <= 40 else name[:40] + "...") for name in names]
    return joiner.join([*shown[:12], "..."] if len(shown) > 12 else shown) or "none"


def describe(value: Any) -> str:
    """A value's type in JSON's words."""
    if value is None or isinstance(value, bool):
        return {None: "null", True: "true", False: "false"}[value]
    kinds: dict[type, str] = {str: "a string", list: "a list", dict: "an object"}
    return kinds.get(type(value), "a number")

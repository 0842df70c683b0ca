"""Split a column of a table, a batch at a time, as Ray Data's `map_batches` asks."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from wrg.errors import WrgError
from wrg.files.records import check_output_field
from wrg.files.rows import find_key, listing
from wrg.segment.splitter import Splitter


class BatchSplitter:
    """A callable for `map_batches`. It loads its model once, so Ray does that once an actor.

    It reads the column `field` (by default `text` or `complex`), and adds `output_field` and `clauses`. A
    missing text gives empty lists. The other arguments are those of `Splitter.load`.
    """

    def __init__(self, *, field: str | None = None, output_field: str = "simple", **settings: Any) -> None:
        check_output_field(output_field)
        self._names = ("text", "complex") if field is None else (field,)
        self._output_field = output_field
        self._splitter = Splitter.load(**settings)

    def __call__(self, batch: Any) -> Any:
        """Take a dict of arrays, a pandas DataFrame or an Arrow table, and give the same kind back."""
        is_arrow = hasattr(batch, "column_names")
        columns = dict.fromkeys(batch.column_names if is_arrow else batch)
        key = find_key(columns, self._names)
        if key is None:
            raise WrgError(
                f"no column is named {listing(self._names, ' or ')} (found {listing(columns)}); set field"
            )
        texts = batch[key].to_pylist() if is_arrow else batch[key]
        results = list(self._splitter.pipe("" if _is_missing(text) else text for text in texts))
        added: dict[str, Sequence[Any]] = {
            self._output_field: [result.simple for result in results],
            "clauses": [[clause.to_dict() for clause in result] for result in results],
        }
        if is_arrow:
            return _with_arrow_columns(batch, added)
        arrays = {name: np.fromiter(rows, object, len(rows)) for name, rows in added.items()}
        return batch.assign(**arrays) if hasattr(batch, "assign") else {**batch, **arrays}


def _is_missing(value: object) -> bool:
    return (
        value is None
        or str(type(value).__name__) == "NAType"
        or (isinstance(value, float) and np.isnan(value))
    )


def _with_arrow_columns(table: Any, added: dict[str, Sequence[Any]]) -> Any:
    """The types are stated, since a batch without a connective would not reveal them."""
    import pyarrow as pa

    text, number = pa.string(), pa.int64()
    clause = {
        "text": text,
        "spans": pa.list_(pa.struct({"start": number, "end": number, "copied": pa.bool_()})),
        "sentence": number,
        "connective": pa.struct({"text": text, "start": number, "end": number, "clause": number}),
        "confidence": pa.float64(),
        "reason": text,
    }
    table = table.drop_columns([name for name in added if name in table.column_names])
    for (name, rows), kind in zip(added.items(), (text, pa.struct(clause)), strict=True):
        table = table.append_column(name, pa.array(rows, pa.list_(kind)))
    return table

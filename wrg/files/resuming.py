"""Decide whether an interrupted run may be continued."""

import json
import os
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from wrg.errors import InputError, WrgError
from wrg.files.draft import Draft
from wrg.files.fingerprints import file_digest, records_digest
from wrg.files.opening import display_name
from wrg.files.records import ReadError

_AFRESH = "leave out --resume to start again"


def describe_run(source: str | None, settings: Mapping[str, Any] | None) -> dict[str, Any]:
    """What must be the same for one run to continue another, as JSON would give it back."""
    plain = json.loads(json.dumps(dict(settings or {}), default=_plain))
    return {"settings": plain, "source": "" if source is None else file_digest(source)}


def _plain(value: Any) -> Any:
    return sorted(map(str, value)) if isinstance(value, set | frozenset) else str(value)


def check_same_run(
    name: str, source: str | None, earlier: dict[str, Any], run: dict[str, Any], done: int
) -> None:
    """Raise unless `run` would have written the `done` records that `earlier` wrote."""
    before, now = earlier.get("settings", {}), run["settings"]
    changed = [
        f"{key} was {before.get(key)!r} and is now {now.get(key)!r}"
        for key in sorted({*before, *now})
        if before.get(key) != now.get(key)
    ]
    if changed:
        raise WrgError(f"{name}: cannot resume, as {', '.join(changed)}; use the same settings, or {_AFRESH}")
    if run["source"] is None or earlier.get("source", "") is None:
        raise WrgError(
            f"{name}: cannot resume, as input from a pipe cannot be checked for changes; {_AFRESH}"
        )
    if run["source"] == earlier.get("source"):
        return
    read = earlier.get("read")
    if (
        read
        and source
        and _rereadable(source)
        and read["digest"] == records_digest(source, read["options"], done)
    ):
        return
    what = display_name(source) if source else "the input"
    where = f"in the {done} records already written" if read else "since the interrupted run"
    raise WrgError(f"{name}: cannot resume, as {what} has changed {where}; restore it, or {_AFRESH}")


def allow_mending(draft: Draft, source: str | None, run: dict[str, Any], error: BaseException) -> None:
    """After a fault in the input, note the records written, so that what follows them may change."""
    fault = error if isinstance(error, ReadError) else error.__cause__
    if not (isinstance(fault, ReadError) and source and run["source"] and _rereadable(source)):
        return
    with suppress(OSError, InputError):
        if os.path.samefile(fault.path, source) and file_digest(source) == run["source"]:
            digest = records_digest(source, fault.options, draft.records)
            draft.describe({**run, "read": {"options": fault.options, "digest": digest}})


def _rereadable(source: str) -> bool:
    return source != "-" and os.path.isfile(source)

"""Tell whether an input is still the one that an interrupted run read."""

import hashlib
import os
import stat
import sys
from collections.abc import Mapping
from itertools import islice
from typing import Any

from wrg.files.json_values import json_line
from wrg.files.opening import CHUNK, unreadable
from wrg.files.records import read_records


def status_of(path: str, stream: Any) -> os.stat_result | None:
    """The status of `path`, or of `stream` for `-`; None if there is none."""
    try:
        return os.fstat(stream.fileno()) if path == "-" else os.stat(path)
    except (OSError, ValueError, AttributeError):
        return None


def file_digest(path: str) -> str | None:
    """A hash of the input's bytes, or None for a pipe, which can be read only once."""
    status = status_of(path, sys.stdin)
    if not stat.S_ISREG(status.st_mode) if status else path == "-":
        return None
    digest = hashlib.sha256()
    try:
        with open(sys.stdin.fileno() if path == "-" else path, "rb", 0, closefd=path != "-") as file:
            position = file.tell()  # Redirected standard input shares it with the reader.
            file.seek(0)
            while chunk := file.read(CHUNK):
                digest.update(chunk)
            file.seek(position)
    except OSError as error:
        raise unreadable(path, error) from error
    return digest.hexdigest()


def records_digest(path: str, options: Mapping[str, Any], count: int) -> str:
    """A hash of the first `count` records, whatever follows them and however the file is encoded."""
    digest = hashlib.sha256()
    for record in islice(read_records(path, skip_errors=True, **options), count):
        digest.update(json_line({"text": record.text, "fields": record.fields}).encode())
    return digest.hexdigest()

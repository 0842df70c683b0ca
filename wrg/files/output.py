"""Write results so that no fault harms an earlier output and an interrupted run can go on."""

import errno
import os
import re
import stat
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from os import PathLike, fspath
from typing import Any

from wrg.errors import WrgError
from wrg.files.draft import Draft, aside_paths, write_all
from wrg.files.fingerprints import status_of
from wrg.files.json_values import json_line
from wrg.files.opening import display_name
from wrg.files.resuming import allow_mending, check_same_run, describe_run

__all__ = ["Output", "json_line", "open_output"]

_SURROGATE = re.compile("[\ud800-\udfff]")
_DESCRIPTOR = re.compile(r"/dev/std(out|err)|/(dev|proc/\w+)/fd/\d+")
_STANDARD_OUTPUT = "standard output"


class Output:
    """Takes records one at a time. `done` counts those that an interrupted run already wrote."""

    def __init__(
        self, name: str, send: Callable[[bytes], None], done: int = 0, resumable: bool = False
    ) -> None:
        self.done = done
        self._name, self._send, self._resumable = name, send, resumable

    def write(self, record_text: str) -> None:
        """Write one record, with its newlines, as UTF-8. A lone surrogate becomes U+FFFD."""
        with _explained(self._name, self._resumable):
            self._send(_SURROGATE.sub("\ufffd", record_text).encode())


@contextmanager
def open_output(
    path: str | PathLike[str] | None,
    *,
    source: str | PathLike[str] | None = None,
    settings: Mapping[str, Any] | None = None,
    resume: bool = False,
) -> Iterator[Output]:
    """Open `path`, or standard output for None or `-`, for the results of reading `source`.

    A file appears only when the block ends without an error. Otherwise the records written are kept
    aside, and `resume` continues after them if `settings` and `source` are the same. After a fault
    raised by `read_records`, the source may differ from the first record not yet written.
    """
    path = "-" if path is None else fspath(path)
    source = None if source is None else fspath(source)
    status = status_of(path, sys.stdout)
    _refuse_same_file(source, path, status)
    if path == "-":
        if resume:
            raise WrgError("--resume cannot continue standard output; name a file with --output")
        yield Output(_STANDARD_OUTPUT, _send_to_standard_output)
    elif not os.path.basename(path) or (status and stat.S_ISDIR(status.st_mode)):
        raise WrgError(f"{path or repr(path)}: this names a folder; give --output the name of a file")
    elif _DESCRIPTOR.fullmatch(os.path.abspath(path)) or (status and not stat.S_ISREG(status.st_mode)):
        yield from _in_place(path)
    else:
        yield from _aside(path, source, settings, resume)


def _refuse_same_file(source: str | None, path: str, output: os.stat_result | None) -> None:
    read = None if source is None else status_of(source, sys.stdin)
    # A terminal or a socket is rightly both read and written.
    if source is None or read is None or not (stat.S_ISREG(read.st_mode) or stat.S_ISFIFO(read.st_mode)):
        return
    aside = () if path == "-" else aside_paths(os.path.realpath(path))
    for written in (output, *(status_of(other, None) for other in aside)):
        if written and os.path.samestat(read, written):
            name = _STANDARD_OUTPUT if path == "-" else path
            problem = f"this is the same file as the input ({display_name(source)})"
            raise WrgError(f"{name}: {problem}; choose another --output")


def _send_to_standard_output(data: bytes) -> None:
    if sys.stdout is None:
        raise BrokenPipeError(errno.EPIPE, os.strerror(errno.EPIPE))
    sys.stdout.flush()
    buffer = getattr(sys.stdout, "buffer", None)
    if buffer is None:
        sys.stdout.write(data.decode())
    else:  # Bytes left in the buffer by a failed write would fail again, noisily, at exit.
        write_all(getattr(buffer, "raw", buffer), data)


def _in_place(path: str) -> Iterator[Output]:
    """A device or a pipe is written to, never replaced."""
    with _explained(path):
        file = open(path, "ab", buffering=0)  # noqa: SIM115 (the caller's errors must not be explained)
    with file:
        yield Output(path, lambda data: write_all(file, data))


def _aside(
    path: str, source: str | None, settings: Mapping[str, Any] | None, resume: bool
) -> Iterator[Output]:
    target = os.path.realpath(path)
    run = describe_run(source, settings)
    resumable = run["source"] is not None
    with _explained(path):
        if os.path.lexists(target) and not os.access(target, os.W_OK):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
        draft = Draft(target, path)
    try:
        with _explained(path, resumable):
            earlier = draft.recover() if resume else {}
            if draft.records:
                check_same_run(path, source, earlier, run, draft.records)
            else:
                draft.clear()
            draft.describe(run)
        try:
            yield Output(path, draft.append, draft.records, resumable)
        except BaseException as error:
            if draft.records:
                allow_mending(draft, source, run, error)
            else:
                draft.discard()
            raise
        with _explained(path, resumable):
            draft.publish()
    finally:
        draft.close()


@contextmanager
def _explained(name: str, resumable: bool = False) -> Iterator[None]:
    """Turn the system's refusal to write into an error with a mend."""
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            mend = "free some space and run again" + (" with --resume" if resumable else "")
        elif error.errno in (errno.ENOENT, errno.ENOTDIR):
            mend = f"create the folder {os.path.dirname(name) or '.'}, or choose another --output"
        else:
            mend = "check the permissions of the file and its folder, or choose another --output"
        raise WrgError(f"{name}: cannot be written ({error.strerror or error}); {mend}") from error

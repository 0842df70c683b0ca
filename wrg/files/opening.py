"""Open a file, a pipe or standard input as bytes, unpacking gzip and never seeking."""

import gzip
import io
import sys
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from wrg.errors import InputError

CHUNK = 2**16


def display_name(path: str) -> str:
    """What messages call the input."""
    return "standard input" if path == "-" else path


def unreadable(path: str, error: OSError) -> InputError:
    """The system's refusal to read `path`, with its mend."""
    if isinstance(error, FileNotFoundError | NotADirectoryError):
        problem = "there is no such file; check the name and the folder"
    elif isinstance(error, IsADirectoryError):
        problem = "this is a folder; name a file in it"
    else:
        problem = f"cannot be read ({error.strerror or error}); check the file and its permissions"
    return InputError(display_name(path), problem)


class _Replay(io.RawIOBase):
    """A stream whose first bytes, `head`, can be inspected and are still read afterwards."""

    def __init__(self, stream: Any) -> None:
        self._read = getattr(stream, "read1", stream.read)
        self.head = b""
        # Stop at a line's end, so that someone typing gets an answer to the first line.
        while len(self.head) < 256 and b"\n" not in self.head[1:] and (more := self._read(CHUNK)):
            self.head += more
        self._unread = self.head
        self._ended = len(self.head) < 256 and b"\n" not in self.head[1:]

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data, self._unread = self._unread[: len(buffer)], self._unread[len(buffer) :]
        if not data and not self._ended:
            data = self._read(len(buffer))
            self._ended = not data  # A terminal would wait for a second Ctrl-D.
        buffer[: len(data)] = data
        return len(data)


def _standard_input() -> Any:
    if sys.stdin is None:
        raise InputError(display_name("-"), "it is closed; name a file instead")
    if hasattr(sys.stdin, "buffer"):
        return sys.stdin.buffer
    return io.BytesIO(sys.stdin.read().encode("utf-8", "surrogatepass"))


@contextmanager
def open_bytes(path: str) -> Iterator[tuple[bytes, io.BufferedReader]]:
    """Give the first bytes and the whole stream. A failed read in the block is an `InputError`."""
    try:
        with ExitStack() as stack:
            raw = _Replay(_standard_input() if path == "-" else stack.enter_context(open(path, "rb")))
            if raw.head.startswith(b"\x1f\x8b"):
                raw = _Replay(stack.enter_context(gzip.GzipFile(fileobj=io.BufferedReader(raw), mode="rb")))
            yield raw.head, io.BufferedReader(raw, CHUNK)
    except (EOFError, gzip.BadGzipFile, zlib.error) as error:
        problem = "the gzip data is cut short or damaged; copy or compress the file again"
        raise InputError(display_name(path), problem) from error
    except BrokenPipeError:
        raise
    except OSError as error:
        raise unreadable(path, error) from error

"""An open input as numbered lines of bounded size."""

import io
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from wrg.errors import InputError
from wrg.files.decoding import Decoder, detect_encoding
from wrg.files.limits import MAX_RECORD_BYTES, TOO_LARGE, size_of
from wrg.files.opening import CHUNK, display_name, open_bytes


class Line(NamedTuple):
    """A line without its ending. The text of one with a problem is only good for finding its quotes."""

    number: int
    text: str
    problem: str | None = None

    @property
    def blank(self) -> bool:
        return not self.problem and not self.text.strip()


class Source:
    """Text in which only LF, CRLF and CR end a line."""

    def __init__(self, name: str, stream: io.TextIOWrapper, decoder: Decoder) -> None:
        self.name, self.decoder = name, decoder
        self._stream = stream
        self._ahead: deque[tuple[int, str]] = deque()
        self._number = 1
        self._at_line_start = True

    def _read_piece(self) -> tuple[int, str] | None:
        number = self._number
        try:
            piece = self._stream.readline(CHUNK)
        except UnicodeError as error:
            problem = "the text is cut short or damaged; copy the file again, or save it as UTF-8"
            raise InputError(self.name, problem) from error
        if not piece:
            return None
        if self._at_line_start:
            # Files that were joined keep their byte-order marks; DOS ends a file with Ctrl-Z.
            piece = "" if piece == "\x1a" else piece.lstrip("\ufeff")
        self._at_line_start = piece.endswith("\n")
        self._number += self._at_line_start
        return number, piece

    def preview(self) -> str:
        """The start of the first line that is not blank. It is still read afterwards."""
        while not (self._ahead and self._ahead[-1][1].strip()) and len(self._ahead) < 1000:
            if (found := self._read_piece()) is None:
                break
            self._ahead.append(found)
        return self._ahead[-1][1].strip() if self._ahead else ""

    def pieces(self) -> Iterator[tuple[int, str]]:
        """Short runs of one line each, with its number. They await `decoder.finish`."""
        while found := self._ahead.popleft() if self._ahead else self._read_piece():
            yield found

    def lines(self) -> Iterator[Line]:
        """Every line, blank ones too. One that is too large is reported before its rest is read."""
        parts: list[str] = []
        size = number = 0
        for number, piece in self.pieces():
            if size <= MAX_RECORD_BYTES:
                parts.append(piece.removesuffix("\n"))
                size += size_of(parts[-1])
                if size > MAX_RECORD_BYTES:
                    parts = []
                    yield Line(number, "", TOO_LARGE)
            if piece.endswith("\n"):
                if parts:
                    yield Line(number, *self.decoder.finish("".join(parts)))
                parts, size = [], 0
        if any(parts):
            yield Line(number, *self.decoder.finish("".join(parts)))


@contextmanager
def open_source(path: str) -> Iterator[Source]:
    """Open `path`, or standard input for `-`, whatever its encoding and compression."""
    name = display_name(path)
    with open_bytes(path) as (head, stream):
        encoding = detect_encoding(name, head)
        decoder = Decoder(encoding, head)
        with io.TextIOWrapper(stream, encoding, decoder.errors) as text:
            yield Source(name, text, decoder)

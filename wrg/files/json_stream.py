"""Cut a JSON array, or values that follow one another, into records without loading the whole."""

import re
from collections.abc import Iterator

from wrg.errors import InputError
from wrg.files.limits import MAX_JSON_DEPTH, MAX_RECORD_BYTES, TOO_DEEP, TOO_LARGE, size_of
from wrg.files.source import Line, Source

_GAP = re.compile(r"[\s,]*")
_STRING_BODY = re.compile(r'(?:[^"\\\n]++|\\.)*+')
_STRUCTURE = re.compile(r'["\[\]{}]')
_SCALAR_END = re.compile(r"[,\]\n]")


class _Value:
    """One value, gathered piece by piece. Once it has a problem it is only followed to its end."""

    def __init__(self, name: str, line: int, first: str) -> None:
        self.line = line
        self.parts: list[str] = []
        self.problem: str | None = None
        self.complete = False
        self._name = name
        self._scalar = first not in '"[{'
        self._size = self._depth = 0
        self._in_string = self._escaped = False

    def feed(self, line: int, piece: str, start: int) -> int:
        """Take what belongs to the value from `piece[start:]`, and return where that ends."""
        if self._scalar:
            found = _SCALAR_END.search(piece, start)
            self.complete, end = bool(found), found.start() if found else len(piece)
        else:
            end = start
            while end < len(piece) and not self.complete:
                end = self._string(line, piece, end) if self._in_string else self._structure(piece, end)
        if not self.problem:
            self.parts.append(piece[start:end])
            self._size += size_of(self.parts[-1])
            if self._size > MAX_RECORD_BYTES:
                self.problem = TOO_LARGE
        return end

    def _structure(self, piece: str, at: int) -> int:
        found = _STRUCTURE.search(piece, at)
        if not found:
            return len(piece)
        if found[0] == '"':
            self._in_string = True
        else:
            self._depth += 1 if found[0] in "[{" else -1
            self.complete = self._depth == 0
            if self._depth > MAX_JSON_DEPTH:
                self.problem = TOO_DEEP
        return found.end()

    def _string(self, line: int, piece: str, at: int) -> int:
        body = _STRING_BODY.match(piece, at + self._escaped)
        assert body
        at = body.end()
        stop = piece[at : at + 1]
        if stop == "\n" or piece.startswith("\\\n", at):
            problem = 'a JSON string is not closed; write a quote in it as \\" and a line break as \\n'
            raise InputError(self._name, problem, line)
        self._escaped = stop == "\\"
        if stop == '"':
            self._in_string, self.complete = False, self._depth == 0
        return at + len(stop)


def json_texts(source: Source) -> Iterator[Line]:
    """The text of each record, with the line that it starts on."""
    value = None
    in_array = False
    for number, piece in source.pieces():
        at = 0
        while at < len(piece):
            if value is None:
                gap = _GAP.match(piece, at)
                assert gap
                if (at := gap.end()) == len(piece):
                    break
                if piece[at] == ("]" if in_array else "["):
                    in_array, at = not in_array, at + 1
                    continue
                if piece[at] in "]}" or not (in_array or piece[at] in '{"'):
                    start = piece[at : at + 20].strip()
                    problem = f"{start!r} starts no JSON record; mend it or set --input-format"
                    raise InputError(source.name, problem, number)
                value = _Value(source.name, number, piece[at])
            reported = value.problem
            at = value.feed(number, piece, at)
            if value.problem and not reported:
                yield Line(value.line, "", value.problem)
            if value.complete:
                if not value.problem:
                    yield Line(value.line, *source.decoder.finish("".join(value.parts)))
                value = None
    if value or in_array:
        problem = "the JSON is cut short; copy the file again, or add the missing quote or bracket"
        raise InputError(source.name, problem, value.line if value else number)

import io
import json

import pytest

from wrg.errors import InputError
from wrg.files.records import read_records

LIMIT = 10 * 2**20
# The options, the start of the file, what is repeated, and an end with one good record.
LAYOUTS = {
    "line": ({"format": "text"}, "", "a", "\nGo.\n"),
    "paragraph": ({"paragraphs": True}, "", "a" * 9999 + "\n", "\nGo.\n"),
    "jsonl": ({"format": "jsonl"}, '{"text": "', "a", '"}\n"Go."\n'),
    "json": ({"format": "json"}, '[{"text": "', "a", '"}, "Go."]'),
    "csv": ({"format": "csv"}, "id,text\n1,", "a", "\n2,Go.\n"),
    "csv-lines": ({"format": "csv"}, 'id,text\n1,"', "a" * 9999 + "\n", '"\n2,Go.\n'),
    "csv-second-line": ({"format": "csv"}, 'id,text\n1,"a\n', "a", '"\n2,Go.\n'),
    "conllu": ({"format": "conllu"}, "", "#" * 9999 + "\n", "\n# text = Go.\n"),
}


class Endless(io.RawIOBase):
    """`start`, then `filler` until well past the limit."""

    def __init__(self, start, filler):
        self.given = 0
        self._waiting, self._filler = start.encode(), filler.encode() * (2**16 // len(filler))

    def readable(self):
        return True

    def readinto(self, buffer):
        self._waiting = self._waiting or (self._filler if self.given < 3 * LIMIT else b"")
        data, self._waiting = self._waiting[: len(buffer)], self._waiting[len(buffer) :]
        buffer[: len(data)] = data
        self.given += len(data)
        return len(data)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_huge_record_is_refused_before_its_rest_is_read(pipe_in, layout):
    options, start, filler, _ = LAYOUTS[layout]
    stream = Endless(start, filler)
    pipe_in(io.BufferedReader(stream))
    with pytest.raises(InputError, match=r"standard input, line \d+: the record is over 10 MB"):
        list(read_records("-", **options))
    assert stream.given < LIMIT + 2**20


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_huge_record_can_be_skipped(pipe_in, layout):
    options, start, filler, end = LAYOUTS[layout]
    pipe_in((start + filler * (LIMIT // len(filler) + 9) + end).encode())
    huge, good = read_records("-", skip_errors=True, **options)
    assert "over 10 MB" in str(huge.error)
    assert good.text == "Go."


def test_the_limit_is_in_utf_8_bytes(pipe_in):
    text = "é" * (LIMIT // 2)
    pipe_in(f"{text}\n{text}a\n".encode())
    assert [len(record.text) for record in read_records("-", skip_errors=True)] == [len(text), 0]


def test_an_array_is_streamed(pipe_in):
    stream = Endless("[", '{"text": "Go."},')
    pipe_in(io.BufferedReader(stream))
    assert next(read_records("-", format="json")).text == "Go."
    assert stream.given < 2**20


@pytest.mark.parametrize(("name", "layout"), [("in.jsonl", '{}\n"Stay."'), ("in.json", '[{}, "Stay."]')])
@pytest.mark.parametrize(("depth", "refused"), [(100, False), (101, True), (20_000, True)])
def test_depth(save, name, layout, depth, refused):
    record = '{"text": "Go.", "a": ' + "[" * (depth - 1) + "]" * (depth - 1) + "}"
    deep, good = read_records(save(name, layout.format(record)), skip_errors=True)
    assert ("nested over 100 deep" in str(deep.error)) == refused
    assert (deep.text, good.text) == ("" if refused else "Go.", "Stay.")


@pytest.mark.parametrize("name", ["in.jsonl", "in.json"])
def test_brackets_in_strings_or_side_by_side_are_not_depth(save, name):
    fields = {"text": '"[{' * 200, "a": [[]] * 200}
    assert [record.fields for record in read_records(save(name, json.dumps(fields)))] == [fields]


def test_too_many_columns(save):
    with pytest.raises(InputError, match="line 1: the header has over 20,000 columns"):
        list(read_records(save("in.csv", "text" + "," * 20_000 + "\nGo.\n")))

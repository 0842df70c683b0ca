"""Every format gives the same texts however an editor or a spreadsheet saved it."""

import codecs
import csv
import gzip
import io
import json
import sys

import pytest

from wrg.errors import InputError
from wrg.files.records import read_records

TEXTS = ["The mill burned; the well froze.", "Zoë ran the café, and it’s shut.", 'He said "no" and paid €5.']
ROWS = [{"id": number, "text": text} for number, text in enumerate(TEXTS)]


def table(delimiter):
    out = io.StringIO()
    csv.writer(out, delimiter=delimiter, lineterminator="\n").writerows([("id", "text"), *enumerate(TEXTS)])
    return out.getvalue()


CLEAN = {
    "txt": "".join(f"{text}\n" for text in TEXTS),
    "jsonl": "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in ROWS),
    "json": json.dumps(ROWS, ensure_ascii=False, indent=2) + "\n",
    "csv": table(","),
    "tsv": table("\t"),
    "conllu": "".join(f"# text = {text}\n\n" for text in TEXTS),
}
FORMS = {
    "clean": str.encode,
    "bom": lambda text: text.encode("utf-8-sig"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "doubled-cr": lambda text: text.replace("\n", "\r\r\n").encode(),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16-be": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "utf-16-le-unmarked": lambda text: text.encode("utf-16-le"),
    "utf-16-be-unmarked": lambda text: text.encode("utf-16-be"),
    "utf-32": lambda text: text.encode("utf-32"),
    "windows-1252": lambda text: text.encode("cp1252"),
    "blank-rows": lambda text: ("\n" + text.replace("\n", "\n \n")).encode(),
    "no-last-newline": lambda text: text.rstrip().encode(),
    "ctrl-z": lambda text: text.encode() + b"\x1a",
    "gzip-unnamed": lambda text: gzip.compress(text.encode("utf-16")),
}


def texts(path, **options):
    return [record.text for record in read_records(path, **options)]


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("ending", CLEAN)
def test_saved_form(save, ending, form):
    assert texts(save(f"in.{ending}", FORMS[form](CLEAN[ending]))) == TEXTS


@pytest.mark.parametrize("ending", CLEAN)
def test_format_is_told_under_gz_in_any_case(save, ending):
    assert texts(save(f"in.{ending}.gz".upper(), gzip.compress(CLEAN[ending].encode()))) == TEXTS


@pytest.mark.parametrize("form", ["clean", "utf-16", "windows-1252", "gzip-unnamed"])
@pytest.mark.parametrize("ending", CLEAN)
def test_standard_input(pipe_in, ending, form):
    pipe_in(FORMS[form](CLEAN[ending]))
    assert texts("-", format=None if ending == "txt" else ending) == TEXTS
    assert not sys.stdin.closed


@pytest.mark.parametrize("content", ["", "\ufeff", " \n\n"])
@pytest.mark.parametrize("ending", CLEAN)
def test_empty_file_has_no_records(save, ending, content):
    assert texts(save(f"in.{ending}", content)) == []


def test_joined_files_lose_every_byte_order_mark(save):
    assert texts(save("in.jsonl", CLEAN["jsonl"].encode("utf-8-sig") * 2)) == TEXTS * 2


def test_windows_1252_is_noticed_late_in_a_file(save):
    path = save("in.txt", b"The bell rang.\n" * 6000 + "The café shut.\n".encode("cp1252"))
    assert texts(path)[-1] == "The café shut."


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("A café.\n".encode() + "A café.\n".encode("cp1252"), "UTF-8 is mixed"),
        ("Hello.\nМельница сгорела.\n".encode("cp1251"), "save the file as UTF-8"),
        ("Hello.\nIt’s shut.\n".encode("mac_roman"), "save the file as UTF-8"),
        ("Hello.\nA \ud800 b.\n".encode("utf-16", "surrogatepass"), "UTF-16 text is damaged"),
        (b"Hello.\nThe mill burned.\0\n", "NUL"),
    ],
)
def test_undecodable_line_is_named(save, data, cause):
    path = save("in.txt", data)
    with pytest.raises(InputError, match=f"line 2: .*{cause}"):
        texts(path)
    good, bad = read_records(path, skip_errors=True)
    assert (good.error, bad.text, bad.fields, bad.error.line) == (None, "", {"text": ""}, 2)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"PK\x03\x04rest", "Office document"),
        (b"%PDF-1.7\n", "PDF"),
        (b"{\\rtf1\\ansi Hello}", "RTF"),
        (b"\xfd7zXZ\0", "not with gzip"),
        (bytes(range(256)), "binary"),
        (gzip.compress(b"The bell rang.\n" * 50, mtime=0)[:-12], "gzip data is cut short"),
        ("The bell rang.".encode("utf-16")[:-1], "cut short"),
    ],
)
def test_fault_of_the_whole_file_is_never_skipped(save, data, cause):
    with pytest.raises(InputError, match=cause):
        texts(save("in.txt", data), skip_errors=True)

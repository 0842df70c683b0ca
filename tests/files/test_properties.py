import csv
import io
import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from wrg.errors import InputError
from wrg.files.output import json_line, open_output
from wrg.files.pairs import PREDICTION_FORMATS, read_pairs, read_predictions
from wrg.files.records import FORMATS, read_records
from wrg.files.sentences import WIKISPLIT_MARK, cut_sentences

# Each example writes over the one before, so they can share a folder.
seeded = settings(
    derandomize=True, database=None, deadline=None, max_examples=60, suppress_health_check=list(HealthCheck)
)

PIECES = [
    *"\"'\\,;\t\n\r []{}:#.é\0\ufeff",
    "text",
    "complex",
    "simple",
    "1",
    '""',
    "# text =",
    WIKISPLIT_MARK,
]
STARTS = ["", "id,text\n", "text\tsimple\n", "text\n", '{"complex": "Go.", "simple": ', '["Go.",']
SYNTAX = st.lists(st.sampled_from(PIECES), max_size=30).map("".join)
ENCODINGS = st.sampled_from(["utf-8", "utf-8-sig", "utf-16"])
ANY_FILE = st.binary() | st.builds(
    lambda start, rest, encoding: (start + rest).encode(encoding),
    st.sampled_from(STARTS),
    SYNTAX | st.text(),
    ENCODINGS,
)
LETTERS = st.characters(exclude_categories=["Cc", "Cs"], exclude_characters="\ufeff")
CELLS = st.text(LETTERS | st.sampled_from('",;\t\n '))
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=5,
)


def until_fault(read):
    """What `read()` yields, and the `InputError` that ends it, if any."""
    found = []
    try:
        found.extend(read())
    except InputError as error:
        assert str(error).encode() and "\n" not in error.problem
        return found, error
    return found, None


@pytest.mark.parametrize("format", FORMATS)
@seeded
@given(data=ANY_FILE, paragraphs=st.booleans())
def test_any_bytes_stop_where_skipping_reports_the_first_error(save, format, data, paragraphs):
    path, options = save("in", data), {"format": format, "paragraphs": paragraphs}
    strict, fault = until_fault(lambda: read_records(path, **options))
    lenient, last_fault = until_fault(lambda: read_records(path, skip_errors=True, **options))
    errors = [record.error for record in lenient if record.error] + [last_fault]
    assert lenient[: len(strict)] == strict
    assert (fault and fault.line) == (errors[0] and errors[0].line)
    assert [record.line for record in lenient] == sorted(record.line for record in lenient)


@seeded
@given(data=ANY_FILE, other=ANY_FILE)
def test_any_bytes_give_pairs_and_predictions_or_an_input_error(save, data, other):
    path = save("a.complex", data)
    save("a.simple", other)
    for format in (None, "jsonl", "json", "csv", "tsv", "wikisplit"):
        pairs, _ = until_fault(lambda format=format: read_pairs(path, format=format))
        assert all(sentence.strip() for pair in pairs for sentence in pair.simple)
    for format in PREDICTION_FORMATS:
        found, fault = until_fault(lambda format=format: read_predictions(path, format=format, expected=2))
        assert fault or len(found) == 2


@seeded
@given(
    lines=st.lists(st.text(LETTERS).filter(str.strip)),
    end=st.sampled_from(["\n", "\r\n"]),
    encoding=ENCODINGS,
)
def test_lines_round_trip(save, lines, end, encoding):
    path = save("in.txt", end.join(lines).encode(encoding))
    assert [record.text for record in read_records(path)] == lines


@seeded
@given(
    texts=st.lists(CELLS, max_size=5),
    delimiter=st.sampled_from(",;\t"),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    encoding=ENCODINGS,
)
def test_tables_round_trip_from_the_csv_module(save, texts, delimiter, quoting, encoding):
    rows = [{"id": str(number), "text": text, "tag": "x"} for number, text in enumerate(texts)]
    out = io.StringIO()
    writer = csv.DictWriter(out, ["id", "text", "tag"], delimiter=delimiter, quoting=quoting)
    writer.writeheader()
    writer.writerows(rows)
    assert [record.fields for record in read_records(save("in.csv", out.getvalue().encode(encoding)))] == rows


@seeded
@given(
    rows=st.lists(st.fixed_dictionaries({"text": st.text() | SYNTAX, "other": VALUES}), max_size=3),
    indent=st.sampled_from([None, 2]),
)
def test_json_round_trips_through_both_layouts(save, rows, indent):
    array = save("in.json", json.dumps(rows, indent=indent))
    lines = "".join(json_line(record.fields) for record in read_records(array))
    assert [json.loads(line) for line in lines.splitlines()] == rows
    assert [record.fields for record in read_records(save("in.jsonl", lines))] == rows


@seeded
@given(text=(st.text() | st.text('aA .!?"\n')).filter(lambda text: " .." not in text))
def test_cutting_loses_only_white_space(text):
    assert "".join("".join(cut_sentences(text)).split()) == "".join(text.split())


@seeded
@given(records=st.lists(st.text(), min_size=1, max_size=5), cuts=st.tuples(*[st.integers(0, 60)] * 2))
def test_resume_gives_the_same_file_wherever_the_writing_stopped(tmp_path, records, cuts):
    target = tmp_path / "out"
    with pytest.raises(KeyboardInterrupt), open_output(target) as output:
        for record in records:
            output.write(record)
        raise KeyboardInterrupt
    for suffix, cut in zip((".wrg-partial", ".wrg-resume"), cuts, strict=True):
        data = target.with_suffix(suffix).read_bytes()
        target.with_suffix(suffix).write_bytes(data[: max(0, len(data) - cut)])
    with open_output(target, resume=True) as output:
        for record in records[output.done :]:
            output.write(record)
    assert target.read_bytes() == "".join(records).encode()

"""Plain text, JSON and CoNLL-U, and what all formats share."""

import json

import pytest

from wrg.errors import InputError, WrgError
from wrg.files.output import json_line
from wrg.files.records import Record, read_records

WRAPPED = (
    "The ferry left the harbour before dawn and\nreached the island long after noon.\n\n  Nobody met it.\n"
)


def lines_and_texts(path, **options):
    return [(record.line, record.text) for record in read_records(path, **options)]


def hints(path, **options):
    given = []
    list(read_records(path, hint=given.append, **options))
    return given


def token(number, form, misc="_"):
    return "\t".join([str(number), form, *"_______", misc]) + "\n"


def test_a_line_comes_through_intact(save):
    text = " Tabs\tand\u00a0gaps\u2028stay,\x0c as\x85do 東京, e\u0301 and 👩‍🔧. "
    assert list(read_records(save("in.txt", f"\n{text}\n"))) == [Record(2, text, {"text": text})]


def test_paragraphs_join_wrapped_lines(save):
    assert lines_and_texts(save("in.txt", WRAPPED), paragraphs=True) == [
        (1, "The ferry left the harbour before dawn and reached the island long after noon."),
        (4, "Nobody met it."),
    ]


def test_a_bad_line_spoils_only_its_paragraph(save):
    path = save("in.txt", "The ferry left and\nsank\0\nat noon.\n\nNobody met it.\n")
    bad, good = read_records(path, paragraphs=True, skip_errors=True)
    assert (bad.error.line, good.text) == (2, "Nobody met it.")


@pytest.mark.parametrize("times", [1, 20])
def test_wrapped_text_gets_one_hint_and_loses_nothing(save, capsys, times):
    path = save("in.txt", WRAPPED * times)
    assert hints(path) == [f"{path} looks wrapped: try --paragraphs"]
    assert hints(path, paragraphs=True) == []
    assert len(lines_and_texts(path)) == 3 * times
    assert capsys.readouterr() == ("", "")


def test_whole_sentences_get_no_hint(save):
    assert hints(save("in.txt", "the ferry left the harbour before dawn.\n" * 9)) == []


@pytest.mark.parametrize(
    ("first", "format"),
    [
        ('{"text": "Go."}', "jsonl"),
        ("[", "json"),
        ("id,Text", "csv"),
        ("id\ttext", "tsv"),
        ("# sent_id = 1", "conllu"),
    ],
)
def test_a_pipe_is_plain_text_with_a_hint(pipe_in, first, format):
    given = []
    pipe_in(first.encode())
    assert lines_and_texts("-", hint=given.append) == [(1, first)]
    assert given[0].endswith(f"try --input-format {format}")


def test_format_overrides_the_ending(save):
    assert lines_and_texts(save("in.csv", '{"text": "Go."}'), format="jsonl") == [(1, "Go.")]


def test_options_that_do_not_fit_are_explained(save):
    with pytest.raises(WrgError, match="choose one of text, jsonl"):
        lines_and_texts(save("in.txt", "Go."), format="xml")
    with pytest.raises(InputError, match="has no field 'body'"):
        lines_and_texts(save("in.txt", "Go."), field="body")
    assert "only changes plain text" in hints(save("in.csv", "text\nGo."), paragraphs=True)[0]


@pytest.mark.parametrize(("name", "cause"), [("absent.txt", "no such file"), (".", "is a folder")])
def test_a_path_that_is_no_file(tmp_path, name, cause):
    with pytest.raises(InputError, match=cause) as caught:
        lines_and_texts(tmp_path / name, skip_errors=True)
    assert caught.value.path == str(tmp_path / name)


@pytest.mark.parametrize(
    ("fields", "field"),
    [
        ({"id": [1], "text": "Go."}, None),
        ({"TEXT ": "Go."}, None),
        ({"Complex": "Go."}, None),
        ({"complex": "Stay.", "text": "Go."}, None),
        ({"Text": "Stay.", "text": "Go."}, None),
        ({"text": "Stay.", "Body": "Go."}, "body"),
    ],
)
def test_the_text_is_found_and_keys_are_kept(save, fields, field):
    assert list(read_records(save("in.jsonl", json.dumps(fields)), field=field)) == [Record(1, "Go.", fields)]


@pytest.mark.parametrize("name", ["in.json", "in.jsonl"])
@pytest.mark.parametrize(
    ("content", "lines"),
    [
        ('{"text": "Go ]."}\n\n{"text": "Stay."}', (1, 3)),
        ('{"text": "Go ]."},\n{"text": "Stay."},\n', (1, 2)),
        ('[{"text": "Go ]."}, {"text": "Stay."}]', (1, 1)),
        ('[\n"Go ].",\n"Stay."\n]', (2, 3)),
        ('{\n  "text": "Go ]."\n}\n{\n  "text": "Stay."\n}', (1, 4)),
    ],
)
def test_either_json_layout_under_either_name(save, name, content, lines):
    assert lines_and_texts(save(name, content)) == [(lines[0], "Go ]."), (lines[1], "Stay.")]


@pytest.mark.parametrize("padding", range(3))
def test_escapes_survive_in_a_line_read_in_several_pieces(save, padding):
    text = "a" * padding + '"\\' * 40_000
    assert lines_and_texts(save("in.json", json.dumps([text, "Go."]))) == [(1, text), (1, "Go.")]


def test_other_fields_are_written_back_digit_for_digit(save):
    line = '{"text": "Zoë.", "price": 1.10, "far": 1e400, "id": %s, "a": [null, true]}\n' % ("7" * 5000)
    (record,) = read_records(save("in.jsonl", line))
    assert json_line(record.fields) == line


@pytest.mark.parametrize("layout", [("in.jsonl", "{}\n{}\n{}\n"), ("in.json", "[{},\n{},\n{}]")])
@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        ('{"text": oops}', "not valid JSON"),
        ('{"body": "Go."}', r"\(found 'body'\).*--field"),
        ('{"text": null}', "'text' is null"),
        ('{"text": 7}', "'text' is a number"),
        ('{"text": "Go.", "text": "Stay."}', "two values"),
        ('{"Text": "Go.", "TEXT": "Stay."}', "same name"),
        ('["Go."]', "the record is a list"),
        ("7", "the record is a number"),
    ],
)
def test_bad_json_record_stops_or_is_skipped(save, layout, bad, cause):
    path = save(layout[0], layout[1].format('{"text": "One."}', bad, '{"text": "Three."}'))
    records = read_records(path)
    assert next(records).text == "One."
    with pytest.raises(InputError, match=f"line 2: .*{cause}.*--on-error skip"):
        next(records)
    skipping = [(r.text, r.error and r.error.line) for r in read_records(path, skip_errors=True)]
    assert skipping == [("One.", None), ("", 2), ("Three.", None)]


def test_a_skipped_record_keeps_the_fields_that_could_be_read(save):
    (record,) = read_records(save("in.jsonl", '{"id": 4}'), skip_errors=True)
    assert record.fields == {"id": 4}
    assert "--on-error" not in str(record.error)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('["Go.",\n{"text": "Stay."', "line 2: the JSON is cut short"),
        ('["Go."', "line 1: the JSON is cut short"),
        ('[\n"Go.\n]', "line 2: a JSON string is not closed"),
        ("```json\n[]\n```", "line 1: '```json' starts no JSON record"),
    ],
)
def test_a_broken_array_cannot_be_skipped(save, content, message):
    with pytest.raises(InputError, match=message):
        lines_and_texts(save("in.json", content), skip_errors=True)


def test_conllu_prefers_the_stated_text(save):
    content = "# newdoc\n\n# text_fr = Va !\n# text = Go  on!\n" + token(1, "Go")
    assert lines_and_texts(save("in.conllu", content)) == [(3, "Go  on!")]


def test_conllu_tokens_are_joined_as_they_were_written(save):
    first = token("1-2", "Don't") + token(1, "Do") + token(2, "n't") + token("2.1", "you")
    first += token(3, "go", "SpaceAfter=No") + token(4, ".")
    assert lines_and_texts(save("in.conllu", first + token(1, "Stay"))) == [(1, "Don't go."), (7, "Stay")]


def test_a_bad_conllu_token_spoils_only_its_sentence(save):
    content = token(1, "Go") + "2 on\n3 now\n\n" + token(1, "Stay")
    bad, good = read_records(save("in.conllu", content), skip_errors=True)
    assert "line 2: this is not a CoNLL-U token" in str(bad.error)
    assert good.text == "Stay"

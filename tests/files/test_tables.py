import pytest

from wrg.errors import InputError
from wrg.files.records import read_records


def texts(path, **options):
    return [record.text for record in read_records(path, **options)]


def outcomes(path):
    """Each record's text, or the line of its error."""
    return [r.error.line if r.error else r.text for r in read_records(path, skip_errors=True)]


@pytest.mark.parametrize(
    "content",
    [
        pytest.param("id;text\n1;Go, now.\n2;Stay.\n", id="semicolons"),
        pytest.param("id\ttext\n1\tGo, now.\n2\tStay.\n", id="tabs"),
        pytest.param("id|text\n1|Go, now.\n2|Stay.\n", id="bars"),
        pytest.param("sep=:\nid:text\n1:Go, now.\n2:Stay.\n", id="sep-line"),
        pytest.param('"id","text"\n"1","Go, now."\n"2","Stay."\n', id="all-quoted"),
        pytest.param('id, text\n1, "Go, now."\n2, Stay.\n', id="padded"),
        pytest.param("ID; TEXT ;\n1;Go, now.;\n2;Stay.;\n", id="letter-case-and-trailing-delimiter"),
        pytest.param("id;text\n;\n1;Go, now.\n;\n2;Stay.\n;\n", id="empty-rows"),
        pytest.param("Survey, spring\nid;text\n1;Go, now.\n2;Stay.\n", id="title"),
        pytest.param("Survey;\n;\nid;text\n1;Go, now.\n2;Stay.\n", id="padded-title"),
        pytest.param("Saved by;Ines\n\nid;text\n1;Go, now.\n2;Stay.\n", id="notes-above"),
        pytest.param("Text\nrow id;text\n1;Go, now.\n2;Stay.\n", id="title-named-text"),
        pytest.param('"row\nid";text\n1;Go, now.\n2;Stay.\n', id="line-break-in-header"),
        pytest.param("id;text\n1;Go, now.\nid;text\n2;Stay.\n", id="repeated-header"),
        pytest.param("text;note\nGo, now.\nStay.;x\n", id="short-row"),
        pytest.param("text\nGo, now.\nStay.\n", id="one-unquoted-column"),
        pytest.param('text\n"Go, now."\nStay.\n', id="one-quoted-column"),
    ],
)
def test_layout(save, content):
    assert texts(save("in.csv", content)) == ["Go, now.", "Stay."]


def test_prose_below_a_lone_header_is_not_a_header(save):
    assert texts(save("in.csv", "text\nCall, text\n")) == ["Call, text"]


def test_lines_are_counted_through_cells_with_line_breaks(save):
    path = save("in.csv", 'id,text\r\n1,"Go.\r\n\r\nSay ""no""."\r\n2,\r\n')
    assert [(r.line, r.text) for r in read_records(path)] == [(2, 'Go.\n\nSay "no".'), (5, "")]


def test_every_column_is_kept_under_a_key_of_its_own(save):
    (record,) = read_records(save("in.csv", ",Body,tag,tag,\n007,Go.,a,b,\n"), field="body")
    assert record.fields == {"column_1": "007", "Body": "Go.", "tag": "a", "tag_4": "b"}


def test_quotes_in_unquoted_tsv_are_text(save):
    rows = ['"Stop," he said.', '"It never closes.', "Go.", 'It measures 5"']
    assert texts(save("in.tsv", "id\ttext\n" + "".join(f"1\t{row}\n" for row in rows))) == rows


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("id,body\n1,Go.\n", r"line 1: no column .*\(found 'id', 'body'\).*--field"),
        ("body,type\nGo.,text\n", "line 1: no column .*if line 2 is the header, put a blank line above it"),
        ("text,text\nGo.,Stay.\n", "line 1: the columns 'text' and 'text' have the same name"),
    ],
)
def test_a_doubtful_header_is_not_guessed(save, content, message):
    with pytest.raises(InputError, match=message):
        texts(save("in.csv", content), skip_errors=True)


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("2,Go, now.,x", "4 cells and the header 3"),
        ("2", "'text' is missing"),
        ('2,"Go.,x', "not closed"),
        ('2,"Go," he said.,x', "not closed"),
        ("2,Go.\0,x", "NUL"),
        ('2,"Go.\0,x', "NUL"),
    ],
)
def test_a_bad_row_takes_no_other_with_it(save, row, cause):
    path = save("in.csv", f'id,text,tag\n1,One.,x\n{row}\n3,Three.,x\n4,"Four.",x\n')
    with pytest.raises(InputError, match=f"line 3: .*{cause}"):
        texts(path)
    assert outcomes(path) == ["One.", 3, "Three.", "Four."]


def test_text_that_spills_into_a_nameless_column_is_refused(save):
    with pytest.raises(InputError, match="line 2: the text runs into a nameless column"):
        texts(save("in.csv", "text,\nGo, now.\n"))


@pytest.mark.parametrize("line", [2, 3, 4])
def test_a_bad_byte_in_a_cell_of_several_lines_spoils_one_record(save, line):
    cell = "\n".join("Go.\0" if number == line else "Go." for number in (2, 3, 4))
    assert outcomes(save("in.csv", f'id,text\n1,"{cell}"\n2,Two.\n3,Three.\n')) == [line, "Two.", "Three."]

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wrg.sentences import sentence_ranges


@pytest.mark.parametrize(
    "marked",
    [
        "It rained.| We left!| Did you?",
        "Dr. Okafor met J. R. Lind at 3 p.m. on Jan. 5.| They paid $4.50, i.e. too much.",
        "See https://example.org/a.b?c=1 for more.| Fig. 2 shows it.",
        "We leave on Wed. Sept. 20 at noon.",
        "She moved to the U.S.| He stayed.",
        'He said, "Stop. Now."| She did.',
        "# Results|\nThe dose rose.|\n\n- first item|\n- second item",
        "1. Open the lid.|\n2. Pour.",
        "A line that was wrapped in the middle of a rather long sentence\ngoes on here.| Next.",
        "Heading|\r\n\r\nBody text.",
        "今日は晴れ。|明日は雨。",
    ],
)
def test_boundaries(marked):
    text = marked.replace("|", "")
    assert [text[a:b] for a, b in sentence_ranges(text)] == [part.strip() for part in marked.split("|")]


@given(st.text() | st.text(' .!?"()\n\r\t\x1c\xa0-#Aa1'))
def test_only_white_space_is_left_out(text):
    at = 0
    for start, end in sentence_ranges(text):
        assert at <= start < end and not text[at:start].strip()
        assert text[start:end] == text[start:end].strip()
        at = end
    assert not text[at:].strip()

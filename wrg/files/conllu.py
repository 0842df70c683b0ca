"""CoNLL-U: the text of each sentence. Its annotation is ignored."""

import re
from collections.abc import Iterable, Iterator

from wrg.files.limits import MAX_RECORD_BYTES, TOO_LARGE, size_of
from wrg.files.rows import Row
from wrg.files.source import Line

_TEXT = re.compile(r"#\s*text\s*=(.*)", re.IGNORECASE)
_ID = re.compile(r"([0-9]{1,9})(?:([-.])([0-9]{1,9}))?")


class _Sentence:
    """One block of comments and tokens, as far as it has been read."""

    def __init__(self, line: int) -> None:
        self.line = line
        self.stated: str | None = None
        self.forms: list[str] = []
        self.failed = False
        self._size = self._covered = 0

    def add(self, text: str) -> str | None:
        """Take in one line, and return its problem if it has one."""
        self._size += size_of(text) + 1
        if self._size > MAX_RECORD_BYTES:
            return TOO_LARGE
        if text.startswith("#"):
            if stated := _TEXT.match(text):
                self.stated = stated[1].strip()
            return None
        columns = text.split("\t")
        if len(columns) != 10 or not (token := _ID.fullmatch(columns[0])):
            return "this is not a CoNLL-U token of ten tab-separated columns; mend it or set --input-format"
        # An empty node (1.1) has no text, and a range (1-2) spells the words that it covers.
        if token[2] != "." and int(token[1]) > self._covered:
            self.forms.append(columns[1] + ("" if "SpaceAfter=No" in columns[9] else " "))
            self._covered = int(token[3] or 0)
        return None

    def ends_before(self, text: str) -> bool:
        """Whether `text` starts the next sentence, although no blank line came between."""
        if _TEXT.match(text) and self.stated is not None:
            return True
        return bool(self.forms) and not self._covered and text.startswith(("#", "1\t", "1-"))

    def rows(self) -> Iterator[Row]:
        if not self.failed and (self.forms or self.stated is not None):
            yield Row(self.line, {"text": self.stated or "".join(self.forms).strip()})


def conllu_rows(lines: Iterable[Line]) -> Iterator[Row]:
    """A row for each sentence: its `# text` comment, or else its tokens joined."""
    sentence = None
    for line in lines:
        text = line.text.strip()
        if sentence and (line.blank or sentence.ends_before(text)):
            yield from sentence.rows()
            sentence = None
        if line.blank:
            continue
        sentence = sentence or _Sentence(line.number)
        if not sentence.failed and (problem := line.problem or sentence.add(text)):
            sentence.failed = True
            yield Row(line.number, {"text": ""}, problem)
    if sentence:
        yield from sentence.rows()

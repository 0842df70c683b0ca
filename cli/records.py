"""Records in, sentences out: the loop that every command on users' texts shares."""

import os
import re
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import asdict, dataclass, fields
from itertools import chain, islice
from typing import Any

import click

from wrg.cli.common import note, options, progress_bars
from wrg.errors import InputError
from wrg.files.output import json_line, open_output
from wrg.files.records import FORMATS, Record, read_records
from wrg.progress import Progress

Answer = tuple[list[str], dict[str, Any]]
"""A text's sentences, and further fields for its JSON record."""
Pipe = Callable[[Iterable[str], Progress], Iterable[Answer]]
"""Gives one answer for each text, in order. It is called once the input and output are known to be usable."""

_LINE_BREAK = re.compile(r"(?<![^\S\n\r])[^\S\n\r]*+[\n\r]\s*|[\x0b\x0c\x1c-\x1e\x85\u2028\u2029]")

reading_options = options(
    click.option("--input-format", type=click.Choice(FORMATS), help="Overrides the file's ending."),
    click.option(
        "--field", metavar="NAME", help="The key or column of the text.  [default: text or complex]"
    ),
    click.option("--paragraphs", is_flag=True, help="In plain text, a record ends at a blank line."),
)
input_options = options(
    click.argument("texts", nargs=-1),
    click.option("-i", "--input", metavar="FILE", help="A file of records, or - for standard input."),
    reading_options,
)
fault_options = options(
    click.option(
        "--on-error",
        type=click.Choice(["stop", "skip"]),
        default="stop",
        show_default=True,
        help="What a bad record does to the run.",
    ),
    click.option("--resume", is_flag=True, help="Finish an interrupted run into the same --output."),
)
record_options = options(
    input_options,
    click.option("-o", "--output", metavar="FILE", help="Where results go.  [default: standard output]"),
    click.option(
        "--format",
        type=click.Choice(["text", "jsonl"]),
        help="The output's format.  [default: jsonl for a .jsonl --output, else text]",
    ),
    click.option(
        "--output-field", default="simple", show_default=True, help="The JSON key of the sentences."
    ),
    fault_options,
)
"""The fields of `Job`."""


@dataclass(frozen=True)
class Job:
    """Where records come from, and where and how their answers go."""

    texts: tuple[str, ...] = ()
    input: str | None = None
    input_format: str | None = None
    field: str | None = None
    paragraphs: bool = False
    output: str | None = None
    format: str | None = None
    output_field: str = "simple"
    on_error: str = "stop"
    resume: bool = False

    @classmethod
    def take(cls, arguments: dict[str, Any]) -> "Job":
        """Remove this class's fields from a command's arguments."""
        job = cls(**{f.name: arguments.pop(f.name) for f in fields(cls) if f.name in arguments})
        if job.texts and job.input:
            raise click.UsageError("Give texts or --input, not both.")
        if not job.texts and not job.input and sys.stdin.isatty():
            raise click.UsageError("Give a text, or a file with --input.")
        return job

    @property
    def source(self) -> str | None:
        """The file to read, or None for texts given as arguments."""
        return None if self.texts and self.texts != ("-",) else self.input or "-"

    def records(self) -> Iterator[Record]:
        if self.source is not None:
            skip = self.on_error == "skip"
            return read_records(
                self.source,
                format=self.input_format,
                field=self.field,
                paragraphs=self.paragraphs,
                skip_errors=skip,
                hint=note,
            )
        if len(self.texts) == 1 and os.path.isfile(self.texts[0]):
            note(f"{self.texts[0]} is taken as the text itself; to read that file, use --input")
        return (Record(line, text, {"text": text}) for line, text in enumerate(self.texts, 1))


def answer_records(job: Job, pipe: Pipe, settings: Mapping[str, Any]) -> None:
    """Write each record's sentences as text or JSON Lines. A resumed run must have the same `settings`."""
    as_json = job.format == "jsonl" or (not job.format and (job.output or "").lower().endswith(".jsonl"))

    def spell(number: int, record: Record, answer: Answer) -> str:
        sentences, extra = answer
        if not as_json:
            return "\n" * bool(number) + "".join(_LINE_BREAK.sub(" ", text) + "\n" for text in sentences)
        if job.output_field in extra:
            raise click.UsageError(f"--output-field {job.output_field} is taken; choose another name.")
        return json_line(record.answered(job.output_field, sentences, extra))

    write_records(job, pipe, {**settings, "format": "jsonl" if as_json else "text"}, spell)


def write_records(
    job: Job, pipe: Pipe, settings: Mapping[str, Any], spell: Callable[[int, Record, Answer], str]
) -> None:
    """Write `spell(number, record, answer)` for each record. Those before a bad one are still written."""
    same = {name: value for name, value in asdict(job).items() if name in ("texts", "output_field")}
    same |= {"input_format": job.input_format, "field": job.field, "paragraphs": job.paragraphs, **settings}
    shares_terminal = job.output in (None, "-") and sys.stdout.isatty()
    with (
        open_output(job.output, source=job.source, settings=same, resume=job.resume) as output,
        progress_bars() as progress,
    ):
        reader = _Reader(job.records(), output.done)
        first = list(islice(reader.texts, 1))  # a missing file is reported before a model is loaded
        answers = pipe(chain(first, reader.texts), progress) if first else ()
        for number, answer in enumerate(answers, output.done):
            output.write(spell(number, reader.waiting.popleft(), answer))
            if not shares_terminal:
                progress("Records", number + 1, None)
        if reader.fault:
            raise reader.fault
    if reader.bad:
        count = f"{reader.bad} bad record{'s' * (reader.bad > 1)}"
        click.echo(f"Skipped {count}. The first: {reader.first_bad}", err=True)


class _Reader:
    """Hands on the texts after the first `done`, and holds a fault back until they are answered."""

    def __init__(self, records: Iterator[Record], done: int) -> None:
        self.waiting: deque[Record] = deque()
        self.bad = 0
        self.first_bad: InputError | None = None
        self.fault: InputError | None = None
        self.texts = self._texts(records, done)

    def _texts(self, records: Iterator[Record], done: int) -> Iterator[str]:
        try:
            for number, record in enumerate(records):
                self.bad += record.error is not None
                self.first_bad = self.first_bad or record.error
                if number >= done:
                    self.waiting.append(record)
                    yield record.text
        except InputError as error:
            self.fault = error

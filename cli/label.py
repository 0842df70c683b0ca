"""`wrg label`."""

from collections.abc import Iterable, Iterator
from typing import Any

import click

from wrg.cli.common import note, parser_option, quiet_option
from wrg.cli.records import Answer, Job, fault_options, reading_options, write_records
from wrg.files.output import json_line
from wrg.files.records import Record
from wrg.progress import Progress
from wrg.sentences import sentence_ranges
from wrg.settings import RULES


@click.command()
@click.argument("input", metavar="PROSE")
@click.option(
    "-o", "--output", metavar="FILE", help="The JSON Lines file of pairs.  [default: standard output]"
)
@parser_option
@reading_options
@fault_options
@quiet_option
def command(parser: str | None, **arguments: Any) -> None:
    """Make training pairs from unlabelled prose, by rule.

    Each sentence gives one pair in faithful mode, for `wrg build`.

    \b
    Example:
      wrg label prose.txt -o pairs.jsonl --parser en_core_web_trf
    """

    def pipe(texts: Iterable[str], progress: Progress) -> Iterator[Answer]:
        from wrg.segment.splitter import Splitter

        if parser is None:
            note("The rules are right more often with --parser en_core_web_trf (the extra `trf`).")
        for result in Splitter.load(RULES, parser=parser, progress=progress).pipe(texts):
            sources = [result.text[start:end] for start, end in sentence_ranges(result.text)]
            simple: list[list[str]] = [[] for _ in sources]
            for clause in result:
                simple[clause.sentence].append(clause.text)
            yield sources, {"simple": simple}

    def spell(number: int, record: Record, answer: Answer) -> str:
        pairs = zip(answer[0], answer[1]["simple"], strict=True)
        return "".join(
            json_line({"complex": text, "simple": simple, "mode": "faithful"}) for text, simple in pairs
        )

    write_records(Job.take(arguments), pipe, {"parser": parser}, spell)

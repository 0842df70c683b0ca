"""`wrg show`."""

import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from wrg.cli.common import progress_bars, quiet_option, splitter_options
from wrg.cli.records import Job, input_options
from wrg.files.output import open_output

if TYPE_CHECKING:
    from wrg.segment.pictures.scene import Scene

_ENDINGS = (".svg", ".html", ".htm", ".graphml")
_STYLES: dict[str, dict[str, Any]] = {
    "copied": {"fg": "blue"},
    "dropped": {"fg": "red"},
    "remark": {"dim": True},
}


@click.command()
@input_options
@click.option("-o", "--output", metavar="FILE", help="Draw into a .svg, .html or .graphml file.")
@splitter_options
@quiet_option
def command(**arguments: Any) -> None:
    """Explain a split, in the terminal or as a picture.

    \b
    Examples:
      wrg show "Sokuhi was born in Fujian and was ordained at 17."
      wrg show --input notes.txt -o notes.html
    """
    job = Job.take(arguments)
    ending = Path(job.output or "").suffix.lower()
    if job.output and ending not in _ENDINGS:
        raise click.UsageError(f"{job.output}: end the name of --output in .svg, .html or .graphml.")
    with open_output(job.output, source=job.source) as output, progress_bars(bool(job.output)) as progress:
        from wrg.segment.pictures.scene import scenes
        from wrg.segment.splitter import Splitter

        def drawn() -> Iterator["Scene"]:
            splitter = Splitter.load(**arguments, progress=progress)
            texts = (record.text for record in job.records())
            for number, result in enumerate(splitter._results(texts, 64, most_traces=sys.maxsize), 1):
                yield from scenes(result)
                progress("Records", number, None)

        parts = _parts(drawn(), ending)
        # A picture cannot be resumed, so a file is written in one piece.
        for part in ["".join(parts)] if job.output else parts:
            output.write(part)


def _parts(scenes: Iterable["Scene"], ending: str) -> Iterator[str]:
    from wrg.segment.pictures import graphml, page, svg, terminal

    if ending == ".svg":
        yield svg.draw(list(scenes)) + "\n"
    elif ending == ".graphml":
        yield graphml.graphml(list(scenes))
    elif ending:
        yield page.page_start()
        yield from map(page.section, scenes)
    else:
        marked = False
        for number, scene in enumerate(scenes):
            yield "\n" * bool(number) + terminal.explain(scene, _paint)
            marked |= len(scene.clauses) > 1
        yield f"\n{terminal.LEGEND}\n" * marked


def _paint(text: str, role: str) -> str:
    return click.style(text, **_STYLES[role]) if sys.stdout.isatty() else text

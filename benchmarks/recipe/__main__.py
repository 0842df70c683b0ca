"""Train the shipped model: `python -m wrg.benchmarks.recipe DATA`. Run it again to resume."""

from collections.abc import Callable
from pathlib import Path

import click

from wrg.benchmarks.recipe import corpora, prose, reference
from wrg.parser import Parser
from wrg.progress import Progress
from wrg.segment.fitting import fit
from wrg.store import Example, write_graphs

EPOCHS = 6
VECTORS = "en_core_web_lg"


def label(data: Path, work: Path, progress: Progress) -> list[Path]:
    """Make each graph folder that `work` lacks."""
    folders = [work / f"{name}-graphs" for name in ("real", "written", "composed", "published")]
    if all(folder.exists() for folder in folders):
        return folders
    reference.parse_shards([text for _, text in prose.gather(data)], work / "parses", progress)
    reference.parse_shards([text for text, _ in prose.written()], work / "written-parses", progress)
    real, written = (list(reference.read_shards(work / name)) for name in ("parses", "written-parses"))
    parser, trees = Parser.load(progress=progress), corpora.trees_of(real)
    makers: list[Callable[[], list[Example]]] = [
        lambda: corpora.real(trees, parser),
        lambda: corpora.written(corpora.trees_of(written), parser),
        lambda: corpora.composed(real, written, parser),
        lambda: corpora.published(data, trees, parser),
    ]
    for n, (folder, make) in enumerate(zip(folders, makers, strict=True), 1):
        if not folder.exists():
            write_graphs(folder, make(), {"parser": parser.name})
        progress("Labelling", n, len(folders))
    return folders


def _report(task: str, done: int, total: int | None) -> None:
    if total and done % max(1, total // 10) == 0:
        click.echo(f"{task}: {done:,} of {total:,}", err=True)


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--work", type=click.Path(path_type=Path), default="wrg-recipe", show_default=True)
def main(data: Path, work: Path) -> None:
    """Label the corpora in DATA and train on them. The model is written to WORK/model."""
    fit(
        label(data, work, _report),
        work / "model",
        vectors=VECTORS,
        epochs=EPOCHS,
        resume=True,
        progress=_report,
        on_epoch=lambda epoch: click.echo(epoch, err=True),
    )


if __name__ == "__main__":
    main()

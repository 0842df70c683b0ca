"""Run the experiments of Štajner, Béchara and Saggion (2015): similarity bins by training sizes."""

import hashlib
import json
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from os import PathLike
from pathlib import Path
from typing import Any

from wrg.errors import InputError
from wrg.files.output import open_output
from wrg.files.pairs import Pair
from wrg.folders import SETTINGS, FolderFormat
from wrg.progress import Progress, silent
from wrg.simplify.corpus import answers
from wrg.simplify.curate import BIN_TOPS
from wrg.simplify.design import Design, design_study
from wrg.simplify.links import align
from wrg.simplify.lm import LanguageModel, kneser_ney
from wrg.simplify.phrases import build_table
from wrg.simplify.settings import FitSettings, StudySettings
from wrg.simplify.system import System
from wrg.simplify.tokens import words_of
from wrg.simplify.tuning import tune

FORMAT = FolderFormat("wrg-study", 1, "wrg smt study")

_TESTS = "tests.json"
_NOT_IN_MOSES = ("changes", "support")


def system_name(bin: int, size: int) -> str:
    """As in the paper: S-06-200 learned from the bin up to 0.6 and was tuned on 200 pairs."""
    return f"S-{round(10 * BIN_TOPS[bin]):02d}-{size // 10}"


@dataclass(frozen=True)
class Study:
    """A study's folder: its settings, and for each test set the sources with their references."""

    folder: Path
    settings: dict[str, Any]
    tests: dict[str, list[tuple[str, list[str]]]]

    @classmethod
    def load(cls, path: str | PathLike[str]) -> "Study":
        """Read a study, finished or not."""
        with FORMAT.read(path) as (folder, settings):
            kept = {key: settings[key] for key in ("study", "sizes", "available", "inputs")}
            return cls(Path(path), kept, json.loads((folder / _TESTS).read_bytes()))

    @property
    def cells(self) -> dict[str, tuple[int, int]]:
        """The bin and the training size of each system."""
        grid = [(bin, size) for bin in range(len(BIN_TOPS)) for size in self.settings["sizes"]]
        return {system_name(*cell): cell for cell in grid}

    def file(self, name: str) -> Path:
        """Where a system's outputs are kept."""
        return self.folder / f"{name}.json"

    def outputs(self, name: str) -> dict[str, list[str]]:
        """For each test set, a system's outputs as lower-case tokens."""
        try:
            content = json.loads(self.file(name).read_bytes())
            found = {test: list(map(str.strip, content["outputs"][test])) for test in self.tests}
            whole = all(len(found[test]) == len(self.tests[test]) for test in found)
            if whole and content["inputs"] == self.settings["inputs"]:
                return found
        except FileNotFoundError:
            raise InputError(self.file(name), "it is missing; run `wrg smt study` again to finish") from None
        except (OSError, ValueError, KeyError, TypeError):
            pass
        problem = "it is damaged or from another study; delete it and run `wrg smt study` again"
        raise InputError(self.file(name), problem)


def run_study(
    pairs: Sequence[Pair],
    path: str | PathLike[str],
    settings: StudySettings,
    *,
    out_of_domain: Sequence[Pair] = (),
    lm_text: Sequence[str] = (),
    progress: Progress = silent,
    on_start: Callable[[Study], None] | None = None,
) -> Study:
    """Run each experiment that the folder lacks. `on_start` is called with the `Study` before the first."""
    FORMAT.check_target(path)
    given = [[(pair.complex, answers(pair)) for pair in corpus] for corpus in (pairs, out_of_domain)]
    inputs = hashlib.sha256(json.dumps([given, list(lm_text), asdict(settings)]).encode()).hexdigest()
    design = None
    if not Path(path, SETTINGS).exists():
        design = design_study(pairs, out_of_domain, settings, progress)
        facts = {"study": asdict(settings), "sizes": design.sizes, "available": design.available}
        with FORMAT.write(path, {**facts, "inputs": inputs}) as folder:
            tests = {name: [(p.complex, answers(p)) for p in test] for name, test in design.tests.items()}
            (folder / _TESTS).write_text(json.dumps(tests), encoding="utf-8")
    study = Study.load(path)
    if study.settings["inputs"] != inputs:
        problem = (
            "it holds a study of other data or settings; repeat those to resume, or choose another --output"
        )
        raise InputError(path, problem)
    if on_start:
        on_start(study)
    waiting = {name: cell for name, cell in study.cells.items() if not study.file(name).exists()}
    if waiting:
        design = design or design_study(pairs, out_of_domain, settings, progress)
        model = _language_model(design, lm_text)
        for done, (name, cell) in enumerate(waiting.items(), len(study.cells) - len(waiting)):
            progress("Experiments", done, len(study.cells))
            result = _experiment(design, cell, model, settings)
            with open_output(study.file(name)) as output:
                output.write(json.dumps({"inputs": inputs, **result}) + "\n")
        progress("Experiments", len(study.cells), len(study.cells))
    return study


def _language_model(design: Design, lm_text: Sequence[str]) -> LanguageModel:
    """One model serves every cell, as in the paper."""
    held_out = design.held_out()
    texts = dict.fromkeys(map(words_of, [*(" ".join(pair.simple) for pair in design.rest), *lm_text]))
    return kneser_ney((words for words in texts if words and words not in held_out), min_count=2)


def _experiment(
    design: Design, cell: tuple[int, int], model: LanguageModel, settings: StudySettings
) -> dict[str, Any]:
    """The standard system: no guards, no pruning, and only Moses's features."""
    training, tuning = design.cell(*cell)
    bitext = [(words_of(pair.complex), words_of(" ".join(pair.simple))) for pair in training]
    system = System(
        table=build_table(bitext, align(bitext, settings.aligner), FitSettings.max_phrase_length),
        model=model,
        longest=FitSettings.max_phrase_length,
        names=None,
        stack_size=settings.stack_size,
        distortion_limit=settings.distortion_limit,
    )
    system, score = tune(
        system,
        [(pair.complex, answers(pair)) for pair in tuning],
        metric="bleu",
        rounds=settings.rounds,
        n_best=settings.n_best,
        frozen=_NOT_IN_MOSES,
        seed=settings.seed,
    )
    outputs = {
        name: [" ".join(system.translate(pair.complex)[0].words) for pair in test]
        for name, test in design.tests.items()
    }
    return {"weights": system.weights, "tuning_bleu": score, "outputs": outputs}

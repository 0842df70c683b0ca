"""Train and tune a system on sentence pairs."""

import random
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from wrg.errors import WrgError
from wrg.files.pairs import Pair
from wrg.progress import Progress, silent
from wrg.sari import score_simplicity
from wrg.simplify.careful import careful_rules
from wrg.simplify.corpus import Path, answers
from wrg.simplify.curate import Overlap
from wrg.simplify.guards import find_names
from wrg.simplify.links import align, read_pharaoh
from wrg.simplify.lm import LanguageModel, kneser_ney
from wrg.simplify.phrases import Table, build_table
from wrg.simplify.settings import FEWEST_PAIRS, LONGEST_SENTENCE, FitSettings
from wrg.simplify.system import System
from wrg.simplify.tokens import Words, normal_form, words_of
from wrg.simplify.tuning import tune

_MOST_HELD_OUT = 500


def fit(
    pairs: Sequence[Pair],
    settings: FitSettings,
    *,
    tuning: Sequence[Pair] | None = None,
    lm_text: Sequence[str] = (),
    exclude: Sequence[str] = (),
    alignments: Path | None = None,
    table: Table | None = None,
    model: LanguageModel | None = None,
    progress: Progress = silent,
) -> tuple[System, dict[str, Any]]:
    """A guarded system, and the facts of its training.

    Without `tuning`, a tenth of the pairs is held out for it. Nothing is learned from a copy of a tuning
    sentence or of one in `exclude`. A `table` or `model` that is given is not trained.
    """
    parts = {"alignments": alignments, "phrase_table": table, "lm": model}
    imported = {"imported": [name for name, part in parts.items() if part is not None]}
    split = _aligners_words if alignments else words_of
    bitext = [(split(pair.complex), split(" ".join(pair.simple))) for pair in pairs]
    given = read_pharaoh(alignments, bitext) if alignments else None
    barred = Overlap([*exclude, *(pair.complex for pair in tuning or ())])
    usable = [
        at for at, sides in enumerate(bitext) if all(_fits(side) and side not in barred for side in sides)
    ]
    if len(distinct := {bitext[at] for at in usable}) < FEWEST_PAIRS:
        raise WrgError(
            f"{len(distinct)} of the {len(pairs)} pairs can be trained on (distinct, 1 to {LONGEST_SENTENCE} "
            f"words a side, in no tuning or test set); give at least {FEWEST_PAIRS}, and thousands for a "
            "useful model"
        )
    if tuning is None and settings.rounds:
        sources = sorted({bitext[at][0] for at in usable})
        held = set(random.Random(settings.seed).sample(sources, min(len(sources) // 10, _MOST_HELD_OUT)))
        tuning = [pairs[at] for at in usable if bitext[at][0] in held]
        usable = [at for at in usable if bitext[at][0] not in held]
        barred = Overlap([*exclude, *(text for pair in tuning for text in (pair.complex, *answers(pair)))])
    examples = [(p.complex, answers(p)) for p in tuning or () if p.complex and p.simple and settings.rounds]
    if settings.rounds and not examples:
        raise WrgError("there is no pair to tune on; give some with --tune, or set --rounds 0")
    bitext = [bitext[at] for at in usable]
    names = find_names([*(t for at in usable for t in (pairs[at].complex, *pairs[at].simple)), *lm_text])
    if table is None:
        links = [given[at] for at in usable] if given else align(bitext, settings.aligner, progress)
        table = build_table(bitext, links, settings.max_phrase_length, settings.min_count, progress)
        if settings.careful:
            table = careful_rules(table, bitext, links, names, settings.min_count)
    changing = sum(rule.target != source for source, rules in table.items() for rule in rules)
    if not changing:
        raise WrgError(
            "no rule would change a word; give more pairs whose sides differ, or lower --min-count"
        )
    if model is None:
        progress("Counting n-grams", 0, 1)
        extra = (words for words in map(words_of, lm_text) if words and words not in barred)
        model = kneser_ney(dict.fromkeys([*(target for _, target in bitext), *extra]), min_count=2)
        progress("Counting n-grams", 1, 1)
    system = System(
        table=table,
        model=model,
        longest=max(source.count(" ") + 1 for source in table),
        names=names,
        stack_size=settings.stack_size,
        distortion_limit=settings.distortion_limit,
    )
    facts = {**asdict(settings), **imported, "pairs": len(usable), "tuning_pairs": len(examples)}
    facts["changing_rules"] = changing
    if not examples:
        return system, facts
    system, _ = tune(
        system,
        examples,
        metric=settings.metric,
        min_bleu=settings.min_bleu,
        rounds=settings.rounds,
        n_best=settings.n_best,
        seed=settings.seed,
        progress=progress,
    )
    # Every side goes through the same tokeniser, so that only changed words count.
    scores = score_simplicity(
        [" ".join(words_of(text)) for text, _ in examples],
        [" ".join(system.translate(text)[0].words) for text, _ in examples],
        [[" ".join(words_of(text)) for text in references] for _, references in examples],
    )
    return system, {**facts, "tuned": {name: round(value, 2) for name, value in asdict(scores).items()}}


def _fits(words: Words) -> bool:
    return 0 < len(words) <= LONGEST_SENTENCE


def _aligners_words(text: str) -> Words:
    """Another aligner's positions count what white space parts."""
    return tuple(map(normal_form, text.split()))

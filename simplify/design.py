"""The study's data: a balanced test set, and each bin's nested training and tuning sets."""

import random
from collections.abc import Sequence
from dataclasses import dataclass

from wrg.errors import WrgError
from wrg.files.pairs import Pair
from wrg.progress import Progress, silent
from wrg.simplify.corpus import answers
from wrg.simplify.curate import BINS, Overlap, bin_of, curate
from wrg.simplify.settings import LONGEST_SENTENCE, StudySettings
from wrg.simplify.tokens import words_of

_TENTH = 10


@dataclass(frozen=True)
class Design:
    """Every cell takes the first pairs of its bin's `training` and `tuning` lists."""

    sizes: tuple[int, ...]
    available: tuple[int, ...]
    """The pairs of each bin that are left for training and tuning."""
    training: list[list[Pair]]
    tuning: list[list[Pair]]
    tests: dict[str, list[Pair]]
    rest: list[Pair]
    """All pairs outside the test sets, for the language model."""

    def cell(self, bin: int, size: int) -> tuple[list[Pair], list[Pair]]:
        """The training and the tuning pairs of one experiment."""
        return self.training[bin][:size], self.tuning[bin][: size // _TENTH]

    def held_out(self) -> Overlap:
        """Both sides of every test and tuning pair."""
        return _overlap([pair for pairs in (*self.tests.values(), *self.tuning) for pair in pairs])


def _overlap(pairs: Sequence[Pair]) -> Overlap:
    return Overlap(text for pair in pairs for text in (pair.complex, *answers(pair)))


def _sides(pair: Pair) -> list[tuple[str, ...]]:
    return [words_of(pair.complex), words_of(" ".join(pair.simple))]


def scale_sizes(sizes: Sequence[int], available: int) -> tuple[int, ...]:
    """`sizes`, or the same proportions in whole tens if the largest and its tenth need over `available`."""
    largest = max(sizes)
    room = available * _TENTH // (_TENTH + 1)
    if largest <= room:
        return tuple(sorted(set(sizes)))
    return tuple(sorted({size * room // largest // _TENTH * _TENTH for size in sizes}))


def design_study(
    pairs: Sequence[Pair], out_of_domain: Sequence[Pair], settings: StudySettings, progress: Progress = silent
) -> Design:
    """Shuffle and bin the pairs. No copy of a test sentence is left for training."""
    rng = random.Random(settings.seed)
    scored = curate(pairs, progress=progress).kept
    rng.shuffle(scored)
    bins: list[list[Pair]] = [[] for _ in BINS]
    for pair, bleu in scored:
        if max(map(len, _sides(pair))) <= LONGEST_SENTENCE:
            bins[bin_of(bleu)].append(pair)
    tests = {"in_domain": [pair for members in bins for pair in members[: settings.test_per_bin]]}
    if out_of_domain:
        chosen = curate(out_of_domain, sample=settings.out_of_domain_size, seed=settings.seed).kept
        if len(chosen) < 2:
            raise WrgError(f"the out-of-domain set has {len(chosen)} usable pairs; give at least 2")
        tests["out_of_domain"] = [pair for pair, _ in chosen]
    tested = _overlap([pair for members in tests.values() for pair in members])
    bins = [[pair for pair in members if not any(s in tested for s in _sides(pair))] for members in bins]
    available = tuple(map(len, bins))
    sizes = scale_sizes(settings.sizes, min(available))
    if sizes[0] < _TENTH or len(sizes) < len(set(settings.sizes)):
        name = BINS[available.index(min(available))]
        raise WrgError(
            f"bin {name} has {min(available)} pairs beside the test set, too few for {len(settings.sizes)} "
            f"sizes of at least {_TENTH}; give more pairs, or lower --test-per-bin or the number of --size"
        )
    cut = sizes[-1] // _TENTH
    training, tuning = (
        [members[cut : cut + sizes[-1]] for members in bins],
        [members[:cut] for members in bins],
    )
    return Design(sizes, available, training, tuning, tests, [pair for members in bins for pair in members])

"""The settings of training and of the study. Importing this loads nothing heavy."""

from dataclasses import dataclass

MAX_STACK_SIZE = 500
ALIGNERS = ("hmm", "ibm4")
METRICS = ("bleu", "sari")

LONGEST_SENTENCE = 80
"""Pairs with more words on a side are not aligned: the time grows with the cube."""

FEWEST_PAIRS = 20


@dataclass(frozen=True, kw_only=True)
class FitSettings:
    """How a model is trained, tuned and searched."""

    aligner: str = "hmm"
    max_phrase_length: int = 4
    min_count: int = 2
    careful: bool = False
    metric: str = "bleu"
    min_bleu: float = 0.0
    rounds: int = 5
    n_best: int = 30
    stack_size: int = 20
    distortion_limit: int = 6
    seed: int = 0


@dataclass(frozen=True, kw_only=True)
class StudySettings:
    """The grid of the study and the effort spent on each cell."""

    sizes: tuple[int, ...] = (2000, 4000, 6000, 8000, 10000)
    test_per_bin: int = 30
    out_of_domain_size: int = 601
    aligner: str = "hmm"
    rounds: int = 3
    n_best: int = 20
    stack_size: int = 10
    distortion_limit: int = 6
    seed: int = 0

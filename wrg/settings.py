"""Names and defaults that every part shares. Importing this loads nothing heavy."""

from typing import Literal, get_args

from wrg.errors import WrgError

Mode = Literal["faithful", "all"]
MODES: tuple[Mode, ...] = get_args(Mode)
"""A model that learned several modes defaults to the first of these."""

RULES = "rules"
"""The name under which the rules stand in for a model."""

CORPUS_NAMES = ("desse", "minwiki")

DEFAULT_PARSER = "en_core_web_sm"
DEFAULT_THRESHOLD = 0.5
DEFAULT_DATA = "wrg-data"
DEFAULT_GRAPHS = "wrg-graphs"
DEFAULT_MODEL_OUTPUT = "wrg-model"


def check_mode(mode: str) -> Mode:
    """`mode`, if it is one."""
    for known in MODES:
        if mode == known:
            return known
    raise WrgError(f"unknown mode {mode!r}: use {' or '.join(MODES)}.")

"""Any baseline as a function from texts to their sentences."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from wrg.benchmarks.baselines import dcp, dissim
from wrg.benchmarks.baselines.names import GENERATORS, RULE_BASELINES
from wrg.errors import WrgError
from wrg.parse import Parse
from wrg.parser import Parser
from wrg.progress import Progress, silent
from wrg.settings import DEFAULT_PARSER

Split = Callable[[Sequence[str]], list[list[str]]]

_RULES = {
    "dcp-vp": dcp.verb_phrases,
    "dcp-sbar": dcp.subordinate_clauses,
    "dcp-recur": dcp.recursively,
    "dissim-rules": dissim.split,
}


def load_baseline(
    name: str, *, parser: str | None = None, device: str = "auto", progress: Progress = silent
) -> Split:
    """One of `RULE_BASELINES`, or a folder made by `wrg bench train`."""
    if name == "unchanged":
        return lambda texts: [[text] for text in texts]
    if name in _RULES:
        return partial(_by_rule, _RULES[name], Parser.load(parser or DEFAULT_PARSER, progress))
    if not Path(name).is_dir():
        problem = "it must be trained first" if name in GENERATORS else "there is no such baseline"
        raise WrgError(
            f"{name}: {problem}; give a folder made by `wrg bench train`, or {', '.join(RULE_BASELINES)}"
        )
    from wrg.benchmarks.baselines.generators import generate, load_generator

    return partial(generate, load_generator(name, device), progress=progress)


def _by_rule(rule: Callable[[Parse], list[str]], parser: Parser, texts: Sequence[str]) -> list[list[str]]:
    return [rule(parse) if parse else [text] for text, parse in zip(texts, parser.parse(texts), strict=True)]

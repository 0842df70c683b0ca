"""Predictions written as plain text, whose layout has to be worked out."""

from wrg.errors import InputError
from wrg.files.sentences import cut_sentences


def text_predictions(name: str, lines: list[str], expected: int | None) -> list[list[str]]:
    """Read stripped lines as blocks between blank lines or as a record each, whichever fits `expected`."""
    filled = len(lines)
    while filled and not lines[filled - 1]:
        filled -= 1
    blocks = _blocks(lines[:filled])
    if expected is None:
        return blocks if len(blocks) > 1 else [cut_sentences(line) for line in lines[:filled]]
    # Blank lines at the end may be empty records or nothing.
    by_line = filled <= expected <= len(lines)
    by_block = len(blocks) <= expected <= len(blocks) + len(lines) - filled
    if by_block and (len(blocks) > 1 or not by_line):
        return blocks + [[] for _ in range(expected - len(blocks))]
    if by_line:
        return [cut_sentences(line) for line in lines[:expected]]
    if len(spaced := [block for block in blocks if block]) == expected:
        return spaced
    found = f"{filled} lines"
    if len(blocks) > 1:
        found = f"{len(blocks)} records between blank lines ({found})"
    raise count_mismatch(name, found, expected)


def count_mismatch(name: str, found: str, expected: int) -> InputError:
    """The error for predictions that cannot belong to the gold file."""
    problem = f"it has {found} but the gold file has {expected} records"
    return InputError(name, f"{problem}; give one prediction for each, in the same order")


def _blocks(lines: list[str]) -> list[list[str]]:
    """Every blank line starts a record, so two in a row enclose an empty one."""
    blocks: list[list[str]] = [[]]
    for line in lines:
        if line:
            blocks[-1].append(line)
        else:
            blocks.append([])
    return blocks

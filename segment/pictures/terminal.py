"""A split explained in plain text, whose marks need no colour."""

from collections.abc import Callable
from itertools import groupby

from wrg.segment.pictures.scene import Scene, printable, remarks

LEGEND = "[+copied+]  [-dropped-]"
Paint = Callable[[str, str], str]
"""Styles a stretch of text, given its role: "copied", "dropped" or "remark"."""


def explain(scene: Scene, paint: Paint) -> str:
    """The sentence with its dropped words marked, and under it each clause with its copied words marked."""
    lines = [_source(scene, paint)]
    for number, clause in enumerate(scene.clauses, scene.first + 1):
        line, at = "", 0
        for span in clause.spans:
            at += clause.text[at : at + 1].isspace()
            part = clause.text[at : at + span.end - span.start]
            glue = " " if at and clause.text[at - 1].isspace() else ""
            line += glue + (paint(f"[+{_flat(part)}+]", "copied") if span.copied else _flat(part))
            at += len(part)
        lines.append(
            f"  {number}. {line}{_flat(clause.text[at:])}  {paint(f'({remarks(clause)})', 'remark')}"
        )
    return "\n".join(lines) + "\n"


def _source(scene: Scene, paint: Paint) -> str:
    parse, text = scene.trace.parse, scene.trace.text
    if parse is None:
        return _flat(text)
    line, at = "", 0
    for dropped, run in groupby(parse.words, key=lambda i: not scene.users(i)[0]):
        if dropped:
            words = list(run)
            start, end = parse.starts[words[0]], parse.ends[words[-1]]
            line += _flat(text[at:start]) + paint(f"[-{_flat(text[start:end])}-]", "dropped")
            at = end
    return line + _flat(text[at:])


def _flat(text: str) -> str:
    return printable("".join(" " if char.isspace() else char for char in text))

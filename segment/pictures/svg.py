"""Draw a sentence's graph: words in a row, neighbour edges between them, dependencies in arcs above."""

import textwrap
import unicodedata
from collections.abc import Sequence
from html import escape
from itertools import accumulate

from wrg.edits import Edit
from wrg.parse import Parse
from wrg.segment.pictures.scene import Edge, Scene, edges_of, printable, remarks

_STROKES = {
    Edit.ACCEPT: 'stroke="#1b6e3c" stroke-width="1.5"',
    Edit.BREAK: 'stroke="#c62828" stroke-width="1.8" stroke-dasharray="7 4"',
    Edit.COPY: 'stroke="#1456b8" stroke-width="3.5"',
    Edit.DROP: 'stroke="#6b6b6b" stroke-width="1.8" stroke-dasharray="1.5 3.5"',
}
_MARGIN, _GAP, _STEP, _LINE, _BOX = 16, 22, 22, 22, 26
_NARROWEST = 560
_CHARACTER = 8.5  # the advance of 14px monospaced type


def draw(scenes: Sequence[Scene], with_clauses: bool = True) -> str:
    """An SVG element with the sentences one under the other, and a legend."""
    parts, width, y = [], _NARROWEST, 0.0
    for scene in scenes:
        if scene.trace.parse:
            drawing, right, y = _graph(scene, scene.trace.parse, y + _MARGIN)
            parts.append(drawing)
            width = max(width, round(right))
        for number, clause in enumerate(scene.clauses if with_clauses else (), scene.first + 1):
            room = int((width - 2 * _MARGIN) / _CHARACTER)
            for line in textwrap.wrap(f"{number}. {clause.text}", room, subsequent_indent="\u00a0" * 3):
                parts.append(_text(_MARGIN, y := y + _LINE, line))
            parts.append(
                _text(_MARGIN + 3 * _CHARACTER, y := y + 16, remarks(clause), 'font-size="11" fill="#555"')
            )
    y += 1.3 * _LINE
    for n, edit in enumerate(Edit):
        x = _MARGIN + 130 * n
        parts.append(f'<path d="M{x} {y - 4:g}h34" {_STROKES[edit]}/>')
        parts.append(_text(x + 40, y, f"{edit.name[0]} {edit.name.title()}", 'font-size="12"'))
    height = round(y + _MARGIN)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" '
        'font-family="ui-monospace, Menlo, Consolas, DejaVu Sans Mono, monospace" font-size="14" role="img" '
        f'aria-label="Word relation graph"><rect width="100%" height="100%" fill="#fff"/>'
        f"{''.join(parts)}</svg>"
    )


def _graph(scene: Scene, parse: Parse, top: float) -> tuple[str, float, float]:
    """The drawing, its right edge and its bottom."""
    widths = [max(_width(token), 1.5) * _CHARACTER + 12 for token in parse.tokens]
    lefts = list(accumulate((width + _GAP for width in widths), initial=float(_MARGIN)))
    centres = [left + width / 2 for left, width in zip(lefts, widths, strict=False)]
    edges = edges_of(parse, scene.trace.pieces)
    arcs = [e for e in edges if e.relation not in ("ngbh", "self", "punct")]
    levels = _levels(arcs)
    row = top + _STEP * max(levels.values(), default=0) + 8
    lines, labels = [], []
    for edge in edges:
        a, b = sorted((edge.source, edge.target))
        stroke = _STROKES[edge.edit]
        if a == b:
            lines.append(
                f'<path d="M{centres[a] - 6:g} {row + _BOX:g}c-10 20 22 20 12 0" fill="none" {stroke}/>'
            )
            labels.append(_label(centres[a], row + _BOX + 27, "D"))
        elif b == a + 1:
            lines.append(f'<path d="M{lefts[b] - _GAP:g} {row + _BOX / 2:g}h{_GAP}" {stroke}/>')
            labels.append(_label(lefts[b] - _GAP / 2, row + _BOX + 3, edge.edit.name[0]))
    for edge, level in levels.items():
        start, end, y = centres[edge.source], centres[edge.target], row - _STEP * level
        way = 1 if end > start else -1
        start += way * max(9 - 1.5 * level, 2)
        path = f"M{start:g} {row:g}V{y + 8:g}q0 -8 {8 * way} -8"
        path += f"H{end - 8 * way:g}q{8 * way} 0 {8 * way} 8V{row - 5:g}"
        lines.append(
            f'<path d="{path}" fill="none" {_STROKES[edge.edit]}/><path d="M{end:g} {row:g}l-4 -7h8z"/>'
        )
        labels.append(_label((start + end) / 2, y - 4, f"{edge.relation} {edge.edit.name[0]}"))
    words = [_word(scene, parse, i, lefts[i], widths[i], row) for i in range(len(parse))]
    return "".join(lines + words + labels), lefts[-1] - _GAP + _MARGIN, row + _BOX + 28


def _levels(arcs: Sequence[Edge]) -> dict[Edge, int]:
    """Each arc's height: above every shorter arc that it overlaps."""
    levels: dict[Edge, int] = {}
    height: dict[int, int] = {}
    for arc in sorted(arcs, key=lambda arc: abs(arc.source - arc.target)):
        gaps = range(*sorted((arc.source, arc.target)))
        levels[arc] = 1 + max(height.get(gap, 0) for gap in gaps)
        height |= dict.fromkeys(gaps, levels[arc])
    return levels


def _word(scene: Scene, parse: Parse, i: int, left: float, width: float, row: float) -> str:
    own, copied = scene.users(i)
    dropped = parse.is_word[i] and not own
    box = 'stroke-dasharray="1.5 3"' if dropped else 'stroke-width="2.5"' if copied else ""
    style = 'text-anchor="middle"' + (' text-decoration="line-through" fill="#6b6b6b"' if dropped else "")
    return (
        f'<g class="word" data-clauses="{" ".join(map(str, own + copied))}">'
        f'<rect x="{left:g}" y="{row:g}" width="{width:g}" height="{_BOX}" rx="5" fill="#f6f6f2" '
        f'stroke="{"#1456b8" if copied else "#777"}" {box}/>'
        f"{_text(left + width / 2, row + 18, parse.tokens[i], style)}</g>"
    )


def _label(x: float, y: float, text: str) -> str:
    halo = 'stroke="#fff" stroke-width="3" paint-order="stroke"'
    return _text(x, y, text, f'text-anchor="middle" font-size="10" font-family="sans-serif" {halo}')


def _text(x: float, y: float, text: str, style: str = "") -> str:
    return f'<text x="{x:g}" y="{y:g}" {style}>{escape(printable(text))}</text>'


def _width(token: str) -> int:
    return sum(2 if unicodedata.east_asian_width(char) in "WF" else 1 for char in token)

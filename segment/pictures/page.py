"""A self-contained page. It has no script: style alone highlights a clause's source words."""

from html import escape

from wrg.segment.pictures.scene import Scene, printable, remarks, scenes
from wrg.segment.pictures.svg import draw
from wrg.segment.results import Result

_STYLE = """
.wrg{font:16px/1.5 system-ui,sans-serif;color:#1a1a1a;background:#fff;padding:.5em 1em}
.wrg{border-bottom:1px solid #ddd}
.wrg .graph{overflow-x:auto}
.wrg svg{max-width:none}
.wrg p,.wrg li{overflow-wrap:anywhere;text-align:left}
.wrg li{padding:.1em .3em}
.wrg li:hover,.wrg li:focus{background:#ffe98a;outline:2px solid #8a6d00}
.wrg small{color:#555;margin-left:.6em}
"""
_PAGE_START = (
    '<!doctype html>\n<html lang="en"><meta charset="utf-8"><title>wrg</title>\n'
    '<meta name="viewport" content="width=device-width,initial-scale=1">\n'
    '<meta http-equiv="Content-Security-Policy" '
    "content=\"default-src 'none'; style-src 'unsafe-inline'\">\n"
)


def page_start() -> str:
    """What precedes the sections of a page."""
    return f"{_PAGE_START}<style>{_STYLE}</style>\n"


def fragment(result: Result) -> str:
    """A result for a notebook: its first sentences in pictures."""
    shown = list(scenes(result))[:10]
    rest = len(result) - sum(len(scene.clauses) for scene in shown)
    more = f"<p>… and {rest} more clauses</p>" if rest else ""
    return f"<style>{_STYLE}</style>{''.join(map(section, shown))}{more}"


def section(scene: Scene) -> str:
    """One sentence: its text, its graph, and its clauses."""
    items = "".join(
        f'<li tabindex="0" data-clause="{n}">{_escape(clause.text)}'
        f"<small>{_escape(remarks(clause))}</small></li>"
        for n, clause in enumerate(scene.clauses)
    )
    rules = "".join(
        f'.wrg:has([data-clause="{n}"]:is(:hover,:focus)) [data-clauses~="{n}"]'
        "{background:#ffe98a;text-decoration:underline;& rect{fill:#ffe98a}}"
        for n in range(len(scene.clauses))
    )
    graph = (
        f'<div class="graph" tabindex="0">{draw([scene], with_clauses=False)}</div>'
        if scene.trace.parse
        else ""
    )
    return (
        f'<section class="wrg"><style>{rules}</style><p>{_source(scene)}</p>{graph}'
        f'<ol start="{scene.first + 1}">{items}</ol></section>\n'
    )


def _source(scene: Scene) -> str:
    parse, text = scene.trace.parse, scene.trace.text
    if parse is None:
        return f'<span data-clauses="0">{_escape(text)}</span>'
    html, at = "", 0
    for i, (start, end) in enumerate(zip(parse.starts, parse.ends, strict=True)):
        own, copied = scene.users(i)
        tag = "del" if parse.is_word[i] and not own else "span"
        numbers = " ".join(map(str, own + copied))
        html += f'{_escape(text[at:start])}<{tag} data-clauses="{numbers}">{_escape(text[start:end])}</{tag}>'
        at = end
    return html


def _escape(text: str) -> str:
    return escape(printable(text))

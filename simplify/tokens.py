"""Cut raw or Penn-tokenised text into the same lower-case words, and join words into text again."""

import re
from itertools import pairwise
from typing import NamedTuple

Words = tuple[str, ...]

_CLITIC = r"(?:s|re|ve|ll|d|m)\b"
_TOKEN = re.compile(
    rf"""-[lr][rsc]b- | `` | '' | \\[/*] | n['’]t\b | ['’]{_CLITIC} | \w+?(?=n['’]t\b)
    | \w+(?:(?:[-.@]|\\?/|(?<=\d)[,:](?=\d)|['’](?!{_CLITIC}))\w+)* | \S""",
    re.IGNORECASE | re.VERBOSE,
)
_BRACKETS = dict(zip(("lrb", "rrb", "lsb", "rsb", "lcb", "rcb"), "()[]{}", strict=True))
_SPELLINGS = {
    **_BRACKETS,
    **{f"-{name}-": mark for name, mark in _BRACKETS.items()},
    **dict.fromkeys(("``", "''", "“", "”"), '"'),
    **dict.fromkeys("`‘", "'"),
    "\\*": "*",
}
_JOINS_LEFT = re.compile(rf"[.,;:!?%)\]}}]|n't|'{_CLITIC}", re.IGNORECASE)


class Token(NamedTuple):
    """A word as models know it, and its character range."""

    word: str
    start: int
    end: int


def normal_form(token: str) -> str:
    """Lower case, with one spelling for each bracket and quotation mark."""
    token = token.lower().replace("’", "'").replace("\\/", "/")
    return _SPELLINGS.get(token, token)


def tokenize(text: str) -> list[Token]:
    """The tokens of `text`. Only white space lies between them."""
    return [Token(normal_form(match[0]), *match.span()) for match in _TOKEN.finditer(text)]


def written_words(text: str) -> list[str]:
    """The tokens as they are spelled in `text`."""
    return _TOKEN.findall(text)


def words_of(text: str) -> Words:
    """The tokens in their normal form."""
    return tuple(map(normal_form, _TOKEN.findall(text)))


def detokenize(text: str, source: str) -> str:
    """`text`, raw or tokenised, as natural text in the letter case of the `source` that it rewrites."""
    written = written_words(source)
    # A capital that only opens the sentence counts least.
    cased = {word.lower(): word for word in [*written_words(text), *written[:1], *reversed(written[1:])]}
    touching = {
        (a.word, b.word) for side in (source, text) for a, b in pairwise(tokenize(side)) if a.end == b.start
    }
    parts: list[str] = []
    quoting, glued, before = False, True, ""
    for word in words_of(text):
        if word == '"':
            glued, quoting = glued or quoting, not quoting
        elif _JOINS_LEFT.fullmatch(word) or ((before, word) in touching and before != '"'):
            glued = True
        shown = cased.get(word, word)
        opens = not before or (before == "." and (before, word) not in pairwise(words_of(source)))
        parts += [
            "" if glued else " ",
            shown[0].upper() + shown[1:] if opens and source[:1].isupper() else shown,
        ]
        glued, before = word in ("(", "[", "{", "$") or (word == '"' and quoting), word
    return "".join(parts)

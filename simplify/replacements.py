"""Turn a translation into edits of the source string, so that all else stays as it was written."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from wrg.simplify.decoder import Translation
from wrg.simplify.guards import changed_part
from wrg.simplify.tokens import Token, Words

_VOWEL_SOUND = re.compile(r"(?!uni(?!m|n|d)|u[bcfgklrstv][aeiou]|eu|ewe|onc?e)[aeiou]|hour|hono|honest|heir")


@dataclass(frozen=True)
class Replacement:
    """`old`, at the characters `start` to `end` of the input, became `new` in output `sentence`."""

    start: int
    end: int
    old: str
    new: str
    sentence: int = 0


def find_replacements(text: str, tokens: Sequence[Token], translation: Translation) -> list[Replacement]:
    """The edits, in order and apart, that make `text` say the translation's words."""
    source = tuple(token.word for token in tokens)
    found, done = [], 0
    for first, last, words in _changes(source, translation):
        if first > done and _is_article(text, tokens, first - 1):
            article = "an" if _VOWEL_SOUND.match(words[0]) else "a"
            if article != source[first - 1]:
                first, words = first - 1, (article, *words)
        start, end, new = tokens[first].start, tokens[last - 1].end, " ".join(words)
        new = new[0].upper() + new[1:] if text[start].isupper() else new
        found.append(Replacement(start, end, text[start:end], new))
        done = last
    return found


def _is_article(text: str, tokens: Sequence[Token], at: int) -> bool:
    """A capital A further on is a letter, as in "vitamin A"."""
    word, start, _ = tokens[at]
    return word in ("a", "an") and (text[start] == "a" or not any(map(str.isalnum, text[:start])))


def _changes(source: Words, translation: Translation) -> Iterator[tuple[int, int, Words]]:
    """The ranges whose words differ. Phrases that were reordered make one range."""
    start = end = covered = 0
    words: Words = ()
    for option in translation.options:
        end, covered = max(end, option.end), covered + option.end - option.start
        words += option.words
        if covered == end:
            if words != source[start:end]:
                low, high = changed_part(source[start:end], words)
                yield start + low, end - high, words[low : len(words) - high]
            start, words = end, ()


def apply_replacements(text: str, replacements: Sequence[Replacement]) -> str:
    """`text` with the edits made."""
    parts, done = [], 0
    for edit in replacements:
        parts += [text[done : edit.start], edit.new]
        done = edit.end
    return "".join(parts) + text[done:]

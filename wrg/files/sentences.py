"""Cut a line of simple sentences, raw or tokenised, as corpora and other systems write them."""

import re

WIKISPLIT_MARK = "<::::>"

_CLOSERS = "\"'”’)]"
_OPENERS = "\"'“‘(["
_INITIALS = re.compile(r"[A-Z]|(?:[A-Za-z]{1,2}\.)+[A-Za-z]")
# These lead on to a name or an example, so they never end a sentence.
_TITLE = re.compile(r"Mrs?|Ms|Dr|Prof|Rev|Gen|Col|Capt|Lt|Sgt|Sen|Gov|Mt|vs?|cf|e\.g|i\.e")
# These end one only before a word that commonly starts one.
_ABBREVIATION = re.compile(
    r"St|Jr|Sr|Inc|Ltd|Co|Corp|Bros|Ave|Rd|Dept|etc|approx|al|ca?|Jan|Feb|Aug|Sept?|Oct|Nov|Dec"
)
_BEFORE_NUMBER = re.compile(r"no|fig|vol|pp?|ch", re.IGNORECASE)
_STARTER = re.compile(
    r"(?:I|You|He|She|It|We|They|Th(?:e|is|at|ese|ose|ere|en|eir)|An?|My|Your|His|Her|Its|Our|People"
    r"|Many|Most|Some|In|If|But|However|Wh(?:at|en|y|o)|How)\b(?!\.)"
)


def cut_sentences(text: str) -> list[str]:
    """The sentences of `text`, each as written, save for a doubled full stop on tokenised text."""
    if WIKISPLIT_MARK in text:
        return [part.strip() for part in text.split(WIKISPLIT_MARK) if part.strip()]
    return [sentence for line in text.split("\n") for sentence in _cut_line(line.strip())]


def _cut_line(text: str) -> list[str]:
    if text.endswith(" .."):
        text = text[:-1]
    tokenised = text.endswith(" .") or (text.endswith((" !", " ?")) and " . " in text)
    sentences = []
    start = 0
    for gap in re.finditer(r"(?<!\S)(\S+)(?=\s+(\S+))", text):
        if _ends_sentence(gap[1], gap[2], tokenised):
            sentences.append(text[start : gap.end()].strip())
            start = gap.end()
    return [*sentences, text[start:].strip()] if text else []


def _ends_sentence(word: str, following: str, tokenised: bool) -> bool:
    if not following.strip(".!?,;:)]”’"):
        return False
    if word == ".":
        return True
    following = following.lstrip(_OPENERS)
    bare = word.rstrip(_CLOSERS)
    if tokenised:
        return word in ("!", "?") and following[:1].isupper()
    if not bare.endswith((".", "!", "?")):
        return False
    if bare != word or bare.endswith("..."):
        return following[:1].isupper()
    if not bare.endswith("."):
        return True
    stem = bare[:-1].lstrip(_OPENERS)
    if _TITLE.fullmatch(stem) or (_BEFORE_NUMBER.fullmatch(stem) and following[:1].isdigit()):
        return False
    if _INITIALS.fullmatch(stem) or _ABBREVIATION.fullmatch(stem):
        return bool(_STARTER.match(following))
    return True

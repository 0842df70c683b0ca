"""Mend the mistakes that parsers make so regularly that the tree itself gives them away."""

from dataclasses import replace

from wrg.parse import Parse
from wrg.segment import lexicon as lex
from wrg.segment.rules.syntax import Syntax

_NOUN_MODIFIERS = ("det", "amod", "compound", "poss", "nummod")


def repaired(parse: Parse) -> Parse:
    """The same tokens, with some tags, relations and heads set right."""
    if "conj" not in parse.deps:
        return parse
    s = Syntax(parse)
    tags, deps, heads = list(parse.tags), list(parse.deps), list(parse.heads)
    for i in (i for i, dep in enumerate(parse.deps) if dep == "conj" and heads[i] < i):
        if not tags[heads[i]].startswith("VB"):
            continue
        if _is_disguised_verb(s, i, tags[heads[i]]):
            tags[i] = tags[heads[i]]
        elif _is_adverbial(s, i):
            deps[i] = "advcl"
    for i in (i for i, dep in enumerate(deps) if dep == "advcl" and heads[i] < i):
        # A closing adverbial goes with the verb nearest to it.
        while later := [k for k in parse.children[heads[i]] if deps[k] == "conj" and k < i and s.is_verb(k)]:
            heads[i] = later[-1]
    if (tags, deps, heads) == (parse.tags, parse.deps, parse.heads):
        return parse
    return replace(parse, tags=tags, deps=deps, heads=heads)


def _is_disguised_verb(s: Syntax, i: int, first_tag: str) -> bool:
    """In "limits liability and caps damages", the parser joined two verbs where the tagger saw a noun."""
    if (
        s.subject(i) is not None
        or s.kids(i, *_NOUN_MODIFIERS)
        or s.auxiliaries(i)
        or s.lower[s.heads[i]] in lex.BE
    ):
        return False
    if s.tags[i] == "VB":
        return first_tag == "VBP" and s.subject(s.heads[i]) is not None and not s.has(i, ("please",))
    twins = {"VBZ": "NNS", "VB": "NN", "VBP": "NN"}
    return s.tags[i] == twins.get(first_tag) and s.word(i - 1) in ("and", "but", "or")


def _is_adverbial(s: Syntax, i: int) -> bool:
    """A last "conjunct" with no coordinator: "..., although it is slow" or "..., allowing it to run"."""
    first = s.words_under(i)[0]
    if s.word(s.previous_word(first)) in lex.COORDINATORS or s.lower[first] in lex.COORDINATORS:
        return False
    if s.is_clause(i):
        return bool(s.kids(i, "mark")) and s.lower[first] != "that"
    return s.form(i) == "VBG" and s.tags[s.heads[i]] != "VBG"

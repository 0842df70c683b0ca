"""Clause rules of DisSim's kind (Niklaus et al. 2019), written from its description.

They split coordinated clauses and verb phrases, adverbial clauses, relative clauses and reported speech, at
every depth. DisSim's rules for phrases that are not clauses are left out.
"""

from wrg.benchmarks.baselines.cutting import (
    inherited,
    parts,
    phrase,
    sentences,
    spell,
    tensed_conjuncts,
    trimmed,
)
from wrg.parse import Parse
from wrg.segment import lexicon as lex
from wrg.segment.rules.syntax import Syntax

_RELATIVE_TAGS = ("WDT", "WP", "WP$", "WRB")


def split(parse: Parse) -> list[str]:
    tree = Syntax(parse)
    cuts = tensed_conjuncts(tree) + [i for i in parse.words if _is_dependent_clause(tree, i)]
    if not cuts:
        return [parse.text]
    found = parts(tree, cuts)
    return sentences(_rephrase(tree, top, found) for top in found)


def _is_dependent_clause(tree: Syntax, i: int) -> bool:
    if tree.deps[i] == "ccomp":  # what is reported, or the first of two clauses with no conjunction
        return tree.is_finite(i) and (_is_reported(tree, i) or i < tree.heads[i])
    return tree.deps[i] in ("advcl", "relcl", "parataxis") and tree.is_finite(i)


def _is_reported(tree: Syntax, i: int) -> bool:
    """A statement, not a question, that is all the content of a verb of saying."""
    verb = tree.heads[i]
    is_question = tree.tags[tree.words_under(i)[0]] in ("WP", "WRB") or tree.has(i, ("if", "whether"))
    return tree.lower[verb] in lex.REPORTING_VERBS and not tree.kids(verb, "dobj") and not is_question


def _rephrase(tree: Syntax, top: int, found: dict[int, list[int]]) -> str:
    parse = tree.parse
    if tree.deps[top] == "relcl":
        return spell(parse, _with_antecedent(tree, top, found))
    cue = tree.opener(top) if top != parse.root else []
    text = spell(parse, inherited(tree, top, found) + [i for i in found[top] if i not in cue])
    reports = any(kid in found and _is_reported(tree, kid) for kid in tree.kids(top, "ccomp"))
    return f"This {'was' if tree.is_past(top) else 'is'} what {text}" if reports else text


def _with_antecedent(tree: Syntax, verb: int, found: dict[int, list[int]]) -> list[int]:
    """A relative clause with the noun in its pronoun's role: before the verb if subject, else after it."""
    tokens, noun = trimmed(tree.parse, found[verb]), phrase(tree, tree.heads[verb], found)
    pronoun = next(
        (i for i in tokens if i < verb and (tree.tags[i] in _RELATIVE_TAGS or tree.lower[i] == "that")), -1
    )
    before, rest = [i for i in tokens if i < pronoun], [i for i in tokens if i > pronoun]
    if pronoun >= 0 and tree.tags[pronoun] == "WRB":
        return rest
    if (
        pronoun >= 0
        and (subject := tree.subject(verb)) is not None
        and pronoun in tree.parse.subtree(subject)
    ):
        return before + noun + rest
    if before:
        return rest + before + noun
    return [i for i in rest if i <= verb] + noun + [i for i in rest if i > verb]

"""The decomposition parser's three rules (Gao, Chen and Passonneau 2019), on a dependency tree."""

from wrg.benchmarks.baselines.cutting import inherited, parts, sentences, spell, tensed_conjuncts
from wrg.parse import Parse
from wrg.segment.rules.syntax import Syntax

_SUBORDINATE = ("advcl", "relcl", "ccomp", "acl", "pcomp", "csubj", "csubjpass")


def verb_phrases(parse: Parse) -> list[str]:
    """`vp`: a sentence for each tensed conjunct of the main verb, with its subject."""
    tree = Syntax(parse)
    conjuncts = tensed_conjuncts(tree)
    return _cut(tree, [i for i in conjuncts if set(parse.ancestors(i)) <= {parse.root, *conjuncts}])


def subordinate_clauses(parse: Parse) -> list[str]:
    """`sbar`: a sentence for each outermost tensed subordinate clause, and one for the rest."""
    tree = Syntax(parse)
    clauses = _subordinate(tree)
    return _cut(tree, [i for i in clauses if set(parse.ancestors(i)).isdisjoint(clauses)])


def recursively(parse: Parse) -> list[str]:
    """`recur`: both rules, at every depth."""
    tree = Syntax(parse)
    return _cut(tree, tensed_conjuncts(tree) + _subordinate(tree))


def _subordinate(tree: Syntax) -> list[int]:
    return [i for i, dep in enumerate(tree.deps) if dep in _SUBORDINATE and tree.is_finite(i)]


def _cut(tree: Syntax, cuts: list[int]) -> list[str]:
    if not cuts:
        return [tree.parse.text]
    found = parts(tree, cuts)
    return sentences(
        spell(
            tree.parse, inherited(tree, top, found) + [i for i in tokens if i not in tree.kids(top, "mark")]
        )
        for top, tokens in found.items()
    )

"""Compose sentences from real phrases, rich in the constructions that prose shows too rarely.

A composed sentence is seldom sensible, but its tree is known, so the teacher's labels are exact.
"""

import random
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace

from wrg.benchmarks.recipe.lookalikes import Lookalikes
from wrg.benchmarks.recipe.trees import Node, Predicate, Stock, flatten
from wrg.benchmarks.recipe.verbs import COMMA, UnknownFormError, Verbs, coordinator, join
from wrg.parse import Parse
from wrg.segment import lexicon as lex

_LONGEST = 62
_SUBORDINATORS = {
    **{"because": 16, "although": 12, "though": 4, "even though": 4, "while": 8, "whereas": 4, "after": 8},
    **{"since": 4, "when": 7, "once": 2, "if": 8, "unless": 3, "until": 3, "before": 3, "as if": 1},
    **{"so that": 2, "even if": 1, "whenever": 1, "as": 2, "provided that": 1, "as though": 1},
}
_JOINTS = {
    **{", and": 28, "and": 20, ", but": 16, "but": 5, ";": 9, ",": 3, ", so": 7, ", yet": 2, "—": 1.5},
    **{"–": 1, "; however ,": 2, "; therefore ,": 1, "or": 1.5, ", or": 1.5},
}
_LIMITS = ("no", "no", "few", "only", "only two", "exactly three", "at most five", "hardly any", "very few")
_HEDGES = "allegedly reportedly apparently supposedly presumably".split()
_SAYING = "say say say claim believe deny report think argue warn insist allege doubt fear suspect".split()


def compose(stock: Stock, seed: int) -> Iterator[Parse]:
    """An endless stream of sentences with their trees."""
    composer = _Composer(stock, random.Random(seed))
    while True:
        with suppress(UnknownFormError):
            tree = composer.sentence()
            if len(tree) <= _LONGEST:
                yield flatten(tree, capital=not composer.chance(0.03))


class _Composer:
    def __init__(self, stock: Stock, rng: random.Random) -> None:
        self.stock, self.rng = stock, rng
        plain = [p for p in stock.predicates if not any(node.dep == "ccomp" for node in p.rest)]
        self.short = [p for p in plain if sum(map(len, p.rest)) <= 5]
        self.transitive = [p for p in plain if p.rest and p.rest[0].dep == "dobj" and p.lemma != "have"]
        self.comments = [
            p for p in stock.predicates if p.lemma in lex.COMMENT_VERBS and p.rest and not p.passive
        ]
        self.lookalikes = Lookalikes(stock, rng)
        self.brief = self.past = False

    def chance(self, share: float) -> bool:
        return self.rng.random() < share

    def draw(self, weights: Mapping[str, float]) -> str:
        return self.rng.choices(list(weights), list(weights.values()))[0]

    def sentence(self) -> Node:
        self.brief, self.past = self.chance(0.45), self.chance(0.52)
        count = int(self.draw({"1": 60, "2": 34, "3": 6}))
        clauses = [self.clause(1 if count == 1 else 0.45) for _ in range(count)]
        if self.chance(0.025):
            clauses[-1] = self.lookalikes.elliptical(self.past)
        if self.chance(0.03):
            orders = [self.lookalikes.order() for _ in range(self.rng.choice([1, 1, 2, 3]))]
            tree = join(orders if orders[1:] else [*orders, clauses[0]], [coordinator("and")])
        elif count == 3 and self.chance(0.5):
            tree = join(clauses, [COMMA] * self.chance(0.7) + [coordinator("and")])
        else:
            tree = clauses[-1]
            for clause in reversed(clauses[:-1]):
                tree = self.beside(clause, tree)
        if self.chance(0.06):
            tree = self.reported(tree)
        return tree if self.chance(0.03) else tree.after(Node(".", ".", "punct", glued=True))

    def beside(self, left: Node, right: Node) -> Node:
        marks = self.draw(_JOINTS).split()
        nodes = [_joint(mark) for mark in marks]
        if marks[-1] in ("and", "but", "yet", "or"):
            return left.after(*nodes, right.role("conj"))
        return right.before(left.role("ccomp"), *nodes)

    def reported(self, tree: Node) -> Node:
        speaker = self.predicate().subject
        verb = Verbs(self.stock, self.rng, speaker, self.past).phrase(
            Predicate(self.rng.choice(_SAYING), False, (), speaker), ""
        )
        verb = verb.before(speaker.role("nsubj"))
        if self.chance(0.35):
            return verb.before(tree.role("ccomp"), COMMA)
        return verb.after(tree.before(*[Node("that", "IN", "mark")] * self.chance(0.55)).role("ccomp"))

    def predicate(self, pool: list[Predicate] | None = None) -> Predicate:
        found = self.rng.choice(pool or (self.short if self.brief else self.stock.predicates))
        if found.rest and found.rest[-1].dep == "dobj" and self.chance(0.1):  # nouns, not verbs, are joined
            nouns = [found.rest[-1], *self.rng.choices(self.stock.objects, k=self.rng.choice([1, 1, 2]))]
            found = replace(found, rest=(*found.rest[:-1], join(nouns, [coordinator("and")])))
        return found

    def long_predicate(self) -> Predicate:
        found = self.predicate()
        return self.lookalikes.commented(found) if not self.brief and self.chance(0.12) else found

    def clause(self, richness: float) -> Node:
        """A subject and its verbs. `richness` scales the chance of each further construction."""
        first = self.long_predicate()
        subject = self.subject(first.subject, richness)
        verb = self.verbs(first, subject, 0.6 * richness)
        if self.chance(0.16 * richness):
            verb = self.final_relative(verb)
        verb = verb.before(subject.role("nsubjpass" if first.passive else "nsubj"))
        if self.chance(0.2 * richness + 0.03):
            verb = verb.before(self.rng.choice(self.stock.fronted), *[COMMA] * self.chance(0.8))
        elif self.chance(0.015):
            verb = verb.before(Node(self.rng.choice(_HEDGES), "RB", "advmod"), COMMA)
        elif self.chance(0.015):
            verb = verb.before(self.lookalikes.inverted_condition(), COMMA)
        elif self.chance(0.02):
            verb = verb.before(self.lookalikes.participle("advcl"), COMMA)
        return self.subordinate(verb, richness) if self.chance(0.3 * richness) else verb

    def verbs(self, first: Predicate, subject: Node, share: float) -> Node:
        verbs = Verbs(self.stock, self.rng, subject, self.past != self.chance(0.08))
        if not self.chance(share):
            return verbs.phrase(first, negated=self.chance(0.07))
        more = int(self.draw({"1": 70, "2": 25, "3": 5}))
        if not first.passive and self.chance(0.11):
            return verbs.shared_object([self.predicate(self.transitive) for _ in range(more + 1)])
        others = [self.long_predicate() for _ in range(more)]
        for n in range(more):  # passives tend to follow passives
            while first.passive and not others[n].passive and self.chance(0.8):
                others[n] = self.predicate()
        return verbs.coordination([first, *others])

    def subject(self, noun: Node, richness: float) -> Node:
        if noun.tag == "PRP":
            return noun
        if noun.tag == "NNS" and self.chance(0.1):
            words = self.rng.choice(_LIMITS).split()
            bare = replace(noun, left=tuple(kid for kid in noun.left if kid.dep in ("amod", "compound")))
            return bare.before(*(Node(word, "DT", "det") for word in words))
        if self.chance(0.2 * richness):
            return noun.after(COMMA, self.relative(noun, self.pronoun(noun)), COMMA)
        if self.chance(0.04 if self.brief else 0.17):
            return self.lookalikes.described(noun)
        if self.chance(0.025):
            return noun.after(COMMA, self.lookalikes.oblique_relative(self.past), COMMA)
        if self.chance(0.07) and not noun.tag.startswith("NNP"):
            return noun.after(self.relative(noun, self.rng.choice(["that", "that", "who", "which"])))
        return noun

    def pronoun(self, noun: Node) -> str:
        is_person = noun.tag == "NNP" or noun.word.endswith(("er", "ers", "or", "ors", "ist", "ists", "ians"))
        return "who" if self.chance(0.75 if is_person else 0.1) else "which"

    def relative(self, noun: Node, pronoun: str, pool: list[Predicate] | None = None) -> Node:
        predicate = self.predicate(pool)
        subject = Node(
            pronoun, "WP" if pronoun == "who" else "WDT", "nsubjpass" if predicate.passive else "nsubj"
        )
        return self.verbs(predicate, noun, 0.13).before(subject).role("relcl")

    def final_relative(self, verb: Node) -> Node:
        """Hang a relative clause from the last object, or from the whole clause."""
        last = verb.right[-1] if verb.right else None
        if last is None:
            return verb
        if last.dep in ("prep", "agent", "conj") and not last.tag.startswith("NN"):
            return replace(verb, right=(*verb.right[:-1], self.final_relative(last)))
        if verb.tag.startswith("VB") and self.chance(0.25):
            pool = [self.lookalikes.verdict()] if self.chance(0.2) else self.comments
            comment = self.relative(Node("it", "PRP", "nsubj"), "which", pool)
            return verb.after(COMMA, comment.role("advcl"))
        if not last.tag.startswith("NN") or last.dep not in ("dobj", "pobj"):
            return verb
        if self.chance(0.2):
            last = last.after(self.relative(last, self.rng.choice(["that", "that", "who", "which"])))
        elif self.chance(0.12):
            last = last.after(COMMA, self.lookalikes.oblique_relative(self.past))
        else:
            last = last.after(COMMA, self.relative(last, self.pronoun(last)))
        return replace(verb, right=(*verb.right[:-1], last))

    def subordinate(self, verb: Node, richness: float) -> Node:
        words = self.draw(_SUBORDINATORS).split()
        marks = [Node(w, "WRB", "advmod") if w.startswith("when") else Node(w, "IN", "mark") for w in words]
        clause = self.clause(0.25 * richness).before(*marks).role("advcl")
        if self.chance(0.45) and words[0] not in ("so", "as"):
            return verb.before(clause, *[COMMA] * self.chance(0.9))
        paused = self.chance(
            0.7 if words[-1] in ("although", "though", "whereas", "while", "since") else 0.12
        )
        return _at_end(verb, (*[COMMA] * paused, clause))


def _at_end(verb: Node, nodes: tuple[Node, ...]) -> Node:
    """Attach to the last verb of a coordination."""
    if verb.right and verb.right[-1].dep == "conj":
        return replace(verb, right=(*verb.right[:-1], _at_end(verb.right[-1], nodes)))
    return verb.after(*nodes)


def _joint(mark: str) -> Node:
    if not mark.isalpha():
        return Node(mark, "," if mark == "," else ":", "punct", glued=mark in ",;")
    return coordinator(mark) if mark in lex.COORDINATORS else Node(mark, "RB", "advmod")

"""Phrases that look like clauses but stay in place: asides, ellipses, and conditions without "if"."""

import random
from dataclasses import replace

from wrg.benchmarks.recipe.trees import Node, Predicate, Stock
from wrg.benchmarks.recipe.verbs import COMMA, Verbs, coordinator, is_plural, join
from wrg.segment import lexicon as lex

_DASH = Node("—", ":", "punct")
_VERDICTS = sorted(
    lex.COMMENT_WORDS & {*"odd good rare true fine sad unfair annoying helpful lucky awkward".split()}
)


class Lookalikes:
    def __init__(self, stock: Stock, rng: random.Random) -> None:
        self.stock, self.rng = stock, rng
        complete = [p for p in stock.predicates if p.rest and p.lemma != "be" and sum(map(len, p.rest)) < 12]
        self.passives = [p for p in complete if p.passive]
        self.with_agents = [p for p in self.passives if p.rest[0].dep == "agent"]
        self.actives = [p for p in complete if not p.passive]
        self.transitives = [
            p for p in self.actives if p.rest[0].dep == "dobj" and p.rest[0].tag.startswith("NN")
        ]
        self.descriptions = [
            noun for noun in stock.objects if noun.left and noun.left[0].word in ("a", "an", "the")
        ]

    def _verb(self, predicate: Predicate, tag: str, dep: str) -> Node:
        word = Verbs(self.stock, self.rng, predicate.subject, False).inflect(predicate.lemma, tag)
        return Node(word, tag, dep, (), predicate.rest)

    def participle(self, dep: str) -> Node:
        """ "built of stone", "leaving no trace", or two of a kind."""
        # After a verb, only "by" tells a senseless participle from a past tense.
        passives = self.with_agents if dep == "advcl" else self.passives
        pool, tag = (passives, "VBN") if self.rng.random() < 0.55 else (self.actives, "VBG")
        verbs = [self._verb(self.rng.choice(pool), tag, dep) for _ in range(1 + (self.rng.random() < 0.15))]
        return join(verbs, [coordinator("and")])

    def described(self, noun: Node) -> Node:
        """A subject with an appositive or a participle."""
        kind = self.rng.random()
        if kind < 0.2:
            return noun.after(self.participle("acl"))
        aside = self.participle("acl") if kind < 0.55 else self.rng.choice(self.descriptions).role("appos")
        if aside.dep == "appos" and not aside.right and self.rng.random() < 0.4:
            aside = aside.after(self.participle("acl"))
        mark = _DASH if self.rng.random() < 0.1 else COMMA
        return noun.after(mark, aside, mark)

    def commented(self, predicate: Predicate) -> Predicate:
        return replace(predicate, rest=(*predicate.rest, COMMA, self.participle("advcl")))

    def oblique_relative(self, past: bool) -> Node:
        """ "which we bought", "where they met", "whose mill burned"."""
        predicate = self.rng.choice(self.transitives)
        subject, word = (
            predicate.subject.role("nsubj"),
            self.rng.choice(["which", "which", "whom", "where", "whose"]),
        )
        if word in ("which", "whom"):
            predicate = replace(predicate, rest=predicate.rest[1:])
        verb = Verbs(self.stock, self.rng, subject, past).phrase(predicate).role("relcl")
        if word == "whose" and subject.tag in ("NN", "NNS"):
            return verb.before(replace(subject, left=(Node(word, "WP$", "poss"),)))
        pronoun = (
            Node("where", "WRB", "advmod")
            if word[2] in "eo" and word != "whom"
            else Node(word, "WDT", "dobj")
        )
        return verb.before(pronoun, subject)

    def verdict(self) -> Predicate:
        """What follows "which" in "..., which was odd"."""
        return Predicate(
            "be", False, (Node(self.rng.choice(_VERDICTS), "JJ", "acomp"),), Node("it", "PRP", "nsubj")
        )

    def elliptical(self, past: bool) -> Node:
        """ "Ana won gold, but Ben did not", and "Ana won gold and Ben silver"."""
        first, second = self.rng.choices(self.transitives, k=2)
        verb = Verbs(self.stock, self.rng, first.subject, past).phrase(first, negated=self.rng.random() < 0.2)
        other = second.subject.role("nsubj")
        if self.rng.random() < 0.3 and other.tag != "PRP":
            joint, tail = [coordinator("and")], second.rest[0].before(other)
        else:
            do = Node(
                "did" if past else "do" if is_plural(other) else "does", "VBD" if past else "VBZ", "conj"
            )
            auxiliary = next((node for node in verb.left if node.tag == "MD"), do)
            denies = not any(node.dep == "neg" for node in verb.left)
            tail = auxiliary.before(other).after(*[Node("not", "RB", "neg")] * denies)
            joint = [COMMA, coordinator("but")]
        return verb.before(first.subject.role("nsubj")).after(*joint, tail.role("conj"))

    def inverted_condition(self) -> Node:
        """ "had she called", "should it fail"."""
        predicate = self.rng.choice(self.actives)
        word, tag, form = self.rng.choice([("had", "VBD", "VBN"), ("should", "MD", "VB")])
        return self._verb(predicate, form, "advcl").before(
            Node(word, tag, "aux"), predicate.subject.role("nsubj")
        )

    def order(self) -> Node:
        return self._verb(self.rng.choice(self.actives), "VB", "ROOT")

"""Verb phrases, alone and coordinated, in any tense."""

import random
from dataclasses import replace

from wrg.benchmarks.recipe.trees import Node, Predicate, Stock
from wrg.segment import lexicon as lex

COMMA = Node(",", ",", "punct", glued=True)

_MODALS = "will will will may might could can should must would".split()
_ADVERBS = "then later also soon quickly still now eventually finally immediately".split()
_SHARED_ADVERBS = "reportedly allegedly probably apparently supposedly usually often always sometimes".split()
_CHAINS = {"": 56, "modal": 20, "have": 13, "be": 6, "modal have": 3, "have be": 2}
_NEXT_FORM = {"modal": "VB", "have": "VBN", "be": "VBG", "passive": "VBN", "do": "VB"}
_BE = {"VB": "be", "VBN": "been", "VBG": "being", "VBZ": "is", "VBP": "are", "VBD": "was"}


class UnknownFormError(Exception):
    """The prose never showed this verb in the form that is needed."""


def coordinator(word: str) -> Node:
    return Node(word, "CC", "cc")


def is_plural(subject: Node) -> bool:
    joined = any(kid.dep == "conj" for kid in subject.right)
    return joined or subject.tag in ("NNS", "NNPS") or subject.word.lower() in ("i", "you", "we", "they")


class Verbs:
    """Makes the verb phrases of one subject."""

    def __init__(self, stock: Stock, rng: random.Random, subject: Node, past: bool) -> None:
        self.stock, self.rng, self.subject = stock, rng, subject
        self.tense = "VBD" if past else "VBP" if is_plural(subject) else "VBZ"

    def phrase(self, predicate: Predicate, chain: str | None = None, negated: bool = False) -> Node:
        """A tensed verb phrase. `chain` names its auxiliaries; by default they are drawn."""
        chain = self._chain() if chain is None else chain
        links = chain.split() + ["passive"] * predicate.passive
        if "be" in links and predicate.lemma == "be":
            links.remove("be")
        if negated and not links and predicate.lemma != "be":
            links = ["do"]
        form, left = self.tense, []
        for link in links:
            lemma = "be" if link == "passive" else link
            word = self.rng.choice(_MODALS) if link == "modal" else self.inflect(lemma, form)
            left.append(
                Node(word, "MD" if link == "modal" else form, "auxpass" if link == "passive" else "aux")
            )
            form = _NEXT_FORM[link]
        verb = Node(self.inflect(predicate.lemma, form), form, "ROOT", tuple(left), predicate.rest)
        return self._negate(verb) if negated else verb

    def coordination(self, predicates: list[Predicate]) -> Node:
        """Two or more verb phrases under the first."""
        rng = self.rng
        negated = rng.random() < 0.13
        choices = {"or": 4, "but": 4, "and": 2} if negated else {"and": 78, "but": 15, "or": 5, "yet": 2}
        word = rng.choices(list(choices), list(choices.values()))[0]
        word = "and" if len(predicates) > 2 and word in ("but", "yet") and not negated else word
        first = self.phrase(predicates[0], negated=negated)
        shares = rng.random() < (0.75 if word in ("and", "or") else 0.2) and any(
            n.dep != "neg" for n in first.left
        )
        rest = [self._bare(first, p) if shares else self._follower(p) for p in predicates[1:]]
        verbs = [first, *rest]
        if rng.random() < 0.11:
            verbs[0] = replace(first, left=(*first.left[:1], self._adverb(_SHARED_ADVERBS), *first.left[1:]))
        if rng.random() < 0.12:
            verbs[-1] = verbs[-1].before(self._adverb(_ADVERBS))
        joint = [COMMA] * (rng.random() < (0.45 if len(verbs) > 2 else 0.15)) + [coordinator(word)]
        if len(verbs) == 2 and not negated and rng.random() < 0.06:
            verbs[0], joint = self._correlate(verbs[0])
        return join(verbs, joint)

    def shared_object(self, predicates: list[Predicate]) -> Node:
        """ "wrote and directed the film"."""
        first = self.phrase(replace(predicates[0], rest=()))
        verbs = [first, *(self._bare(first, replace(p, rest=())) for p in predicates[1:])]
        verbs[-1] = verbs[-1].after(*predicates[-1].rest)
        return join(verbs, [coordinator("and")])

    def _follower(self, predicate: Predicate) -> Node:
        return self.phrase(predicate, None if self.rng.random() < 0.3 else "", self.rng.random() < 0.06)

    def _bare(self, first: Node, predicate: Predicate) -> Node:
        """A verb phrase that leans on the auxiliaries of `first`."""
        passive = next((node for node in first.left if node.dep == "auxpass"), None)
        form = passive.tag if passive and not predicate.passive else first.tag
        if predicate.passive and not passive:
            auxiliary = Node(self.inflect("be", form), form, "auxpass")
            return Node(self.inflect(predicate.lemma, "VBN"), "VBN", "conj", (auxiliary,), predicate.rest)
        return Node(self.inflect(predicate.lemma, form), form, "conj", (), predicate.rest)

    def _correlate(self, verb: Node) -> tuple[Node, list[Node]]:
        opener, joint = self.rng.choice([("either", "or"), ("neither", "nor"), *[("not only", "but")] * 2])
        nodes = [Node(word, "RB" if joint == "but" else "CC", "preconj") for word in opener.split()]
        also = [Node("also", "RB", "advmod")] * (joint == "but")
        return replace(verb, left=(*verb.left, *nodes)), [coordinator(joint), *also]

    def _negate(self, verb: Node) -> Node:
        first = verb.left[0].word if verb.left else verb.word
        negation = Node("never" if first not in lex.DO and self.rng.random() < 0.12 else "not", "RB", "neg")
        if first in lex.DO | {"is", "was", "has", "could", "should", "were"} and self.rng.random() < 0.3:
            negation = Node("n't", "RB", "neg", glued=True)
        if not verb.left:
            return replace(verb, right=(negation, *verb.right))
        glued = first == "can" and negation.word == "not"
        return replace(
            verb, left=(verb.left[0], replace(negation, glued=negation.glued or glued), *verb.left[1:])
        )

    def _chain(self) -> str:
        chain = self.rng.choices(list(_CHAINS), list(_CHAINS.values()))[0]
        return "" if self.tense == "VBD" and self.rng.random() < 0.65 else chain

    def _adverb(self, words: list[str]) -> Node:
        return Node(self.rng.choice(words), "RB", "advmod")

    def inflect(self, lemma: str, tag: str) -> str:
        if lemma == "be":
            if self.subject.word == "I" and tag in ("VBP", "VBD"):
                return "am" if tag == "VBP" else "was"
            return "were" if tag == "VBD" and is_plural(self.subject) else _BE[tag]
        forms = self.stock.forms.get(lemma, {})
        twin = forms.get({"VBD": "VBN", "VBN": "VBD"}.get(tag, ""), "")
        if form := forms.get(tag) or (twin.endswith("ed") and twin):
            return form
        if tag == "VBZ" and lemma[-1] not in "shxyzo":
            return lemma + "s"
        raise UnknownFormError


def join(items: list[Node], joint: list[Node]) -> Node:
    """Chain the items as spaCy does, each under the one before. `joint` comes before the last."""
    chain = items[-1]
    for n, item in enumerate(reversed(items[:-1])):
        closes = n or (item.right and item.right[-1].dep == "advcl" and joint[0] != COMMA)
        chain = item.after(*[COMMA] * bool(closes), *([] if n else joint), chain.role("conj"))
    return chain

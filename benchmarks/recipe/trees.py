"""Phrases as dependency trees that can be lifted from one sentence and put into another."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from spacy.tokens import Doc, Token

from wrg.parse import FINITE_TAGS, Parse
from wrg.segment import lexicon as lex

_COMPLEMENTS = frozenset(
    {
        "dobj",
        "dative",
        "attr",
        "acomp",
        "oprd",
        "prep",
        "agent",
        "prt",
        "advmod",
        "npadvmod",
        "xcomp",
        "ccomp",
    }
)
_LONGEST_PREDICATE = 22


@dataclass(frozen=True)
class Node:
    """A word with its dependents. `glued` means that no space comes before it."""

    word: str
    tag: str
    dep: str
    left: tuple["Node", ...] = ()
    right: tuple["Node", ...] = ()
    glued: bool = False

    def role(self, dep: str) -> "Node":
        return replace(self, dep=dep)

    def before(self, *nodes: "Node") -> "Node":
        return replace(self, left=(*nodes, *self.left))

    def after(self, *nodes: "Node") -> "Node":
        return replace(self, right=(*self.right, *nodes))

    def __len__(self) -> int:
        return 1 + sum(map(len, self.left + self.right))


@dataclass(frozen=True)
class Predicate:
    """A verb's lemma and what follows it, with the subject it was found with."""

    lemma: str
    passive: bool
    rest: tuple[Node, ...]
    subject: Node


@dataclass
class Stock:
    """Phrases to compose with, and each verb's forms by tag."""

    predicates: list[Predicate] = field(default_factory=list)
    fronted: list[Node] = field(default_factory=list)
    objects: list[Node] = field(default_factory=list)
    forms: dict[str, dict[str, str]] = field(default_factory=dict)


def take_stock(docs: Iterable[Doc]) -> Stock:
    """The phrases of main clauses. A sentence given twice counts twice."""
    stock = Stock()
    seen: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for doc in docs:
        for token in doc:
            if token.tag_.startswith("VB") and token.text.isalpha():
                seen[token.lemma_, token.tag_][token.text.lower()] += 1
        if doc[0].text[0].isupper() and doc[-1].text == "." and not set(doc.text) & set('"“”'):
            _add_phrases(stock, next(token for token in doc if token.dep_ == "ROOT"))
    for (lemma, tag), counts in seen.items():
        stock.forms.setdefault(lemma, {"VB": lemma, "VBP": lemma})[tag] = counts.most_common(1)[0][0]
    return stock


def _add_phrases(stock: Stock, root: Token) -> None:
    subject = next((kid for kid in root.lefts if kid.dep_ in ("nsubj", "nsubjpass")), None)
    if (
        subject is None
        or not root.tag_.startswith("VB")
        or subject.tag_ not in ("NN", "NNS", "NNP", "NNPS", "PRP")
    ):
        return
    if not _is_plain(subject, 12) or any(token.tag_ in FINITE_TAGS for token in subject.subtree):
        return
    for kid in root.lefts:
        if kid.dep_ == "prep" and kid.i < subject.i and _is_plain(kid, 10):
            stock.fronted.append(_lift(kid))
    for verb in [root, *(kid for kid in root.conjuncts if kid.tag_.startswith("VB"))]:
        rest = list(_complements(verb))
        whole = all(kid in rest for kid in verb.rights if kid.dep_ in _COMPLEMENTS)
        if (
            whole
            and verb.lemma_.isalpha()
            and (rest or (verb is root and verb.lemma_ in lex.INTRANSITIVE_VERBS))
        ):
            passive = verb.tag_ == "VBN" and any(kid.dep_ == "auxpass" for kid in verb.lefts)
            if verb.tag_ != "VBN" or any(kid.dep_.startswith("aux") for kid in verb.lefts):
                stock.predicates.append(
                    Predicate(verb.lemma_, passive, tuple(map(_lift, rest)), _lift(subject))
                )
        stock.objects += [_lift(kid) for kid in rest if kid.dep_ == "dobj" and kid.tag_.startswith("NN")]


def _complements(verb: Token) -> Iterator[Token]:
    """What follows a verb without a gap, up to the next clause."""
    at, waiting = verb.i + 1, list[Token]()
    for kid in verb.rights:
        is_comment = kid.dep_ == "advcl" and not any(token.tag_ in FINITE_TAGS for token in kid.subtree)
        if kid.left_edge.i != at or kid.right_edge.i - verb.i > _LONGEST_PREDICATE:
            return
        at = kid.right_edge.i + 1
        if kid.text == "," and not waiting:
            waiting = [kid]
        elif (kid.dep_ in _COMPLEMENTS or is_comment) and _is_plain(kid, _LONGEST_PREDICATE):
            yield from (*waiting, kid)
            waiting = []
        else:
            return


def _is_plain(token: Token, longest: int) -> bool:
    """Contiguous, short, and not ending in a mark of the sentence around it."""
    size = token.right_edge.i - token.left_edge.i + 1
    return size == len(list(token.subtree)) <= longest and token.right_edge.text not in ",;:-–—.("


def _lift(token: Token) -> Node:
    word = token.text
    if token.i == 0 and not token.tag_.startswith("NNP") and word != "I" and word[1:] == word[1:].lower():
        word = word.lower()
    glued = token.i > 0 and not token.nbor(-1).whitespace_
    return Node(
        word, token.tag_, token.dep_, tuple(map(_lift, token.lefts)), tuple(map(_lift, token.rights)), glued
    )


def flatten(root: Node, capital: bool = True) -> Parse:
    """The sentence that a tree spells, with that tree as its parse."""
    nodes: list[Node] = []
    heads: list[int] = []

    def visit(node: Node) -> int:
        kids = [visit(kid) for kid in node.left]
        nodes.append(node)
        heads.append(place := len(heads))
        for kid in kids + [visit(kid) for kid in node.right]:
            heads[kid] = place
        return place

    visit(root.role("ROOT"))
    text, starts, ends = "", [], []
    for node in nodes:
        opens = not text or text == '"'
        word = node.word.capitalize() if opens and capital and node.word.islower() else node.word
        text += "" if opens or node.glued else " "
        starts.append(len(text))
        text += word
        ends.append(len(text))
    return Parse(text, starts, ends, [node.tag for node in nodes], [node.dep for node in nodes], heads)

"""Questions that the rules ask of a dependency tree."""

from collections.abc import Container
from dataclasses import dataclass, field

from wrg.marks import DASHES
from wrg.parse import AUXILIARIES, FINITE_TAGS, SUBJECTS, VERB_TAGS, Parse
from wrg.segment import lexicon as lex


@dataclass
class Cut:
    """A clause to split off: its verb, the connective to drop, and the tokens it needs from outside."""

    verb: int
    dropped: list[int] = field(default_factory=list)
    copied: list[int] = field(default_factory=list)


Verdict = Cut | str
"""A cut, or the reason to keep the clause where it is."""


class Syntax:
    """A `Parse`, with the grammar that the rules share."""

    def __init__(self, parse: Parse) -> None:
        self.parse = parse
        self.lower, self.tags, self.deps, self.heads = parse.lower, parse.tags, parse.deps, parse.heads

    def word(self, i: int) -> str:
        """The token in lower case; empty beyond either end."""
        return self.lower[i] if 0 <= i < len(self.lower) else ""

    def kids(self, i: int, *deps: str) -> list[int]:
        return [kid for kid in self.parse.children[i] if self.deps[kid] in deps]

    def words_under(self, i: int) -> list[int]:
        return [t for t in self.parse.subtree(i) if self.parse.is_word[t]] or [i]

    def has(self, i: int, words: Container[str]) -> bool:
        """Whether a direct dependent is one of `words`."""
        return any(self.lower[kid] in words for kid in self.parse.children[i])

    def subject(self, verb: int) -> int | None:
        return next((kid for kid in self.parse.children[verb] if self.deps[kid] in SUBJECTS), None)

    def auxiliaries(self, verb: int) -> list[int]:
        return [kid for kid in self.parse.children[verb] if self.deps[kid] in AUXILIARIES and kid < verb]

    def first_verb(self, verb: int) -> int:
        """The word that carries the tense, if any does."""
        return min([verb, *self.auxiliaries(verb)])

    def form(self, verb: int) -> str:
        return self.tags[self.first_verb(verb)]

    def is_verb(self, i: int) -> bool:
        return self.tags[i] in VERB_TAGS

    def is_finite(self, verb: int) -> bool:
        return self.is_verb(verb) and self.form(verb) in FINITE_TAGS

    def is_clause(self, verb: int) -> bool:
        """Tensed, with a subject. Taggers often take a present or past tense for its bare twin."""
        if self.subject(verb) is None:
            return False
        return self.is_finite(verb) or (self.form(verb) == "VB" and self.deps[verb] in ("conj", "ROOT"))

    def is_imperative(self, verb: int) -> bool:
        if self.subject(verb) is not None or not self.is_verb(verb):
            return False
        return self.form(verb) == "VB" or self.lower[self.first_verb(verb)] == "do"

    def is_bare(self, verb: int) -> bool:
        """Nothing but a particle lies between it and the next conjunct."""
        return all(
            self.deps[k] in ("prt", "cc", "conj", "punct") for k in self.parse.children[verb] if k > verb
        )

    def is_past(self, verb: int) -> bool:
        return self.form(verb) == "VBD"

    def is_inverted(self, verb: int) -> bool:
        subject, first = self.subject(verb), self.first_verb(verb)
        return subject is not None and first < subject and self.lower[first] in lex.AUXILIARY_WORDS

    def modal(self, verb: int) -> str | None:
        first = self.first_verb(verb)
        return self.lower[first] if self.tags[first] == "MD" else None

    def is_passive(self, verb: int) -> bool:
        return bool(self.kids(verb, "auxpass", "nsubjpass"))

    def negation(self, verb: int) -> list[int]:
        """The words that negate a verb. "Not only" does not."""
        found = []
        for kid in self.kids(verb, "neg", "advmod"):
            if self.lower[kid] in lex.NEGATIONS | lex.NEAR_NEGATIONS and self.word(kid + 1) != "only":
                found.append(kid)
            elif self.lower[kid] == "longer" and self.word(kid - 1) == "no":
                found += [kid - 1, kid]
        return found

    def is_elliptical(self, verb: int) -> bool:
        """An auxiliary that stands for a missing phrase: "but Ben didn't", "and so did I"."""
        word = self.lower[verb]
        if self.tags[verb] == "MD" or any(self.word(k) == "to" for k in self.kids(verb, "xcomp")):
            return True
        if word not in lex.AUXILIARY_WORDS:
            return False
        if self.word(self.first_verb(verb) - 1) in ("so", "neither", "nor") and self.is_inverted(verb):
            return True
        if self.kids(verb, "dobj", "attr", "acomp", "xcomp", "ccomp", "oprd") or self.is_passive(verb):
            return False
        rest = [k for k in self.kids(verb, "prep", "advmod", "npadvmod", "prt", "dep") if k > verb]
        rest = [k for k in rest if self.lower[k] not in ("too", "either", "so", "also", "yet", "anymore")]
        return not rest or word in lex.HAVE - lex.BE

    def is_attribution(self, verb: int) -> bool:
        """A verb of saying with no content of its own after it: "..., officials said"."""
        if self.lower[verb] not in lex.REPORTING_VERBS:
            return False
        if self.is_passive(verb):
            return self.word(self.subject(verb) or 0) in ("it", "i", "we") and not self.kids(
                verb, "xcomp", "prep"
            )
        if any(kid > verb for kid in self.kids(verb, "ccomp", "xcomp", "acomp", "oprd")):
            return False
        if self.lower[verb] in ("tell", "tells", "told", "warned", "asked", "say", "says", "said"):
            return not self.kids(verb, "dative")
        return not self.kids(verb, "dobj")

    def opener(self, verb: int) -> list[int]:
        """The words that subordinate a clause: "because", "even though", "so that"."""
        words = self.words_under(verb)
        marks = [
            kid
            for kid in self.parse.children[verb]
            if kid < verb
            and (self.deps[kid] == "mark" or self.tags[kid] == "WRB" or self.lower[kid] in ("once", "so"))
        ]
        subject = self.subject(verb)
        spliced = min(self.kids(verb, "ccomp"), default=verb)  # in "A, so B", the "so" does not open both
        marks = [mark for mark in marks if mark < spliced and (subject is None or mark < subject)]
        return [i for i in words if marks and i <= marks[-1]]

    def previous_word(self, i: int) -> int:
        """The nearest word to the left, or -1."""
        i -= 1
        while i >= 0 and not self.parse.is_word[i]:
            i -= 1
        return i

    def pause_before(self, i: int) -> str:
        """The strongest mark between a token and the word before: one of `;`, `:`, `-`, `,`, or nothing."""
        marks = "".join(self.lower[self.previous_word(i) + 1 : i])
        if any(dash in marks for dash in DASHES):
            marks += "-"
        return next((mark for mark in ";:-," if mark in marks), "")


def is_limiting(words: list[str]) -> bool:
    """Whether a noun phrase denies or caps what is said of it: no, few, only, exactly two, at most one."""
    if not words:
        return False
    if words[0] in lex.NEGATIVE_PRONOUNS | {
        "only",
        "not",
        "exactly",
        "precisely",
        "hardly",
        "scarcely",
        "barely",
    }:
        return True
    head = words[:3]
    if "few" in head and not {"a", "the", "these", "those"} & set(head[: head.index("few")]):
        return True
    if words[0] in ("almost", "virtually", "nearly", "very") and set(head) & {
        "little",
        *lex.NEGATIVE_PRONOUNS,
    }:
        return True
    return words[0] == "fewer" or words[:2] in (
        ["at", "most"],
        ["less", "than"],
        ["just", "one"],
        ["just", "two"],
        ["up", "to"],
        ["little", "of"],
    )

"""Coordination: clauses side by side, and verb phrases that share a subject."""

from dataclasses import dataclass, field

from wrg.segment import lexicon as lex
from wrg.segment.rules import sharing
from wrg.segment.rules.subordination import limits_of, subordinate
from wrg.segment.rules.syntax import Cut, Syntax, Verdict, is_limiting


@dataclass
class Conjunct:
    """One verb of a coordination, with what it has or inherits."""

    verb: int
    leader: int
    """The verb that has this one's subject as its own."""
    subject: list[int]
    joint: list[int] = field(default_factory=list)
    """The coordinator and linking adverbs before it."""
    pause: str = ""
    conjunction: str = ""
    """Its coordinator, or in a list the one that closes the list."""
    auxiliaries: list[int] = field(default_factory=list)
    negation: list[int] = field(default_factory=list)
    adverbs: list[int] = field(default_factory=list)


def joint_after(s: Syntax, last: int) -> tuple[list[int], str]:
    """The connective words that follow the word `last`, and the pause before them."""
    following = [i for i in s.parse.words if i > last]
    joint = []
    for i in following:
        is_degree = s.lower[i] in ("so", "however", "yet", "thus") and not s.is_verb(s.heads[i])
        if s.lower[i] not in lex.COORDINATORS | lex.LINKERS or (is_degree and s.deps[i] != "cc"):
            break
        joint.append(i)
    return joint, s.pause_before(following[0]) if following else ""


def joint_before(s: Syntax, verb: int) -> tuple[list[int], str]:
    """The connective words that open the clause of `verb`, and the pause before them."""
    last = s.previous_word(s.words_under(verb)[0])
    if s.word(last) == "also" and s.word(last - 1) == "but":
        last -= 1
    while last > 0 and s.lower[last] in lex.COORDINATORS | lex.LINKERS:
        last = s.previous_word(last)
    return joint_after(s, last)


def side_by_side(s: Syntax, left: int, right: int, joint: list[int], pause: str) -> str | None:
    """Why two clauses, each with its own subject, must stay together; None if they need not."""
    words = [s.lower[i] for i in joint]
    if {"or", "nor"} & set(words) or s.has(right, lex.ALTERNATIVES) or s.has(left, ("either", "neither")):
        return "alternative"
    if "&" in words or (not words and pause not in (",", ";", "-")):
        return "subordinate"
    if s.is_elliptical(right) or s.is_elliptical(left):
        return "ellipsis"
    if _opens_with_comparative(s, left) and _opens_with_comparative(s, right):
        return "comparative"
    if s.is_inverted(left) and not (s.is_inverted(right) and "?" in s.lower):
        return "question" if "?" in s.lower else "conditional" if pause != ";" else None
    if pause == ";":
        return None
    if words == ["so"] and not pause and (s.modal(right) or s.is_imperative(left)):
        return "nonfactual"
    if (
        s.is_imperative(left)
        and s.is_clause(right)
        and (words == ["and"] or (not words and s.modal(right)))
        and _is_threat(s, left, right)
    ):
        return "conditional"
    contrast = bool({"but", "yet", "so", "however"} & set(words)) and s.modal(right) not in ("would", "'d")
    if not contrast and any(limit < left for limit in limits_of(s, left)):
        return "conditional"
    if not contrast and not pause and any(limit > right for limit in _conditions(s, right)):
        return "conditional"
    return "reported" if _has_trailing_source(s, right) and not contrast else None


def _opens_with_comparative(s: Syntax, verb: int) -> bool:
    front = [i for kid in s.parse.children[verb] if s.deps[kid] != "ccomp" for i in s.words_under(kid)[:1]]
    return any(i < verb - 1 and s.lower[i] == "the" and s.tags[i + 1] in ("JJR", "RBR") for i in front)


def _is_threat(s: Syntax, order: int, outcome: int) -> bool:
    """ "Move and I shoot" is a condition; "Please call, and I will explain" is a request."""
    return not s.has(order, ("please",)) and not s.is_past(outcome)


def _conditions(s: Syntax, verb: int) -> list[int]:
    """Limits that may reach back over "and". A past "when" and any "until" date only their own verb."""
    found = []
    for limit in limits_of(s, verb):
        opener = {s.lower[i] for i in s.opener(limit)}
        dates = s.is_past(verb) or not opener & {"when", "whenever", "once"}
        is_time = s.deps[limit] == "advcl" and subordinate(s, limit, verb) == "time"
        if not (is_time and dates) and "even" not in opener:
            found.append(limit)
    return found


def _has_trailing_source(s: Syntax, verb: int) -> bool:
    """ ", according to the police", wherever the parser hung it."""
    return any(s.lower[i] == "according" and s.pause_before(i) for i in s.parse.words if i > verb)


class Coordination:
    """The verbs coordinated with `first`, and a verdict on each.

    `subject` stands in for a relative pronoun; `first_copies` is what `first` needs from later verbs.
    """

    def __init__(self, s: Syntax, first: int, subject: list[int] | None = None) -> None:
        self.s, self.first, self.antecedent = s, first, subject
        self.members = {first: self._leader(first)}
        self.verdicts: dict[int, Verdict] = {}
        self.first_copies: list[int] = []
        verbs = [first]
        for verb in verbs:
            verbs += [kid for kid in s.kids(verb, "conj") if kid > verb and s.lower[kid] != "according"]
        self.verbs = sorted(verbs)
        joints = {verb: joint_before(s, verb) for verb in self.verbs[1:]}
        for n, verb in enumerate(self.verbs[1:], 1):
            later = (joints[v][0] for v in self.verbs[n:] if joints[v][0])
            conjunction = next((s.lower[joint[0]] for joint in later), "")
            self.verdicts[verb] = self._judge(verb, *joints[verb], conjunction)
        self._keep_lists_together()
        self._share_objects()

    def _leader(self, verb: int) -> Conjunct:
        s = self.s
        own = s.subject(verb)
        subject = [] if own is None else s.words_under(own)
        if self.antecedent is not None and own is not None and s.lower[own] in lex.RELATIVE_PRONOUNS:
            subject = self.antecedent
        return Conjunct(verb, verb, subject, auxiliaries=self._chain(verb), negation=s.negation(verb))

    def _chain(self, verb: int) -> list[int]:
        """A copula serves a later participle too: "is small and built of stone"."""
        return self.s.auxiliaries(verb) + ([verb] if self.s.lower[verb] in lex.BE else [])

    def _judge(self, verb: int, joint: list[int], pause: str, conjunction: str) -> Verdict:
        s = self.s
        before = self.members[s.heads[verb]]
        new_order = (
            s.is_imperative(verb)
            and not s.is_imperative(before.leader)
            and (sharing.shared_auxiliaries(s, verb, before.auxiliaries) is None or s.has(verb, ("please",)))
        )
        leads = s.subject(verb) is not None or new_order
        member = self._leader(verb) if leads else Conjunct(verb, before.leader, before.subject)
        member.joint, member.pause, member.conjunction = joint, pause, conjunction
        self.members[verb] = member
        if not s.is_verb(verb) or not s.is_verb(before.verb):
            return "ellipsis"
        if new_order and not pause and not s.has(verb, ("please",)) and conjunction == "and":
            return "fragment"
        return self._clause(member, before) if leads else self._phrase(member, before)

    def _clause(self, member: Conjunct, before: Conjunct) -> Verdict:
        s, verb = self.s, member.verb
        if not s.is_clause(verb) and not s.is_imperative(verb):
            return "ellipsis"
        if member.conjunction in ("or", "nor") and member.pause != ";":
            return "alternative"
        reason = side_by_side(s, before.leader, verb, member.joint, member.pause)
        opener = [i for i in s.opener(verb) if i not in member.joint]
        repeated = [s.lower[i] for i in opener] == [s.lower[i] for i in s.opener(self.first)]
        if reason or (opener and not repeated and not s.is_inverted(verb)):
            return reason or "subordinate"
        start = next(i for i in s.words_under(verb) if i not in member.joint)
        if member.subject is self.antecedent:
            return Cut(verb, [*member.joint, start], member.subject)
        if s.tags[start] in ("WDT", "WP", "WP$") and s.heads[start] == verb and "?" not in s.lower:
            return "relative"
        close = not member.pause and member.conjunction == "and" and not sharing.fronted_phrases(s, verb)
        copied = [
            i
            for phrase in sharing.fronted_phrases(s, before.leader)
            if (sharing.is_hedge(s, phrase) and member.pause != ";")
            or (close and self._sets_scene(phrase, verb))
            for i in phrase
        ]
        return Cut(verb, member.joint + (opener if repeated else []), copied)

    def _sets_scene(self, phrase: list[int], verb: int) -> bool:
        s = self.s
        return (
            s.deps[phrase[0]] == "prep"
            and s.word(phrase[-1] + 1) == ","
            and sharing.still_holds(s, phrase, verb)
        )

    def _phrase(self, member: Conjunct, before: Conjunct) -> Verdict:
        s, verb, leader = self.s, member.verb, member.leader
        shared = sharing.shared_auxiliaries(s, verb, before.auxiliaries)
        if shared is None and s.is_imperative(leader) and s.form(verb) == "VB":
            shared = []
        if shared is None and s.form(verb) == "VBN" and s.is_past(before.verb) and not s.kids(verb, "agent"):
            shared = []  # a past tense, mistagged
        if shared is None:
            return "nonfinite"
        member.auxiliaries = shared + self._chain(verb)
        member.negation = s.negation(verb)
        if reason := self._scope(member, before):
            return reason
        negation = self._negation(member, before, shared)
        if isinstance(negation, str):
            return negation
        member.negation = member.negation or negation
        member.adverbs = sharing.shared_adverbs(s, before.verb, verb, shared, member.conjunction)
        member.adverbs += before.adverbs if shared or not s.auxiliaries(verb) else []
        fronted = [
            i for p in sharing.fronted_phrases(s, leader) if sharing.still_holds(s, p, verb) for i in p
        ]
        fronted += sharing.subject_asides(s, leader)
        dropped = list(member.joint)
        if not_only := self._not_only(before.verb):
            if [s.lower[i] for i in dropped] != ["but"] or s.word(not_only[0]) != "not":
                return "negation"
            dropped += not_only + ([dropped[0] + 1] if s.word(dropped[0] + 1) == "also" else [])
        return Cut(verb, dropped, fronted + member.subject + shared + negation + member.adverbs)

    def _not_only(self, verb: int) -> list[int]:
        s = self.s
        reach = range(max(0, s.first_verb(verb) - 2), verb + 2)
        return next(([i, i + 1] for i in reach if s.word(i) in lex.NEGATIONS and s.word(i + 1) == "only"), [])

    def _scope(self, member: Conjunct, before: Conjunct) -> str | None:
        """Why the two verb phrases say something only together."""
        s, verb, leader = self.s, member.verb, member.leader
        subject = s.subject(leader)
        if isinstance(leader_kept := self.verdicts.get(leader), str):
            return leader_kept
        if member.conjunction in ("nor", "&") or s.has(before.verb, ("either", "neither")):
            return "alternative"
        if s.has(verb, lex.ALTERNATIVES):
            return "alternative"
        if not member.conjunction and member.pause not in (",", ";"):
            return "fragment"
        if s.is_inverted(leader) or ("?" in s.lower and subject is not None and s.tags[subject] == "WP"):
            return "question"
        if subject is not None and (s.deps[subject] == "expl" or subject > leader):
            return "fragment"
        if is_limiting([s.lower[i] for i in member.subject]):
            return "quantifier"
        if any(k < before.verb and s.lower[k] == "only" for k in s.kids(before.verb, "advmod")):
            return None if self._not_only(before.verb) or member.conjunction == "but" else "quantifier"
        if s.is_elliptical(verb) or s.is_elliptical(before.verb):
            return "ellipsis"
        if s.lower[before.verb] in lex.SERIAL_VERBS and s.word(before.verb + 1) in ("and", "ahead"):
            return "fragment"
        if any(limit < leader for limit in limits_of(s, leader)):
            return "conditional"
        if member.conjunction != "but" and any(limit > verb for limit in _conditions(s, verb)):
            return "conditional"
        if _has_trailing_source(s, verb):
            return "reported"
        return "collective" if any(s.lower[i] == "respectively" for i in s.words_under(verb)) else None

    def _negation(self, member: Conjunct, before: Conjunct, shared: list[int]) -> list[int] | str:
        """The negation to copy, or the reason to keep. It spreads over "or" and stops at "but"."""
        s, verb = self.s, member.verb
        under = bool(shared) or (
            not s.auxiliaries(verb)
            and not before.auxiliaries
            and s.tags[verb] == s.tags[before.verb]
            and s.lower[verb] not in lex.AUXILIARY_WORDS
        )
        if member.conjunction == "or":
            return before.negation if before.negation and under and not member.negation else "alternative"
        if shared and member.negation and s.tags[shared[0]] == "MD" and member.conjunction == "and":
            return "negation"  # "can rest and not work" does not say "can not work"
        stops = not shared and s.is_finite(verb) and not s.is_bare(before.verb)
        if not before.negation or not under or stops:  # but "never drinks and drives" is one thing
            return []
        if member.conjunction == "but":
            clitic = s.lower[before.negation[0]] != "not" or s.lower[shared[0]] in lex.DO if shared else False
            return "negation" if clitic else []
        return [] if member.negation and not shared else "negation"

    def _keep_lists_together(self) -> None:
        """In "A, B and C" or "A and B or C", no item is cut unless the next one is."""
        for verb, following in reversed(list(zip(self.verbs[1:], self.verbs[2:], strict=False))):
            member, verdict = self.members[verb], self.verdicts[following]
            in_list = not member.joint and member.pause == ","
            shares = member.leader != verb and member.conjunction != "but"
            reaches_back = shares and verdict in ("alternative", "conditional", "reported", "collective")
            if isinstance(verdict, str) and (in_list or reaches_back):
                self.verdicts[verb] = verdict

    def _share_objects(self) -> None:
        s = self.s
        carried: list[int] = []
        for verb, following in reversed(list(zip(self.verbs, self.verbs[1:], strict=False))):
            cut, member = self.verdicts[following], self.members[following]
            last = s.previous_word(min([*member.joint, s.words_under(following)[0]]))
            stranded = s.heads[last] == verb and s.deps[last] == "prep"
            parallel = not s.negation(verb) or member.conjunction == "or"
            if (
                isinstance(cut, str)
                or member.leader == following
                or not (parallel and (last == verb or stranded))
            ):
                carried = []
                continue
            carried = carried or sharing.shared_object(s, verb, following)
            # Whichever verb the parser hung it from, the other gets a copy.
            cut.copied += carried
            if verb == self.first:
                self.first_copies += carried
            elif isinstance(own := self.verdicts[verb], Cut):
                own.copied += carried

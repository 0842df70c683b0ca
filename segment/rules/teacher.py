"""Walk a tree from its root through the clauses that it asserts, and cut where a rule allows."""

from dataclasses import dataclass

from wrg.parse import Parse
from wrg.pieces import Piece
from wrg.segment import lexicon as lex
from wrg.segment.rules import sharing
from wrg.segment.rules.coordination import Coordination, joint_after, joint_before, side_by_side
from wrg.segment.rules.relatives import relative
from wrg.segment.rules.repairs import repaired
from wrg.segment.rules.subordination import kind_of_kept, limits_of, subordinate
from wrg.segment.rules.syntax import Cut, Syntax, Verdict


@dataclass(frozen=True)
class Analysis:
    """The rules' split of a sentence, and why each clause that was kept in place was kept."""

    pieces: list[Piece]
    kept: dict[int, str]


def analyse(parse: Parse) -> Analysis:
    """Apply every rule to one sentence."""
    walk = _Walk(repaired(parse))
    return Analysis(walk.pieces(), walk.kept)


def reasons_to_keep(parse: Parse) -> dict[int, str]:
    """`analyse(parse).kept`, without the work of making the pieces."""
    return _Walk(repaired(parse)).kept


class _Walk:
    def __init__(self, parse: Parse) -> None:
        self.parse, self.s = parse, Syntax(parse)
        self.cuts = {parse.root: Cut(parse.root)}
        self.kept: dict[int, str] = {}
        self.adopted: dict[int, int] = {}
        self.pending: list[tuple[int, list[int] | None]] = [(parse.root, None)]
        if self.s.is_verb(parse.root):
            for verb, antecedent in self.pending:
                self._clause(verb, antecedent)

    def _record(self, verb: int, verdict: Verdict) -> Cut | None:
        if isinstance(verdict, Cut) and self.parse.enclosure[verb]:
            verdict = "quotation"
        if isinstance(verdict, str):
            self.kept[verb] = verdict
            return None
        self.cuts[verb] = verdict
        return verdict

    def _clause(self, first: int, antecedent: list[int] | None) -> None:
        """Visit an asserted clause and the verbs coordinated with it."""
        s = self.s
        group = Coordination(s, first, antecedent)
        asides = [k for verb in group.verbs for k in s.kids(verb, "parataxis") if s.is_attribution(k)]
        if asides:
            self.kept[asides[0]] = "reported"
            return
        complete = s.is_clause(first) or s.is_imperative(first) or s.is_finite(first)
        self.cuts[first].copied += group.first_copies
        for verb in group.verbs:
            cut = (
                None
                if verb == first
                else self._record(verb, group.verdicts[verb] if complete else "fragment")
            )
            stands_alone = complete and (verb == first or cut is not None)
            open_scope = stands_alone and not any(
                group.verdicts[kid] in ("alternative", "negation", "quantifier")
                for kid in s.kids(verb, "conj")
                if kid in group.verdicts
            )
            for kid in self.parse.children[verb]:
                if kid not in group.members:
                    self._dependent(kid, verb, stands_alone, open_scope)

    def _dependent(self, kid: int, verb: int, stands_alone: bool, open_scope: bool) -> None:
        s, dep = self.s, self.s.deps[kid]
        is_clause = s.is_clause(kid) or (s.is_imperative(kid) and dep != "xcomp")
        if dep not in ("advcl", "ccomp", "parataxis", "dep", "conj") or not is_clause:
            if stands_alone and not s.is_finite(kid) and "?" not in s.lower:
                self._relatives(kid)
            return
        opener = [s.lower[i] for i in s.opener(kid)]
        if dep == "advcl" and opener != ["so"] and (opener or s.pause_before(s.words_under(kid)[0]) != ";"):
            verdict = self._adverbial(kid, verb, stands_alone, open_scope)
        else:
            verdict = self._juxtaposed(kid, verb) if stands_alone else "subordinate"
        if self._record(kid, verdict):
            self.pending.append((kid, None))

    def _adverbial(self, kid: int, verb: int, stands_alone: bool, open_scope: bool) -> Verdict:
        s = self.s
        verdict = subordinate(s, kid, verb) if s.is_clause(kid) else "nonfinite"
        if isinstance(verdict, str):
            return verdict
        concedes = s.lower[verdict.dropped[-1]] in ("although", "though", "whereas")
        concedes |= s.lower[verdict.dropped[-1]] == "while" and bool(s.pause_before(verdict.dropped[0]))
        if not (open_scope or concedes or (stands_alone and kid < verb)):
            return "subordinate"
        if "?" in s.lower:
            return "question"
        if kid > verb and not concedes and any(limit < verb for limit in limits_of(s, verb)):
            return "conditional"
        verdict.copied = [i for p in sharing.fronted_phrases(s, verb) if sharing.is_hedge(s, p) for i in p]
        verdict.copied = [i for i in verdict.copied if i < kid]
        if (
            kid > verb
        ):  # "... after regulators refused, leaving it short": a comment stays with what it follows
            self.adopted |= {k: kid for k in s.kids(verb, "advcl") if k > kid and s.form(k) == "VBG"}
        return verdict

    def _juxtaposed(self, kid: int, verb: int) -> Verdict:
        """A clause joined by a semicolon, a comma, a dash or "so". Parsers call most of them complements."""
        s = self.s
        words = s.words_under(kid)
        left, right = sorted((kid, verb))
        joint, pause = joint_after(s, words[-1]) if kid < verb else joint_before(s, kid)
        firm, joint_words = pause == ";" or bool(joint), [s.lower[i] for i in joint]
        if [i for i in s.opener(kid) if i not in joint] or s.tags[words[0]] in ("WDT", "WP"):
            return kind_of_kept(s, kid) if s.deps[kid] != "ccomp" else "complement"
        if not (s.is_clause(verb) or s.is_imperative(verb)) or not (pause or joint):
            return "complement"
        subject = s.subject(verb)
        if kid < verb and subject is not None and subject < kid:
            return "subordinate"
        if kid > verb and any(words[-1] < k for k in s.kids(verb, "dobj", "attr", "acomp", "xcomp", "prep")):
            return "subordinate"
        if not firm and (s.is_attribution(right) or self._introduces(left, right)):
            return "reported"
        if s.word(s.previous_word(words[0])) in lex.CLAUSE_OPENERS - set(joint_words):
            return "subordinate"  # the parser hung this clause's "if" elsewhere
        if reason := side_by_side(s, left, right, joint, pause):
            return reason
        if kid < verb:
            # What the parser hung from the second verb, but stands before the first clause.
            self.adopted |= {k: kid for k in self.parse.children[verb] if k < words[0]}
        return Cut(kid, joint)

    def _introduces(self, left: int, right: int) -> bool:
        """ "I mean, ...", "The trouble is, ...": the second clause is the content of the first."""
        s = self.s
        rest = s.kids(left, "dobj", "attr", "acomp", "xcomp", "prep", "ccomp")
        if s.lower[left] in lex.REPORTING_VERBS | lex.BE and all(k == right or k < left for k in rest):
            return True
        return s.lower[left] in ("tell", "told", "trust", "believe", "let") or s.is_attribution(left)

    def _relatives(self, top: int) -> None:
        """Look for relative clauses in a phrase, but not inside other tensed clauses."""
        s = self.s
        phrase = [top]
        for token in phrase:
            if s.deps[token] == "relcl" and s.is_finite(token):
                if cut := self._record(token, relative(s, token)):
                    self.pending.append((token, list(cut.copied)))
            elif s.is_clause(token):
                self.kept[token] = kind_of_kept(s, token) if s.deps[token] == "advcl" else "complement"
            else:
                phrase += self.parse.children[token]

    def _adopter(self, token: int, default: int) -> int:
        return self.adopted[token] if self.adopted.get(token) in self.cuts else default

    def pieces(self) -> list[Piece]:
        """Give each word to the nearest cut above it."""
        parse = self.parse
        dropped = {i for cut in self.cuts.values() for i in cut.dropped}
        owner = {parse.root: parse.root}
        order = [parse.root]
        for token in order:
            for kid in parse.children[token]:
                owner[kid] = kid if kid in self.cuts else self._adopter(kid, owner[token])
                order.append(kid)
        pieces = {verb: Piece(verb, set()) for verb in sorted(self.cuts)}
        for i in parse.words:
            if i not in dropped:
                pieces[owner[i]].own.add(i)
        for verb, piece in pieces.items():
            copied = {i for i in self.cuts[verb].copied if parse.is_word[i]} - dropped - piece.own
            # A copied phrase leaves behind the clauses that were cut out of it.
            inner = (cut for cut in copied if cut in self.cuts and parse.deps[cut] == "relcl")
            piece.copied = copied.difference(*map(parse.subtree, inner))
            self._give_object_to_nearest(piece, pieces, owner)
        return [piece for piece in pieces.values() if piece.own]

    @staticmethod
    def _give_object_to_nearest(piece: Piece, pieces: dict[int, Piece], owner: dict[int, int]) -> None:
        """A shared object is the last verb's own, wherever the parser hung it."""
        for i in [i for i in piece.copied if owner[i] < piece.predicate < i]:
            earlier = pieces[owner[i]]
            earlier.own.discard(i)
            earlier.copied.add(i)
            piece.copied.discard(i)
            piece.own.add(i)
            owner[i] = piece.predicate

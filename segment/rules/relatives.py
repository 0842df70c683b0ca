"""Relative clauses: split when a comma marks them and the pronoun is their subject."""

from wrg.segment import lexicon as lex
from wrg.segment.rules.syntax import Cut, Syntax, Verdict, is_limiting

_NOUNS = ("NN", "NNS", "NNP", "NNPS")
_PLURALS = ("NNS", "NNPS")


def relative(s: Syntax, verb: int) -> Verdict:
    """Judge the tensed relative clause of `verb`. The antecedent replaces the pronoun."""
    pronoun, noun = s.words_under(verb)[0], s.heads[verb]
    if s.pause_before(pronoun) not in (",", "-"):
        return "restrictive"
    if s.lower[pronoun] not in lex.RELATIVE_PRONOUNS or s.subject(verb) != pronoun:
        return "relative"
    if s.tags[noun] not in _NOUNS or noun > pronoun:
        return "clausal_relative" if s.lower[pronoun] == "which" else "relative"
    if s.is_elliptical(verb) or s.word(pronoun + 1).startswith("'"):
        return "relative"
    if s.lower[pronoun] == "which" and _comments_on_clause(s, verb, noun):
        return "clausal_relative"
    if s.deps[noun] == "conj" and _is_plural_verb(s, verb) and s.tags[noun] not in _PLURALS:
        while s.deps[noun] == "conj" and s.tags[s.heads[noun]] in _NOUNS:
            noun = s.heads[noun]
    if s.deps[noun] == "appos" and not s.pause_before(s.words_under(noun)[0]):
        noun = s.heads[noun]  # "my neighbour Gwen"
    antecedent = [i for i in s.words_under(noun) if i < pronoun]
    words = [s.lower[i] for i in antecedent]
    if is_limiting(words) or words[0] in ("any", "every", "each"):
        return "quantifier"
    if _is_unclear(s, verb, noun, antecedent, pronoun):
        return "attachment"
    return Cut(verb, [pronoun], antecedent)


def _is_plural_verb(s: Syntax, verb: int) -> bool:
    return s.form(verb) == "VBP" or s.lower[s.first_verb(verb)] == "were"


def _comments_on_clause(s: Syntax, verb: int, noun: int) -> bool:
    """ "The firm fired the clerk, which angered staff": parsers hang this from the noun all the same."""
    host = next((up for up in s.parse.ancestors(noun) if s.is_verb(up)), None)
    if host is None or host > noun or _is_plural_verb(s, verb):
        return False
    if s.tags[noun] == "NNS" and (s.form(verb) == "VBZ" or s.lower[s.first_verb(verb)] == "was"):
        return s.deps[noun] != "conj" or s.lower[verb] in lex.COMMENT_VERBS | lex.BE
    if s.lower[verb] in lex.BE:
        said = s.kids(verb, "acomp", "attr")
        said += [s.words_under(kid)[0] for kid in s.kids(verb, "ccomp", "advcl") if kid > verb][:1]
        return any(s.lower[i] in lex.COMMENT_WORDS for i in said)
    if s.lower[verb] not in lex.COMMENT_VERBS or s.is_passive(verb):
        return False
    if not s.kids(verb, "dobj", "ccomp", "xcomp", "acomp", "oprd") and s.word(verb + 1) not in (
        "to",
        "in",
        ".",
    ):
        return False  # "the train, which leaves at six"
    return s.tags[noun] in ("NN", "NNS") or s.lower[verb] in ("means", "meant", "led", "caused", "resulted")


def _is_unclear(s: Syntax, verb: int, noun: int, antecedent: list[int], pronoun: int) -> bool:
    if antecedent != [i for i in s.parse.words if antecedent[0] <= i < pronoun]:
        return True
    if any(s.is_finite(i) and s.deps[i] != "aux" and not s.parse.enclosure[i] for i in antecedent):
        return True
    if s.lower[noun] in lex.TIME_WORDS and s.deps[noun] in ("npadvmod", "pobj"):
        return True
    if s.deps[noun] == "conj" and not (_is_plural_verb(s, verb) or s.form(verb) == "VBZ"):
        return True
    joined = any(s.lower[i] == "and" and s.tags[s.heads[i]] == "NNP" for i in antecedent[:-1])
    if (
        joined
        and s.lower[pronoun] == "who"
        and (s.form(verb) == "VBZ" or s.lower[s.first_verb(verb)] == "was")
    ):
        return True  # "Ana and her brother Ben, who was"
    if s.deps[noun] == "appos" and s.tags[noun] == s.tags[s.heads[noun]] == "NNP" and len(antecedent) == 1:
        return True  # "Austin, Texas, which"
    return s.lower[pronoun] == "who" and _names_two_people(s, noun)


def _names_two_people(s: Syntax, noun: int) -> bool:
    """ "The son of the mayor, who": either noun may be meant, whichever the parser chose."""
    if s.deps[noun] == "pobj" and s.lower[s.heads[noun]] == "of":
        return s.lower[s.heads[s.heads[noun]]] in lex.PERSONAL_RELATIONS
    return (
        s.lower[noun] in lex.PERSONAL_RELATIONS and s.has(noun, ("of",)) and s.deps[noun] in ("pobj", "dobj")
    )

"""What coordinated verb phrases share: auxiliaries, hedges, fronted phrases, objects."""

import re

from wrg.segment import lexicon as lex
from wrg.segment.rules.syntax import Syntax

_YEAR = re.compile(r"(?:1\d|20)\d\ds?")


def shared_auxiliaries(s: Syntax, verb: int, chain: list[int]) -> list[int] | None:
    """The start of `chain`, the previous verb's auxiliaries, that `verb` needs. None if nothing fits."""
    form = s.form(verb)
    if s.is_finite(verb):
        if s.auxiliaries(verb) or s.lower[verb] in lex.AUXILIARY_WORDS | lex.PAST_ONLY:
            return []
        if form == "VBD":
            return _perfect_of_twin(s, verb, chain)
        return chain[:1] if form == "VBP" and chain and s.tags[chain[0]] == "MD" else []
    has_object = bool(s.kids(verb, "dobj")) or s.lower[s.first_verb(verb)] == "been"
    licensors = {
        "VB": [lex.MODALS | lex.DO],
        "VBG": [lex.BE],
        "VBN": [lex.HAVE, lex.BE | lex.GET] if has_object else [lex.BE | lex.GET, lex.HAVE],
    }
    for words in licensors.get(form, []):
        fits = [n for n, aux in enumerate(chain, 1) if s.lower[aux] in words]
        if fits:
            return chain[: fits[0] if form == "VBG" else fits[-1]]
    return None


def _perfect_of_twin(s: Syntax, verb: int, chain: list[int]) -> list[int]:
    """In "may have lied and cheated" or "has lied and cheated", a seeming past tense is a participle."""
    words = [s.lower[aux] for aux in chain]
    if words[1:2] == ["have"]:
        return chain[:2]
    if words not in (["has"], ["have"], ["'ve"]) or s.negation(s.heads[verb]):
        return []
    dated = _is_time(s, [i for k in s.kids(verb, "prep", "npadvmod", "advmod") for i in s.words_under(k)])
    return chain if s.word(verb - 1) == "and" and not s.pause_before(verb - 1) and not dated else []


def shared_adverbs(s: Syntax, first: int, verb: int, auxiliaries: list[int], conjunction: str) -> list[int]:
    """The adverbs before `first` whose scope reaches `verb`: "may well", "reportedly", "usually"."""
    subject = s.subject(first)
    has_own = any(k < verb and s.lower[k] in lex.HEDGES | lex.FREQUENCIES for k in s.parse.children[verb])
    parallel = conjunction != "but" and (bool(auxiliaries) or not s.auxiliaries(verb))
    shared = []
    for kid in s.kids(first, "advmod", "intj"):
        word = s.lower[kid]
        if kid > first or (subject is not None and kid < subject):
            continue
        if (
            (auxiliaries and kid < auxiliaries[-1] and word not in lex.DISCOURSE_ADVERBS | {"only"})
            or (word in lex.HEDGES and not has_own and (parallel or not s.auxiliaries(first)))
            or (word in lex.FREQUENCIES and not has_own and parallel and s.lower[verb] not in lex.BE)
            or (word == "well" and auxiliaries)
            or word == "please"
        ):
            shared += s.words_under(kid)
    return shared


def fronted_phrases(s: Syntax, verb: int) -> list[list[int]]:
    """The phrases before a clause's subject that set its scope, each as its words."""
    subject = s.subject(verb)
    start = s.first_verb(verb) if subject is None else min(subject, s.first_verb(verb))
    phrases = []
    for kid in s.kids(verb, "prep", "npadvmod", "advmod", "advcl"):
        words = s.words_under(kid)
        if kid > start or (s.deps[kid] == "advcl" and s.is_finite(kid)):
            continue
        if s.deps[kid] == "advmod" and (s.lower[kid] in lex.DISCOURSE_ADVERBS or subject is None):
            continue
        if s.deps[kid] == "prep" and len(words) <= 4 and s.lower[words[-1]] in lex.DISCOURSE_NOUNS:
            continue
        phrases.append(words)
    return phrases


def subject_asides(s: Syntax, verb: int) -> list[int]:
    """What commas set off between a subject and its verb: "The court, sitting in private, ruled"."""
    subject = s.subject(verb)
    if subject is None:
        return []
    asides = [
        k for k in s.kids(verb, "advcl", "prep") if subject < k < s.first_verb(verb) and not s.is_finite(k)
    ]
    return [i for k in asides if s.pause_before(s.words_under(k)[0]) for i in s.words_under(k)]


def is_hedge(s: Syntax, phrase: list[int]) -> bool:
    """ "According to the police", "reportedly": without it the clause claims too much."""
    return s.lower[phrase[0]] == "according" or (len(phrase) <= 2 and s.lower[phrase[-1]] in lex.HEDGES)


def still_holds(s: Syntax, phrase: list[int], verb: int) -> bool:
    """A fronted time does not reach a verb with a time of its own: "In 1990 he left and later returned"."""
    own = [i for k in s.kids(verb, "prep", "npadvmod", "advmod") for i in s.words_under(k)[:5]]
    return not (_is_time(s, phrase) and _is_time(s, [i for i in own if s.lower[i] != "then"]))


def _is_time(s: Syntax, words: list[int]) -> bool:
    return any(s.lower[i] in lex.TIME_WORDS or _YEAR.fullmatch(s.lower[i]) for i in words)


def shared_object(s: Syntax, first: int, verb: int) -> list[int]:
    """What follows `verb` and also completes `first`, which stops short: "wrote and directed the film"."""
    after = [k for k in s.parse.children[first] + s.parse.children[verb] if k > verb]
    objects = [k for k in after if s.deps[k] in ("dobj", "ccomp")]
    places = [k for k in after if s.deps[k] == "prep" and s.lower[k] in ("in", "at", "on", "for", "across")]
    agents = [k for k in after if s.deps[k] == "agent"]
    if s.tags[first] == "VBN" and s.tags[verb] == "VBN" and not objects:
        shared = agents + (places if agents or s.lower[first] not in ("arrested", "captured") else [])
    elif s.lower[first] in lex.LOCATED_VERBS and not objects:
        shared = places
    elif s.is_passive(first) or not objects:
        shared = []
    elif s.heads[objects[0]] == first or s.lower[first] not in lex.INTRANSITIVE_VERBS:
        shared = objects + places
    else:
        shared = []
    return [i for kid in shared for i in s.words_under(kid)]

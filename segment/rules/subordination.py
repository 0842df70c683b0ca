"""Adverbial clauses: which are asserted in their own right, and which only limit their host."""

from wrg.segment import lexicon as lex
from wrg.segment.rules.syntax import Cut, Syntax, Verdict, is_limiting

CONCESSIONS = ("although", "though", "even though", "whereas")
LIMITS = ("conditional", "time")
"""Reasons of the kept clauses whose scope may reach over a coordination."""


def subordinate(s: Syntax, verb: int, host: int) -> Verdict:
    """Judge the tensed adverbial clause of `verb`, which hangs from `host`."""
    opener = s.opener(verb)
    phrase = " ".join(s.lower[i] for i in opener)
    if phrase in CONCESSIONS:
        reason = None
    elif phrase in ("while", "whilst"):
        reason = _while(s, verb, host, opener[0])
    elif phrase == "because":
        reason = _cause(s, host, opener[0])
    elif phrase == "since":
        reason = "time" if _since_is_temporal(s, verb, host) else _cause(s, host, opener[0])
    elif phrase in ("after", "when", "once"):
        reason = _past_event(s, verb, host, phrase)
    else:
        reason = kind_of_kept(s, verb)
    if reason is None and (s.is_elliptical(verb) or s.is_elliptical(host)):
        reason = "ellipsis"
    return reason or Cut(verb, opener)


def kind_of_kept(s: Syntax, verb: int) -> str:
    """Name an adverbial clause that is never split off."""
    opener = [s.lower[i] for i in s.opener(verb)]
    first = s.words_under(verb)[0]
    if "as" in opener and opener[-1] in ("if", "though"):
        return "nonfactual"
    if lex.CONDITIONS.intersection(opener) or s.lower[verb] in ("provided", "providing", "assuming"):
        return "conditional"
    if s.is_inverted(verb) and s.lower[first] in ("had", "were", "should"):
        return "conditional"
    if lex.TIMES.intersection(opener):
        return "time"
    if lex.PURPOSES.intersection(opener):
        return "nonfactual"
    if "than" in opener or opener == ["that"]:
        return "comparative"
    return "clausal_relative" if s.lower[first] == "which" else "subordinate"


def limits_of(s: Syntax, verb: int) -> list[int]:
    """The conditions and generic times that hang from a verb."""
    found = []
    for kid in s.kids(verb, "advcl", "prep", "advmod", "npadvmod"):
        if s.deps[kid] == "advcl" and s.is_finite(kid):
            limit = subordinate(s, kid, verb) in LIMITS
        elif s.deps[kid] == "advcl":
            limit = kind_of_kept(s, kid) == "conditional"
        else:  # "as long as ...", "in case ...", "every time ..."
            start = {s.lower[i] for i in s.words_under(kid)[:3]}
            cue = start & {"long", "case", "soon", "time", "provided", "event", "condition", "assuming"}
            limit = bool(cue) and any(map(s.is_clause, s.words_under(kid)))
        if limit:
            found.append(kid)
    return found


def _denies(s: Syntax, verb: int) -> bool:
    subject = s.subject(verb)
    return bool(s.negation(verb)) or (
        subject is not None and is_limiting([s.lower[i] for i in s.words_under(subject)])
    )


def _cause(s: Syntax, host: int, mark: int) -> str | None:
    """ "He did not quit because he was ill" may deny the cause and not the quitting."""
    if mark < host:
        return None
    if s.word(s.previous_word(mark)) in lex.BE | lex.FOCUSING:
        return "complement"
    if s.pause_before(mark):
        return None
    if _denies(s, host):
        return "negation"
    return "nonfactual" if s.has(host, lex.HEDGES | {"only", "may", "might"}) else None


def _since_is_temporal(s: Syntax, verb: int, host: int) -> bool:
    perfect = any(s.lower[aux] in lex.HAVE for aux in s.auxiliaries(host)) and not s.modal(host)
    return perfect and (s.tags[verb] == "VBD" or s.is_passive(verb) or s.lower[host] == "been")


def _while(s: Syntax, verb: int, host: int, mark: int) -> str | None:
    """ "Do not unplug it while it updates" sets a time, and does not say that it updates."""
    if s.is_past(verb) and not s.negation(host):
        return None
    if s.is_imperative(host):
        return "time"
    return (
        "time" if mark > host and not s.pause_before(mark) and (s.modal(host) or _denies(s, host)) else None
    )


def _past_event(s: Syntax, verb: int, host: int, phrase: str) -> str | None:
    """ "After" and "when" assert their clause only of one event in the past."""
    if not s.is_past(verb) or s.modal(host) or s.is_imperative(host) or _denies(s, host):
        return "time"
    if s.has(host, lex.FREQUENCIES | {"only"}) or s.lower[host] == "used":
        return "time"
    if phrase != "after" and (
        s.lower[verb] in lex.BE or s.lower[host] in lex.BE or s.form(host) in ("VBZ", "VBP")
    ):
        return "time"
    return None

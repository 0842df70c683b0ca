"""What the rule baselines share: cut a dependency tree at some verbs, and write out the parts."""

from collections.abc import Collection, Iterable, Sequence
from itertools import pairwise

from wrg.parse import Parse
from wrg.segment.rules.syntax import Syntax


def tensed_conjuncts(tree: Syntax) -> list[int]:
    """The tensed verbs that are coordinated with an earlier one. A conjunct may share its tense."""
    return [i for i, dep in enumerate(tree.deps) if dep == "conj" and tree.is_verb(i) and _is_tensed(tree, i)]


def _is_tensed(tree: Syntax, verb: int) -> bool:
    while not tree.is_finite(verb) and tree.deps[verb] == "conj":
        verb = tree.heads[verb]
    return tree.is_finite(verb)


def parts(tree: Syntax, cuts: Collection[int]) -> dict[int, list[int]]:
    """The tokens under the root and under each cut, less the parts below it and the coordinators between."""
    parse = tree.parse
    found: dict[int, list[int]] = {top: [] for top in sorted({parse.root, *cuts})}
    joined = {tree.heads[cut] for cut in cuts if tree.deps[cut] == "conj"}
    for i in range(len(parse)):
        if tree.deps[i] not in ("cc", "preconj") or tree.heads[i] not in joined:
            found[next(up for up in (i, *parse.ancestors(i)) if up in found)].append(i)
    return found


def inherited(tree: Syntax, verb: int, found: dict[int, list[int]]) -> list[int]:
    """What a conjunct takes from an earlier one: the subject, and the auxiliaries if it has no tense."""
    auxiliaries: list[int] = []
    lacks_tense = not tree.is_finite(verb)
    while tree.subject(verb) is None and tree.deps[verb] == "conj":
        verb = tree.heads[verb]
        auxiliaries = auxiliaries or (tree.auxiliaries(verb) if lacks_tense else [])
        if (subject := tree.subject(verb)) is not None:
            return phrase(tree, subject, found) + auxiliaries
    return auxiliaries


def phrase(tree: Syntax, head: int, found: dict[int, list[int]]) -> list[int]:
    """The tokens under `head` that stay in its part."""
    part = next((tokens for tokens in found.values() if head in tokens), [head])
    return trimmed(tree.parse, [i for i in tree.parse.subtree(head) if i in part])


def trimmed(parse: Parse, tokens: Sequence[int]) -> list[int]:
    """Without punctuation at either end."""
    words = [n for n, i in enumerate(tokens) if parse.is_word[i]]
    return list(tokens[words[0] : words[-1] + 1]) if words else []


def spell(parse: Parse, tokens: Sequence[int]) -> str:
    """The tokens, with a space between two unless they touch in the source. A comma left by a cut goes."""
    tokens = trimmed(parse, tokens)
    tokens = tokens[:1] + [
        i
        for n, i in enumerate(tokens[1:], 1)
        if parse.is_word[i] or (tokens[n - 1], tokens[n + 1]) == (i - 1, i + 1) or parse.tokens[i] not in ",;"
    ]
    gaps = ["", *(" " * (parse.ends[a] != parse.starts[b]) for a, b in pairwise(tokens))]
    return "".join(gap + parse.tokens[i] for gap, i in zip(gaps, tokens, strict=False))


def sentences(texts: Iterable[str]) -> list[str]:
    """Each text that is not empty, with a capital and a full stop."""
    return [f"{text[0].upper()}{text[1:].removesuffix('.')}." for text in texts if text]

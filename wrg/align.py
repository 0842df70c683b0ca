"""Find the source words that each gold sentence is made of."""

from collections import Counter
from collections.abc import Container, Sequence

from wrg.parse import SUBJECTS, Parse
from wrg.pieces import Piece

_RUN_BONUS = 0.6
_USED_PENALTY = 0.2
_LIKE_FORM = 0.3
_PRONOUNS = frozenset({"he", "she", "it", "they", "we", "i", "you", "this", "that"})


def align(source: Parse, gold: Sequence[Parse]) -> list[Piece] | None:
    """One piece for each gold sentence. None if one of them has no source word to itself."""
    links: list[dict[int, int]] = []
    used: Counter[int] = Counter()
    for sentence in gold:
        links.append(_monotone(source, sentence, used))
        used.update(links[-1].values())
    members = {}
    for sentence, link in zip(gold, links, strict=True):
        alone = [i for i in link if used[link[i]] == 1]
        if not alone:
            return None
        top = min(alone, key=lambda i: (len(sentence.ancestors(i)), not sentence.tags[i].startswith("VB")))
        members[link[top]] = set(link.values()) | _replaced_subject(source, sentence, link, link[top])
    return _with_owners(source, members)


def _monotone(source: Parse, sentence: Parse, used: Container[int]) -> dict[int, int]:
    """The best order-keeping map from gold positions to source ones. It favours runs and unused words."""
    words = [source.lower[i] for i in source.words]
    Path = tuple[float, tuple[tuple[int, int], ...]]
    best: list[Path] = [(0.0, ())] * (len(words) + 1)  # best[j] uses only the source words before j
    ending: dict[int, Path] = {}  # the paths that map the previous gold word to j
    for i in sentence.words:
        word = sentence.lower[i]
        now = {}
        for j, other in enumerate(words):
            if other == word or (len(word) > 3 and other[:4] == word[:4]):
                score, path = best[j]
                if j - 1 in ending and ending[j - 1][0] + _RUN_BONUS > score:
                    score, path = ending[j - 1][0] + _RUN_BONUS, ending[j - 1][1]
                score += (1 if other == word else _LIKE_FORM) - _USED_PENALTY * (source.words[j] in used)
                now[j] = (score, (*path, (i, source.words[j])))
        ending = now
        for j in range(min(now, default=len(words)), len(words)):
            best[j + 1] = max(best[j + 1], best[j], now.get(j, best[j]), key=lambda path: path[0])
    return dict(best[-1][1])


def _replaced_subject(source: Parse, sentence: Parse, link: dict[int, int], verb: int) -> set[int]:
    """The shared subject for which a gold sentence has a pronoun of its own: no pronoun can be invented."""
    subjects = [i for i in sentence.children[sentence.root] if sentence.deps[i] in SUBJECTS]
    if not subjects or subjects[0] in link or sentence.lower[subjects[0]] not in _PRONOUNS:
        return set()
    for up in [verb, *source.ancestors(verb)]:
        for kid in source.children[up]:
            if source.deps[kid] in SUBJECTS and up != verb:
                return {i for i in source.subtree(kid) if source.is_word[i]}
            if source.deps[kid] in SUBJECTS:
                return set()
        if source.deps[up] != "conj":
            break
    return set()


def _with_owners(source: Parse, members: dict[int, set[int]]) -> list[Piece]:
    """A word in several sentences is owned by the predicate above it in the tree, else by the nearest."""
    pieces = {verb: Piece(verb, set()) for verb in sorted(members)}
    for i in set().union(*members.values()):
        users = [i] if i in members else [verb for verb in pieces if i in members[verb]]
        above = [up for up in source.ancestors(i) if up in users] if len(users) > 1 else []
        owner = above[0] if above else min(users, key=lambda verb: abs(verb - i))
        for verb in users:
            (pieces[verb].own if verb == owner else pieces[verb].copied).add(i)
    return list(pieces.values())

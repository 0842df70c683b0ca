"""Gather real sentences for the teacher, without those of any test set."""

import hashlib
import json
import re
from collections.abc import Iterator
from pathlib import Path

from wrg.corpora import fingerprint

RARE = re.compile(
    r"\b(?:because|although|though|whereas|while|unless|if|until|never|neither|nor|either|yet|"
    r"not only|nobody|few|said|so that|as if|may|might|shall)\b|, (?:who|which|so)\b|;|\bnot\b.* (?:or|but) ",
    re.IGNORECASE,
)
"""Cues of the constructions that plain sampling leaves too rare. They select from the large sources."""
_LISTED = re.compile(r", \w+(?:ed|s) .* and \w+(?:ed|s)\b|\b(?:and|but) (?:\w+ed|is|was|has|had|then)\b")

SAMPLED, MINED = 34_000, 14_000
WRITTEN = Path(__file__).parent / "written"

PENN = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}", "--": "–"}
DEBRIS = re.compile(r"[�Ã|=\\<>{}]|â[^a-z]|\(\s*[,;)]|, ?[,.]|\.\.$|''")


def detokenise(text: str) -> str:
    """Turn Penn-style tokens back into running text."""
    text = " ".join(PENN.get(token, token) for token in text.split()).replace("\\/", "/")
    text = re.sub(r"(?:``|'') (.*?) ''", r'"\1"', text)
    text = re.sub(r"` (.*?) '(?!\w)", r"'\1'", text)
    text = re.sub(r" ([,.;:?!%)\]]|'(?:s|re|ve|ll|d|m)\b|n't\b)", r"\1", text)
    text = re.sub(r"([(\[$]) ", r"\1", text)
    return re.sub(r"(?<=\w) - (?=\w)", "-", text).replace("s ' ", "s' ")


def is_held_out(text: str) -> bool:
    """One sentence in 25, chosen by its opening so that rewritten versions fall on the same side."""
    return hashlib.sha256(fingerprint(text)[:16].encode()).digest()[0] < 10


def reserved(data: Path) -> set[str]:
    """Fingerprints of the sentences that are measured on."""
    texts = re.findall(r"^# text = (.*)$", _read(data / "prose/en_ewt-ud-dev.conllu"), re.MULTILINE)
    for corpus in ("desse", "minwiki"):
        texts += [json.loads(line)["complex"] for line in _lines(data / corpus / "test.jsonl")]
    for part in ("tune", "test"):
        texts += _lines(data / f"simplification/turkcorpus/{part}.8turkers.tok.norm")
    return {fingerprint(text) for text in texts}


def gather(data: Path) -> list[tuple[str, str]]:
    """(genre, sentence) for a fixed sample of the usable sentences, then for more with rare constructions."""
    seen = reserved(data)
    found = []
    for genre, text in _sources(data):
        text = " ".join(text.split())
        key = fingerprint(text)
        if key not in seen and 3 <= len(text.split()) <= 60 and not DEBRIS.search(text):
            seen.add(key)
            found.append((genre, text))
    found.sort(key=lambda item: hashlib.sha256(item[1].encode()).digest())
    mined = [item for item in found[SAMPLED:] if RARE.search(item[1]) or _LISTED.search(item[1])]
    return found[:SAMPLED] + mined[:MINED]


def written() -> list[tuple[str, int]]:
    """The model-written sentences, each with the number of outputs that its writer expects."""
    rows = (line.split("\t") for path in sorted(WRITTEN.glob("*.tsv")) for line in _lines(path))
    return [(text, int(count)) for count, text in rows]


def _sources(data: Path) -> Iterator[tuple[str, str]]:
    for path in sorted(data.glob("prose/ewt-*.txt")):
        yield from ((path.stem.removeprefix("ewt-"), line) for line in _lines(path))
    for path in sorted(data.glob("simplification/onestopenglish/*.txt")):
        yield from (("news", line) for line in _lines(path))
    yield from (("essays", line) for line in _lines(data / "desse/train.complex"))
    wikipedia = _lines(data / "simplification/wikipedia/cased.normal")
    for path in sorted(data.glob("wikisplit/*.tsv")):
        wikipedia += [line.partition("\t")[0] for line in _lines(path)]
    mined = _lines(data / "simplification/wikipedia/cased.simple")
    for article in _lines(data / "prose/wikipedia-articles.txt"):
        mined += re.split(r"(?<= \.) (?=[A-Z])", article)
    for line in wikipedia + [line for line in mined if RARE.search(line)]:
        if line[0].isupper() and line.endswith(" ."):
            yield "wikipedia", detokenise(line)


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8", errors="replace")


def _lines(path: Path) -> list[str]:
    return [line.strip() for line in _read(path).split("\n") if line.strip()]

import io
import json
import re
import string
import sys
import warnings
from dataclasses import dataclass

import numpy as np
import pytest
from hypothesis import HealthCheck, settings

import wrg
from wrg.cli.main import main
from wrg.parse import Parse

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def splitter():
    return wrg.Splitter.load(device="cpu")


@pytest.fixture(scope="session")
def parser():
    from wrg.parser import Parser

    return Parser.load()


@pytest.fixture(scope="session")
def rules():
    return wrg.Splitter.load("rules")


@pytest.fixture(scope="session")
def tree():
    """A `Parse` from `word/TAG/relation/head` items. A head is a word, or `word#2` for its second use."""

    def make(spec):
        rows = [item.rsplit("/", 3) for item in spec.split()]
        text, starts = "", []
        for word, *_ in rows:
            text += "" if not text or word in (",", ".", ";", "?", "n't", "'s") else " "
            starts.append(len(text))
            text += word
        words = [row[0] for row in rows]

        def place(head):
            word, _, use = head.partition("#")
            return [i for i, other in enumerate(words) if other == word][int(use or 1) - 1]

        heads = [place(row[3]) if row[3] else i for i, row in enumerate(rows)]
        ends = [start + len(word) for start, word in zip(starts, words, strict=True)]
        return Parse(text, starts, ends, [row[1] for row in rows], [row[2] for row in rows], heads)

    return make


@pytest.fixture(scope="session")
def corpus(tmp_path_factory):
    """120 pairs of one simple pattern."""
    subjects = ["The old mill", "Our neighbour", "A small firm", "The council", "Her brother", "The club"]
    firsts = ["sold the land", "hired a lawyer", "built a wall", "lost the case"]
    seconds = ["paid the fine", "moved to Leeds", "opened a shop", "bought two vans", "won a prize"]
    path = tmp_path_factory.mktemp("corpus") / "pairs.jsonl"
    records = [
        {"complex": f"{s} {a} and {b}.", "simple": [f"{s} {a}.", f"{s} {b}."]}
        for s in subjects
        for a in firsts
        for b in seconds
    ]
    path.write_text("".join(json.dumps(record) + "\n" for record in records))
    return path


@pytest.fixture(scope="session")
def graphs(corpus):
    wrg.build(corpus, corpus.with_name("graphs"))
    return corpus.with_name("graphs")


@pytest.fixture(scope="session")
def trained(graphs):
    wrg.fit(graphs, graphs.with_name("model"), epochs=2, device="cpu")
    return graphs.with_name("model")


@dataclass
class Outcome:
    status: int
    out: str
    err: str

    @property
    def records(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def command(monkeypatch, capfd, tmp_path):
    """Run `wrg ARGUMENTS` in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, stdin=b""):
        monkeypatch.setattr(sys, "argv", ["wrg", *map(str, arguments)])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(stdin))))
        with warnings.catch_warnings(), pytest.raises(SystemExit) as stop:
            main()
        return Outcome(stop.value.code or 0, *capfd.readouterr())

    return run


@pytest.fixture(scope="session")
def glove(corpus):
    """A GloVe file of random vectors for the corpus's words."""
    rng = np.random.default_rng(0)
    path = corpus.with_name("glove.txt")
    path.write_text("".join(f"{word} {' '.join(map(str, rng.normal(size=12)))}\n" for word in _words(corpus)))
    return path


@pytest.fixture(scope="session")
def tiny_bert(corpus):
    """An untrained Hugging Face encoder with 32 positions. It spells unknown words letter by letter."""
    import transformers

    letters = [prefix + letter for prefix in ("", "##") for letter in string.ascii_lowercase + "'"]
    vocabulary = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *dict.fromkeys([*_words(corpus), *letters])]
    sizes = {"hidden_size": 32, "intermediate_size": 32, "num_hidden_layers": 3, "num_attention_heads": 2}
    config = transformers.BertConfig(vocab_size=len(vocabulary), max_position_embeddings=32, **sizes)
    folder = corpus.with_name("bert")
    transformers.set_seed(0)
    transformers.BertModel(config).save_pretrained(folder)
    (folder / "vocab.txt").write_text("\n".join(vocabulary))
    (folder / "tokenizer_config.json").write_text('{"model_max_length": 32}')
    return folder


@pytest.fixture(scope="session")
def tiny_t5(corpus):
    import transformers
    from tokenizers import Tokenizer, models, normalizers, pre_tokenizers, processors

    vocabulary = ["<pad>", "</s>", "<unk>", "<extra_id_0>", *_words(corpus)]
    tokenizer = Tokenizer(models.WordLevel({word: n for n, word in enumerate(vocabulary)}, "<unk>"))
    tokenizer.add_special_tokens(vocabulary[:4])
    tokenizer.normalizer, tokenizer.pre_tokenizer = normalizers.Lowercase(), pre_tokenizers.Whitespace()
    tokenizer.post_processor = processors.TemplateProcessing("$A </s>", special_tokens=[("</s>", 1)])
    sizes = {"d_model": 64, "d_kv": 16, "d_ff": 64, "num_layers": 1, "num_heads": 4}
    config = transformers.T5Config(vocab_size=len(vocabulary), decoder_start_token_id=0, **sizes)
    folder = corpus.with_name("generator")
    transformers.set_seed(0)
    transformers.T5ForConditionalGeneration(config).save_pretrained(folder)
    transformers.PreTrainedTokenizerFast(tokenizer_object=tokenizer).save_pretrained(folder)
    return folder


def _words(corpus):
    texts = (json.loads(line)["complex"].lower() for line in corpus.read_text().splitlines())
    return sorted({word for text in texts for word in re.findall(r"\w+|\.", text)})

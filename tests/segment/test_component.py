import shutil
import subprocess
import sys

import pytest
import spacy
from spacy.tokens import DocBin

from wrg.parser import Parser, locate

TEXT = "It was late.  Ana locked the door and\nwent home."
SIMPLE = ["It was late.", "Ana locked the door.", "Ana went home."]


@pytest.fixture(scope="module")
def nlp():
    nlp = spacy.load(locate("en_core_web_sm"), exclude=["ner"])
    nlp.add_pipe("wrg")
    return nlp


def simple(doc):
    return [clause.text for clause in doc._.clauses]


def test_the_pipelines_own_parse_is_used(nlp, monkeypatch):
    monkeypatch.setattr(Parser, "parse", lambda *arguments: pytest.fail("parsed again"))
    doc = nlp(TEXT)
    assert simple(doc) == SIMPLE
    assert [doc.text[span.start : span.end] for span in doc._.clauses[2].spans] == ["Ana", "went home."]


def test_clauses_survive_a_docbin(nlp):
    data = DocBin(docs=[nlp(TEXT)], store_user_data=True).to_bytes()
    assert [doc._.clauses for doc in DocBin().from_bytes(data).get_docs(nlp.vocab)] == [nlp(TEXT)._.clauses]


def test_a_saved_pipeline_carries_the_users_model(trained, tmp_path):
    nlp = spacy.blank("en")
    nlp.add_pipe("wrg", config={"model": str(shutil.copytree(trained, tmp_path / "model"))})
    nlp.to_disk(tmp_path / "nlp")
    shutil.rmtree(tmp_path / "model")
    doc = spacy.load(tmp_path / "nlp")("The club sold the land and won a prize.")
    assert simple(doc) == ["The club sold the land.", "The club won a prize."]


def test_in_a_new_process_without_importing_wrg_and_with_two_workers(nlp, tmp_path):
    nlp.to_disk(tmp_path / "nlp")
    script = (
        f"import spacy; nlp = spacy.load('nlp'); nlp({TEXT * 40!r})\n"
        f"for doc in nlp.pipe([{TEXT!r}] * 4, n_process=2, batch_size=1):\n"
        "    print([c.text for c in doc._.clauses])"
    )
    done = subprocess.run(
        [sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True, timeout=200
    )
    assert (done.stdout, done.stderr) == (f"{SIMPLE}\n" * 4, "")

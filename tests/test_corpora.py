import hashlib
import json
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from wrg import corpora
from wrg.settings import CORPUS_NAMES

FILES = {
    "matchvp_train.complex": "Ana sang and danced.\nBen left, and Cy stayed.\nDi ran and hid.",
    "matchvp_train.simple": "Ana sang . Ana danced ..\nBen left . Cy stayed ..\nDi ran . Di hid ..\n",
    "matchvp_test.complex": "Ben left and Cy stayed\n.\n",
    "matchvp_test.simple": "Ben left . Cy stayed .",
}


@pytest.fixture
def published(tmp_path, monkeypatch):
    """A small MinWiki with the quirks of the real one, served from this machine."""
    folder = tmp_path / "clone" / "MinWiki"
    folder.mkdir(parents=True)
    for name, text in FILES.items():
        (folder / name).write_bytes(text.encode())
        monkeypatch.setitem(
            corpora.CORPORA["minwiki"].hashes, name, hashlib.sha256(text.encode()).hexdigest()
        )
    handler = partial(SimpleHTTPRequestHandler, directory=folder.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        monkeypatch.setattr(corpora, "REPOSITORY", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield folder
        server.shutdown()


@pytest.mark.parametrize("source", [[], ["--from", "clone"], ["--from", "clone/MinWiki"]], ids=str)
def test_the_corpus_is_cleaned_and_test_sentences_are_left_out(command, published, tmp_path, source):
    outcome = command("data", "get", "minwiki", *source)
    assert "train.jsonl: 2 pairs (3 published, less 1 with a test sentence)" in outcome.out
    train, test = (
        [json.loads(line) for line in (tmp_path / f"wrg-data/minwiki/{part}.jsonl").read_text().splitlines()]
        for part in ("train", "test")
    )
    assert [pair["simple"] for pair in train] == [["Ana sang .", "Ana danced ."], ["Di ran .", "Di hid ."]]
    assert test == [{"complex": "Ben left and Cy stayed", "simple": ["Ben left .", "Cy stayed ."]}]


def test_a_clone_made_on_windows_is_accepted(command, published):
    for name, text in FILES.items():
        (published / name).write_bytes(text.replace("\n", "\r\n").encode())
    assert "test.jsonl: 1 pairs" in command("data", "get", "minwiki", "--from", published).out


@pytest.mark.parametrize("source", [[], ["--from", "clone"]], ids=str)
@pytest.mark.parametrize("content", [None, "Ben left ."])
def test_a_missing_or_changed_file_writes_nothing(command, published, tmp_path, source, content):
    path = published / "matchvp_test.simple"
    path.write_text(content) if content else path.unlink()
    outcome = command("data", "get", "minwiki", *source)
    error = outcome.err.splitlines()[-1]
    assert outcome.status == 1 and path.name in error and ("SHA-256" in error) == bool(content)
    assert not (tmp_path / "wrg-data").exists()


def test_a_folder_without_the_corpus(command):
    assert "it has no train.complex" in command("data", "get", "desse", "--from", ".").err


def test_every_corpus_can_be_named():
    assert tuple(corpora.CORPORA) == CORPUS_NAMES

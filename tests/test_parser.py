import hashlib
import io
import tarfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest
import rattler
import spacy

from wrg import WrgError, download
from wrg.parser import Parser


def test_tokens_index_the_original_text(parser):
    text = "It\t rained\u00a0 and\nwe  didn't go."
    (parse,) = parser.parse([text])
    assert parse.tokens == ["It", "rained", "and", "we", "did", "n't", "go", "."]
    assert [head == i for i, head in enumerate(parse.heads)].count(True) == 1


def test_the_token_limit(parser):
    at_limit, over, blank = parser.parse(["go " * 400, "go " * 401, " "])
    assert (len(at_limit), over, blank) == (400, None, None)


def test_the_vocabulary_stops_growing(monkeypatch):
    monkeypatch.setattr("wrg.parser._REMEMBERED_STRINGS", 10)
    parser = Parser.load()
    parser.parse([f"Word{n}a is new." for n in range(20)])
    size = len(parser.nlp.vocab.strings)
    parses = parser.parse([f"Word{n}b is new." for n in range(20)])
    assert len(parser.nlp.vocab.strings) == size and parses[3].tags[1] == "VBZ"


def test_unusable_parsers_are_refused(tmp_path):
    with pytest.raises(WrgError, match="no such spaCy package"):
        Parser.load("en_core_web_none")
    spacy.blank("en").to_disk(tmp_path)
    with pytest.raises(WrgError, match="not Universal Dependencies"):
        Parser.load(tmp_path)


@pytest.fixture
def channel(tmp_path, monkeypatch):
    """A local conda channel with one tiny pipeline, and an empty cache."""
    from rattler.package_streaming import extract

    (tmp_path / "noarch").mkdir()
    archive = tmp_path / "noarch/spacy-model-tiny-3.8.0-b.conda"
    with tarfile.open(archive, "w:bz2") as tar:
        member = tarfile.TarInfo("site-packages/tiny/tiny-3.8.0/config.cfg")
        member.size, member.mtime = 2, 10**9
        tar.addfile(member, io.BytesIO(b"ok"))
    requests = []

    class Handler(SimpleHTTPRequestHandler):
        def log_request(self, *arguments):
            requests.append(self.path)
            time.sleep(0.1)

    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=tmp_path))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    url = f"http://127.0.0.1:{server.server_port}/"
    monkeypatch.setattr(rattler, "Channel", lambda name: SimpleNamespace(base_url=url))
    monkeypatch.setattr(
        "rattler.package_streaming.extract",
        lambda path, to: extract(path.rename(path.with_suffix(".tar.bz2")), to),
    )
    digest = hashlib.sha256(archive.read_bytes()).hexdigest()
    monkeypatch.setitem(download.ARCHIVES, "tiny", download.Archive("b", archive.stat().st_size, digest))
    monkeypatch.setenv("WRG_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    yield SimpleNamespace(archive=archive, requests=requests, cache=tmp_path / "cache")
    server.shutdown()


def test_two_first_runs_download_once(channel):
    with ThreadPoolExecutor(2) as pool:
        folders = list(pool.map(download.fetch_pipeline, ["tiny", "tiny"]))
    assert folders[0] == folders[1] and (folders[0] / "config.cfg").read_text() == "ok"
    assert len(channel.requests) == 1


@pytest.mark.parametrize("spoil", [lambda path: path.write_bytes(b"other"), lambda path: path.unlink()])
def test_a_failed_download_says_what_to_install(channel, spoil):
    spoil(channel.archive)
    with pytest.raises(WrgError, match="python -m spacy download tiny"):
        download.fetch_pipeline("tiny")
    assert not [path for path in channel.cache.iterdir() if path.is_dir()]

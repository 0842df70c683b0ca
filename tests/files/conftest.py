import io
import sys

import pytest


@pytest.fixture
def save(tmp_path):
    """Write bytes, or text as UTF-8 with its line endings untouched, and give the path."""

    def save(name, content):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return save


@pytest.fixture
def pipe_in(monkeypatch):
    """Make bytes, or a binary stream, the standard input."""

    def pipe_in(data):
        stream = io.BytesIO(data) if isinstance(data, bytes) else data
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(stream, "ascii"))

    return pipe_in

import io
import os
import signal
import stat
import subprocess
import sys

import pytest

from wrg.errors import InputError, WrgError
from wrg.files.output import json_line, open_output
from wrg.files.records import read_records

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals, links and limits")

LINES = "".join(f"Zoë rang bell {number}.\n" for number in range(100))
COPY = """
import os, resource, signal, sys
from wrg.errors import WrgError
from wrg.files.output import open_output
from wrg.files.records import read_records

source, target, fault = sys.argv[1:]
if fault == "full":
    resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))
try:
    with open_output(target, source=source) as output:
        for record in read_records(source):
            if fault == "kill" and record.line == 41:
                os.kill(os.getpid(), signal.SIGKILL)
            output.write(record.text + "\\n")
except WrgError as error:
    sys.exit(str(error))
except BrokenPipeError:
    sys.exit(141)
"""


@pytest.fixture
def source(save):
    return save("in.txt", LINES)


@pytest.fixture
def target(save):
    return save("out.txt", "earlier")


def copy(source, target, stop_at=None, **options):
    """Write each record's text, and give how many were there already."""
    with open_output(target, source=source, **options) as output:
        done = output.done
        for number, record in enumerate(read_records(source)):
            if number == stop_at:
                raise KeyboardInterrupt
            if number >= done:
                output.write(record.text + "\n")
    return done


def interrupt(source, target, stop_at=40, **options):
    with pytest.raises(KeyboardInterrupt):
        copy(source, target, stop_at, **options)


def copy_in_child(source, target, fault="", stdout=subprocess.PIPE, **options):
    command = [sys.executable, "-B", "-c", COPY, source, target, fault]
    return subprocess.run(command, stdout=stdout, stderr=subprocess.PIPE, **options)


def names(target):
    return sorted(os.listdir(target.parent))


def test_the_output_appears_only_at_the_end(target):
    with open_output(target) as output:
        output.write("Zoë \ud800\n")
        assert target.read_text() == "earlier"
    assert target.read_bytes() == "Zoë \ufffd\n".encode()
    assert names(target) == ["out.txt"]


def test_a_fault_before_any_record_leaves_nothing(source, target):
    interrupt(source, target, stop_at=0)
    assert (target.read_text(), names(target)) == ("earlier", ["in.txt", "out.txt"])


def test_a_name_too_long_for_a_suffix(source, tmp_path):
    copy(source, tmp_path / ("a" * 250))
    assert (tmp_path / ("a" * 250)).read_bytes() == LINES.encode()


@posix
def test_permissions_and_links_are_kept(source, target, tmp_path):
    target.chmod(0o600)
    (link := tmp_path / "link").symlink_to(target)
    copy(source, link)
    assert link.is_symlink()
    assert (target.read_bytes(), stat.S_IMODE(target.stat().st_mode)) == (LINES.encode(), 0o600)


@posix
@pytest.mark.parametrize("link", [None, os.symlink, os.link])
def test_the_input_is_refused_as_output(source, tmp_path, link):
    if link:
        link(source, tmp_path / "other")
    with pytest.raises(WrgError, match="same file as the input"):
        copy(source, tmp_path / "other" if link else source)
    assert source.read_bytes() == LINES.encode()


@pytest.mark.parametrize(("stream", "mode"), [("stdin", "r"), ("stdout", "a")])
def test_the_same_file_is_noticed_through_redirection(source, monkeypatch, stream, mode):
    with open(source, mode) as file, monkeypatch.context() as patch:
        patch.setattr(sys, stream, file)
        with pytest.raises(WrgError, match="same file as the input"):
            copy(*(("-", source) if stream == "stdin" else (source, "-")))


@pytest.mark.parametrize(("name", "mend"), [(".", "names a folder"), ("absent/out", "create the folder")])
def test_a_path_that_cannot_be_written(source, tmp_path, name, mend):
    with pytest.raises(WrgError, match=mend):
        copy(source, tmp_path / name)


def test_a_second_run_on_one_output_is_refused(source, target):
    with open_output(target) as output:
        output.write("first\n")
        with pytest.raises(WrgError, match="another run is writing"):
            copy(source, target)
    assert target.read_text() == "first\n"


def test_standard_output_is_utf_8_whatever_its_encoding(source, monkeypatch):
    stdout = io.TextIOWrapper(io.BytesIO(), "ascii")
    monkeypatch.setattr(sys, "stdout", stdout)
    copy(source, None)
    assert stdout.buffer.getvalue() == LINES.encode()


@posix
def test_a_closed_pipe_is_left_to_the_caller_and_exit_is_quiet(source):
    reading, writing = os.pipe()
    os.close(reading)
    with open(writing, "wb") as pipe:
        child = copy_in_child(source, "-", stdout=pipe)
    assert (child.returncode, child.stderr) == (141, b"")


@posix
def test_a_named_pipe_is_written_to_and_not_replaced(source, tmp_path):
    os.mkfifo(fifo := tmp_path / "fifo")
    with open(os.open(fifo, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        copy(source, fifo)
        assert reader.read() == LINES.encode()
    assert fifo.is_fifo()


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
def test_full_standard_output_gives_one_line(source):
    with open("/dev/full", "wb") as full:
        (message,) = copy_in_child(source, "-", stdout=full).stderr.decode().splitlines()
    assert message.startswith("standard output: cannot be written")
    assert message.endswith("free some space and run again")


@posix
def test_full_disk_then_resume(source, target):
    child = copy_in_child(source, target, "full")
    assert child.stderr.endswith(b"free some space and run again with --resume\n")
    assert target.read_text() == "earlier"
    assert 0 < copy(source, target, resume=True) < 100
    assert target.read_bytes() == LINES.encode()


@posix
def test_kill_then_resume(source, target):
    assert copy_in_child(source, target, "kill").returncode == -signal.SIGKILL
    assert target.read_text() == "earlier"
    assert copy(source, target, resume=True) == 40
    assert (target.read_bytes(), names(target)) == (LINES.encode(), ["in.txt", "out.txt"])


def test_resume_twice(source, target):
    interrupt(source, target)
    interrupt(source, target, stop_at=70, resume=True)
    assert copy(source, target, resume=True) == 70
    assert target.read_bytes() == LINES.encode()


@pytest.mark.parametrize(
    ("suffix", "damage", "kept"),
    [
        ("partial", lambda data: data[:-3], 39),
        ("partial", lambda data: data + b"Zo", 40),
        ("partial", lambda data: data.replace(b"bell 7.", b"bell ?."), 7),
        ("resume", lambda data: data[:-3], 39),
        ("resume", lambda data: data[:9], 0),
        ("resume", lambda data: data + b"\0\0\n", 40),
    ],
)
def test_damaged_records_are_written_again(source, target, suffix, damage, kept):
    interrupt(source, target)
    aside = target.with_name(f"out.txt.wrg-{suffix}")
    aside.write_bytes(damage(aside.read_bytes()))
    assert copy(source, target, resume=True) == kept
    assert target.read_bytes() == LINES.encode()


def test_a_run_starts_afresh_without_resume_or_without_a_draft(source, target):
    interrupt(source, target)
    assert copy(source, target) == 0
    assert copy(source, target, resume=True) == 0
    assert target.read_bytes() == LINES.encode()


def test_other_settings_are_refused_and_the_draft_is_kept(source, target):
    interrupt(source, target, settings={"format": "text", "model": source})
    with pytest.raises(WrgError, match="format was 'text' and is now 'jsonl'"):
        copy(source, target, resume=True, settings={"format": "jsonl", "model": source})
    assert copy(source, target, resume=True, settings={"format": "text", "model": source}) == 40


def test_a_changed_input_is_refused(source, target, save):
    interrupt(source, target)
    save("in.txt", LINES.replace("bell 3.", "gong 3."))
    with pytest.raises(WrgError, match="has changed since the interrupted run"):
        copy(source, target, resume=True)


def test_a_bad_record_may_be_mended_but_not_those_before_it(target, save):
    source = save("in.jsonl", '"One."\n"Two."\n{oops\n"Four."\n')
    with pytest.raises(InputError, match="line 3"):
        copy(source, target)
    save("in.jsonl", '"One!"\n"Two."\n"Three."\n"Four."\n')
    with pytest.raises(WrgError, match="has changed in the 2 records already written"):
        copy(source, target, resume=True)
    save("in.jsonl", '"One."\n"Two."\n"Three."\n"Four."\n')
    assert copy(source, target, resume=True) == 2
    assert target.read_text() == "One.\nTwo.\nThree.\nFour.\n"


def test_pipes_cannot_be_resumed(source, target, pipe_in):
    with pytest.raises(WrgError, match="cannot continue standard output"):
        copy(source, None, resume=True)
    pipe_in(LINES.encode())
    interrupt("-", target)
    with pytest.raises(WrgError, match="input from a pipe"):
        copy("-", target, resume=True)


def test_json_line_escapes_only_what_could_break_a_line():
    assert json_line({"a": ("Zoë\n\u2028\ud800",)}) == '{"a": ["Zoë\\n\\u2028\\ud800"]}\n'

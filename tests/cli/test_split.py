import json
import os
import signal
import subprocess
import sys
import time

import pytest

WRG = [sys.executable, "-m", "wrg"]
TEXT = "Ana locked the door and went home."
SIMPLE = ["Ana locked the door.", "Ana went home."]


def test_text_output(command):
    outcome = command("split", TEXT, "", "It was\n   late.")
    assert (outcome.status, outcome.err) == (0, "")
    assert outcome.out == "Ana locked the door.\nAna went home.\n\n\nIt was late.\n"


def test_json_lines_keep_their_fields_and_order(command, tmp_path):
    (tmp_path / "in.jsonl").write_text(f'{{"id": 7, "complex": "{TEXT}"}}\n{{"id": 8, "text": " "}}\n')
    first, second = command("split", "-i", "in.jsonl", "--format", "jsonl", "--output-field", "parts").records
    assert (first["id"], first["parts"]) == (7, SIMPLE)
    assert [clause["text"] for clause in first["clauses"]] == SIMPLE
    assert second == {"id": 8, "text": " ", "parts": [], "clauses": []}


def test_a_pipe_and_a_table(command, tmp_path):
    assert command("split", stdin=TEXT.encode("utf-16")).out.splitlines() == SIMPLE
    (tmp_path / "in.csv").write_text(f"id;Body\r\n1;{TEXT}\r\n")
    command("split", "-i", "in.csv", "--field", "body", "-o", "out.jsonl")
    assert json.loads((tmp_path / "out.jsonl").read_text())["simple"] == SIMPLE


def test_a_bad_record_stops_or_is_skipped(command, tmp_path):
    (tmp_path / "in.jsonl").write_text(f'{{"text": "{TEXT}"}}\n{{"text": 5}}\n{{"text": "Go."}}\n')
    (tmp_path / "out.txt").write_text("earlier")
    stopped = command("split", "-i", "in.jsonl", "-o", "out.txt")
    assert stopped.status == 1 and stopped.err.startswith("Error: in.jsonl, line 2:")
    assert (tmp_path / "out.txt").read_text() == "earlier"
    skipped = command("split", "-i", "in.jsonl", "--format", "jsonl", "--on-error", "skip")
    assert ["error" in record for record in skipped.records] == [False, True, False]
    assert skipped.status == 0 and "1 bad record" in skipped.err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["-i", "none.txt"], "none.txt"),
        (["-i", "in.txt", "-o", "in.txt"], "same file"),
        (["Go.", "--model", "nowhere"], "nowhere: there is no such folder"),
        (["Go.", "--parser", "nothing"], "no such spaCy package"),
        (["Go.", "-i", "in.txt"], "not both"),
        (["Go.", "--format", "jsonl", "--output-field", "clauses"], "is taken"),
        (["Go.", "--address", "x"], "needs --engine ray"),
    ],
)
def test_faults_are_one_message(command, tmp_path, arguments, message):
    (tmp_path / "in.txt").write_text(TEXT)
    outcome = command("split", *arguments)
    assert outcome.status and not outcome.out and message in outcome.err


@pytest.fixture(scope="module")
def large(tmp_path_factory):
    path = tmp_path_factory.mktemp("large") / "in.txt"
    path.write_text("".join(f"Zoë sold {n} boats and bought a farm.\n" for n in range(3000)), "utf-8")
    return path


def expected():
    return "\n".join(f"Zoë sold {n} boats.\nZoë bought a farm.\n" for n in range(3000))


@pytest.mark.skipif(sys.platform == "win32", reason="POSIX signals")
@pytest.mark.parametrize(("sign", "status"), [("SIGKILL", -9), ("SIGINT", 130)])
def test_an_interrupted_run_resumes(command, large, tmp_path, sign, status):
    arguments = ["split", "-i", large, "-o", tmp_path / "out.txt"]
    process = subprocess.Popen(
        [*WRG, *arguments],
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    draft = tmp_path / "out.txt.wrg-partial"
    while process.poll() is None and not (draft.exists() and draft.stat().st_size > 2000):
        time.sleep(0.005)
    process.send_signal(getattr(signal, sign))
    assert b"Traceback" not in process.communicate()[1] and process.returncode == status
    assert not (tmp_path / "out.txt").exists()
    assert command(*arguments, "--resume").status == 0
    assert (tmp_path / "out.txt").read_text("utf-8") == expected()


def test_workers_keep_the_order_and_any_locale_gives_utf8(large):
    environment = os.environ | {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    done = subprocess.run(
        [*WRG, "split", "-i", large, "--workers", "2"], capture_output=True, env=environment
    )
    assert (done.stdout.decode(), done.stderr) == (expected(), b"")


def test_a_closed_pipe_ends_quietly(large):
    process = subprocess.Popen([*WRG, "split", "-i", large], stdout=subprocess.PIPE, stderr=subprocess.PIPE)
    process.stdout.close()
    assert process.stderr.read() == b"" and process.wait() != 0


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
def test_a_full_disk(command):
    outcome = command("split", TEXT, "-o", "/dev/full")
    assert outcome.status == 1 and "free some space" in outcome.err


def test_a_taken_output_field_is_a_usage_error(command):
    assert command("split", "Go.", "--format", "jsonl", "--output-field", "clauses").status == 2

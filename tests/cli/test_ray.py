"""These start a real local Ray."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from importlib.util import find_spec

import psutil
import pytest

pytestmark = pytest.mark.skipif(not find_spec("ray"), reason="needs the extra `ray`")


def on_ray(folder, *options):
    arguments = ["split", "--engine", "ray", "-i", "in", "-o", "out", *options]
    return subprocess.Popen(
        [sys.executable, "-m", "wrg", *arguments], cwd=folder, stderr=subprocess.PIPE, text=True
    )


def survey(process, question):
    """Ask each descendant something. Ray's idle workers come and go meanwhile."""
    for child in psutil.Process(process.pid).children(recursive=True):
        with suppress(psutil.NoSuchProcess, psutil.AccessDenied):
            yield child, getattr(child, question)()


def plain(records):
    return [(r["id"], r["simple"], [clause["spans"] for clause in r["clauses"]]) for r in records]


def test_ray_agrees_with_one_process_though_a_worker_is_killed(command, tmp_path):
    import pyarrow.parquet

    records = [
        {"id": n, "text": f"Ana sold {n} boats and bought a farm, but Ben stayed."} for n in range(3000)
    ]
    (tmp_path / "in").mkdir()
    (tmp_path / "in/a.jsonl").write_text("".join(json.dumps(record) + "\n" for record in records))
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist(records[:50]), tmp_path / "in/b.parquet")
    process, draft = on_ray(tmp_path), tmp_path / "out/a.jsonl.wrg-partial"
    while process.poll() is None and not (draft.exists() and draft.stat().st_size):
        time.sleep(0.01)
    (writer,) = [
        child for child, files in survey(process, "open_files") if str(draft) in (f.path for f in files)
    ]
    os.kill(writer.pid, signal.SIGKILL)
    listening = [c for _, found in survey(process, "net_connections") for c in found if c.status == "LISTEN"]
    scripts = [" ".join(line[:3]) for _, line in survey(process, "cmdline")]
    assert listening and not [script for script in scripts if "dashboard/dashboard.py" in script]
    assert process.communicate(timeout=400)[1].endswith("Split 3,050 records into out.\n")
    assert {c.laddr.ip.removeprefix("::ffff:") for c in listening} <= {"127.0.0.1", "::1"}

    expected = plain(command("split", "-i", "in/a.jsonl", "--format", "jsonl").records)
    assert plain(map(json.loads, (tmp_path / "out/a.jsonl").read_text().splitlines())) == expected
    assert plain(pyarrow.parquet.read_table(tmp_path / "out/b.parquet").to_pylist()) == expected[:50]

    written = (tmp_path / "out/a.jsonl").stat().st_mtime_ns
    (tmp_path / "in/c.jsonl").write_text('{"text": "Go."}\n{oops\n')
    process = on_ray(tmp_path, "--resume")
    (message,) = process.communicate(timeout=400)[1].splitlines()
    assert "c.jsonl, line 2" in message and process.returncode == 1
    assert (tmp_path / "out/a.jsonl").stat().st_mtime_ns == written


@pytest.mark.parametrize(("output", "message"), [("in/out", "input folder"), ("mine", "did not make it")])
def test_a_users_folder_is_safe(tmp_path, output, message):
    from wrg import InputError
    from wrg.segment.shards import ShardJob

    for name in ("in", "mine"):
        (tmp_path / name).mkdir()
        (tmp_path / name / "a.jsonl").write_text('{"text": "Go."}\n')
    with pytest.raises(InputError, match=message):
        ShardJob(str(tmp_path / "in"), str(tmp_path / output), {}).prepare()


def test_the_sentences_cannot_take_the_place_of_the_clauses(tmp_path):
    from wrg import WrgError
    from wrg.segment.shards import ShardJob

    with pytest.raises(WrgError, match="clauses is taken"):
        ShardJob(str(tmp_path), "out", {}, output_field="clauses").prepare()

import json
import os

import pytest


@pytest.fixture
def bench(command, tmp_path, monkeypatch):
    monkeypatch.setattr(os, "environ", dict(os.environ))
    (tmp_path / "in.txt").write_text("Ana locked the door and went home.\nIt rained.\n")
    return lambda *options: command("bench", "speed", "-i", "in.txt", "--no-generator", *options).out


def test_the_report_has_every_measure(bench, monkeypatch):
    from wrg.benchmarks import processes

    commands = []
    monkeypatch.setattr(processes, "_run", lambda arguments: commands.append(arguments) or (2.0, 300.0))
    report = json.loads(bench("--format", "json", "--scale"))
    assert list(report["per_second"]) == ["parser", "wrg", "rules"]
    assert list(report["stages"]) == ["parse", "graphs", "network", "segmenter", "guards", "clauses"]
    assert [(run["sentences"], run["workers"]) for run in report["runs"]] == [
        (20_000, 1),
        (20_000, 2),
        (200_000, 1),
    ]
    assert "Cold start: 2.0 s, 1.00" in bench()


def test_a_commands_memory_is_its_own():
    from wrg.benchmarks import processes

    small, large = (processes._run(["-c", f"x = b'x' * {size} * 2**20"])[1] for size in (1, 101))
    assert large - small == pytest.approx(100, abs=15)

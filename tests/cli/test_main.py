import subprocess
import sys

import click
import pytest

import wrg
from wrg.cli.main import cli


def paths(group, prefix=()):
    for name in group.list_commands(None):
        yield (*prefix, name)
        if isinstance(inner := group.get_command(None, name), click.Group):
            yield from paths(inner, (*prefix, name))


@pytest.mark.parametrize("path", list(paths(cli)), ids=" ".join)
def test_every_command_has_an_example(command, path):
    assert f"wrg {' '.join(path)}" in command(*path, "--help").out.partition("Example")[2]


def test_version(command):
    assert command("--version").out == f"wrg {wrg.__version__}\n"


def test_help_loads_nothing_heavy():
    script = (
        "import sys, wrg; from wrg.cli.main import cli; cli.main(['--help'], standalone_mode=False)\n"
        "print({'torch', 'spacy', 'numpy'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).endswith("set()\n")


def test_every_public_name_resolves():
    assert [getattr(wrg, name).__name__ for name in wrg.__all__] == wrg.__all__

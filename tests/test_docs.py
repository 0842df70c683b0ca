"""The examples in the manual are run."""

import doctest
import re
import shlex
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
COMMANDS = [
    example
    for page in PAGES
    for example in re.findall(r"```console\n\$ wrg (.*)\n((?:.*\n)*?)```", page.read_text("utf-8"))
]


@pytest.mark.parametrize("name", ["README.md", "docs/python.md"])
def test_python_examples(name):
    failed, tried = doctest.testfile(str(ROOT / name), module_relative=False, encoding="utf-8")
    assert tried and not failed


@pytest.mark.parametrize(("arguments", "expected"), COMMANDS, ids=[line[:30] for line, _ in COMMANDS])
def test_commands(command, arguments, expected):
    found = command(*shlex.split(arguments)).out
    assert doctest.OutputChecker().check_output(expected, found, doctest.ELLIPSIS), found


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []

"""The `wrg` command. Each subcommand is the `command` of the module of its name, imported when needed."""

import os
import sys
import warnings
from importlib import import_module

import click

from wrg.errors import WrgError
from wrg.version import VERSION

_COMMANDS = "split show label data build fit eval bench simplify curate smt rate".split()


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, name: str) -> click.Command | None:
        return import_module(f"wrg.cli.{name}").command if name in _COMMANDS else None


@click.group(
    cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100}
)
@click.version_option(VERSION, message="wrg %(version)s")
@click.option("-q", "--quiet", is_flag=True, help="Show no progress or advice.")
def cli(quiet: bool) -> None:
    """Split complex English sentences into simple ones.

    \b
    Example:
      wrg split "Sokuhi was born in Fujian and was ordained at 17."
    """


def main() -> None:
    """Run a command, and end every expected fault with one line and a non-zero status."""
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(encoding="utf-8", errors="replace")
    if not sys.warnoptions:
        warnings.simplefilter("ignore")
    try:
        status = cli.main(prog_name="wrg", standalone_mode=False)
        sys.stdout.flush()
    except click.ClickException as error:
        error.show()
        status = error.exit_code
    except (click.Abort, KeyboardInterrupt):
        status = _fail("Interrupted.", 130)
    except BrokenPipeError:
        status = _fail("", 1)
    except WrgError as error:
        status = _fail(f"Error: {error}", 1)
    except OSError as error:
        status = _fail(f"Error: {error.filename or 'output'}: {error.strerror or error}", 1)
    sys.exit(status)


def _fail(message: str, status: int) -> int:
    if message:
        click.echo(message, err=True)
    try:
        sys.stdout.flush()
    except OSError:  # Python would try again at exit, and print a traceback.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return status

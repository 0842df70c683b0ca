"""Import what only an extra installs."""

from importlib import import_module
from typing import Any

from wrg.errors import WrgError


def optional_module(name: str, extra: str, purpose: str) -> Any:
    """The module `name`, or an error that says how to get it."""
    try:
        return import_module(name)
    except ImportError as error:
        package = name.partition(".")[0]
        raise WrgError(f"{purpose} needs {package}; install wrg with its extra `{extra}`") from error

"""How long work reports on itself. The library never prints: it calls what it is handed."""

from collections.abc import Callable

Progress = Callable[[str, int, int | None], None]
"""Called with a task's name, the units done, and the total if it is known."""


def silent(task: str, done: int, total: int | None) -> None:
    """The `Progress` that shows nothing."""

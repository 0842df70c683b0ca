"""The errors that wrg raises on purpose. Each message says what is wrong, where, and the mend."""

from os import PathLike


class WrgError(Exception):
    """A fault that the caller can mend. The command line prints it without a traceback."""


class InputError(WrgError):
    """A file, or one record in it, cannot be used."""

    def __init__(self, path: str | PathLike[str], problem: str, line: int | None = None) -> None:
        super().__init__(path, problem, line)
        self.path, self.problem, self.line = str(path), problem, line

    def __str__(self) -> str:
        place = self.path if self.line is None else f"{self.path}, line {self.line}"
        return f"{place}: {self.problem}"

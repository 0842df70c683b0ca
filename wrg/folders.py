"""Versioned folders that are written aside and swapped in whole."""

import hashlib
import json
import os
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

from wrg.errors import InputError

SETTINGS = "settings.json"


@dataclass(frozen=True)
class FolderFormat:
    """A kind of folder: its name in `settings.json`, the newest version read, and the command behind it."""

    name: str
    version: int
    made_by: str

    def check_target(self, path: str | PathLike[str]) -> None:
        """Raise unless `write` may replace what is at `path`. Call it before long work."""
        folder = _recovered(path)
        if folder.exists() and not (folder.is_dir() and (not any(folder.iterdir()) or self._made(folder))):
            raise InputError(path, f"it exists and `{self.made_by}` did not make it; choose another --output")
        parent = next(up for up in folder.parents if up.exists())
        if not parent.is_dir() or not os.access(parent, os.W_OK):
            raise InputError(path, f"nothing can be written in {parent}; choose another --output")

    @contextmanager
    def write(self, path: str | PathLike[str], settings: Mapping[str, Any]) -> Iterator[Path]:
        """Yield an empty folder to fill. It takes the place of `path` if the block ends well.

        Files that the user added to an earlier folder there are carried over.
        """
        self.check_target(path)
        folder = _recovered(path)
        draft, old = _beside(folder, f"partial-{os.getpid()}"), _beside(folder, "old")
        try:
            shutil.rmtree(draft, ignore_errors=True)
            draft.mkdir(parents=True)
            yield draft
            files = {file.name: _digest(file) for file in sorted(draft.iterdir())}
            content = {"format": self.name, "format_version": self.version, **settings, "files": files}
            (draft / SETTINGS).write_text(json.dumps(content, indent=1) + "\n", encoding="utf-8")
            if folder.exists():
                self._carry_over(folder, draft)
                shutil.rmtree(old, ignore_errors=True)
                folder.rename(old)
            draft.rename(folder)
            shutil.rmtree(old, ignore_errors=True)
        except OSError as error:
            problem = (
                f"it cannot be written ({error.strerror or error}); free space or choose another --output"
            )
            raise InputError(path, problem) from error
        finally:
            shutil.rmtree(draft, ignore_errors=True)

    @contextmanager
    def read(self, path: str | PathLike[str]) -> Iterator[tuple[Path, dict[str, Any]]]:
        """Yield a checked folder and its settings. Any fault in the block is reported as damage."""
        folder = _recovered(path)
        mend = f"restore it, or make it again with `{self.made_by}`"
        if not (folder / SETTINGS).is_file():
            problem = f"it has no {SETTINGS}" if folder.is_dir() else "there is no such folder"
            raise InputError(path, f"{problem}; give a folder made by `{self.made_by}`")
        try:
            settings = json.loads((folder / SETTINGS).read_bytes())
            name, version, files = (
                settings["format"],
                int(settings["format_version"]),
                settings["files"].items(),
            )
        except (OSError, ValueError, KeyError, TypeError, AttributeError) as error:
            raise InputError(Path(path, SETTINGS), f"it is damaged ({_brief(error)}); {mend}") from error
        if name != self.name:
            raise InputError(path, f"it is a {name} folder; give one made by `{self.made_by}`")
        if version > self.version:
            problem = f"its format version is {version}, and this wrg reads up to {self.version}; upgrade wrg"
            raise InputError(Path(path, SETTINGS), problem)
        try:
            for file, digest in files:
                if digest and (not (folder / file).is_file() or _digest(folder / file) != digest):
                    raise InputError(Path(path, file), f"it is missing or damaged; {mend}")
            yield folder, settings
        except InputError:
            raise
        except Exception as error:  # edited settings fail in many ways
            raise InputError(path, f"it is damaged ({_brief(error)}); {mend}") from error

    def _made(self, folder: Path) -> bool:
        return _settings(folder).get("format") == self.name

    @staticmethod
    def _carry_over(folder: Path, draft: Path) -> None:
        ours = _settings(folder).get("files", {})
        for entry in folder.iterdir():
            if entry.name not in ours and not (draft / entry.name).exists():
                if entry.is_dir() and not entry.is_symlink():
                    shutil.copytree(entry, draft / entry.name, symlinks=True)
                else:
                    shutil.copy2(entry, draft / entry.name, follow_symlinks=False)


def _settings(folder: Path) -> dict[str, Any]:
    try:
        return dict(json.loads((folder / SETTINGS).read_bytes()))
    except (OSError, ValueError, TypeError):
        return {}


def _beside(folder: Path, role: str) -> Path:
    return folder.with_name(f".{folder.name}.wrg-{role}")


def _recovered(path: str | PathLike[str]) -> Path:
    """The real path. A kill between the two renames of `write` leaves the earlier folder beside it."""
    folder = Path(path).resolve()
    if not folder.exists() and _beside(folder, "old").is_dir():
        _beside(folder, "old").rename(folder)
    return folder


def _digest(file: Path) -> str | None:
    """A card is the user's to edit, so it has no hash."""
    if file.suffix == ".md":
        return None
    with file.open("rb") as content:
        return hashlib.file_digest(content, "sha256").hexdigest()


def _brief(error: Exception) -> str:
    text = str(error).strip().partition("\n")[0][:120]
    return f"it lacks {text}" if isinstance(error, KeyError) else text

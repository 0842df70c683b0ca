"""An output being written aside, with a journal of how much of it is whole.

The journal has a line for each record, `SIZE CRC`, and JSON lines that describe the run. It is only
appended to, and checked against the draft when read, so a kill at any moment leaves a usable pair.
"""

import hashlib
import json
import os
import stat
import sys
import time
import zlib
from contextlib import suppress
from io import FileIO
from typing import Any

from wrg.errors import WrgError

if sys.platform == "win32":
    import msvcrt
else:
    import fcntl


def write_all(file: Any, data: bytes) -> None:
    """Write to an unbuffered file, which may take only a part at a time."""
    rest = memoryview(data)
    while rest:
        written = file.write(rest)
        if written is None:  # A full pipe that does not block.
            time.sleep(0.01)
        rest = rest[written or 0 :]


def aside_paths(target: str) -> tuple[str, str]:
    """Where the draft and the journal of `target` lie."""
    folder, name = os.path.split(target)
    if len(os.fsencode(name)) > 230:
        name = hashlib.sha256(os.fsencode(name)).hexdigest()
    return os.path.join(folder, f"{name}.wrg-partial"), os.path.join(folder, f"{name}.wrg-resume")


def _open(path: str) -> FileIO:
    no_links = getattr(os, "O_NOFOLLOW", 0)
    return FileIO(path, "a+", opener=lambda name, flags: os.open(name, flags | no_links, 0o666))


def _try_lock(file: FileIO) -> bool:
    """Take a lock that the system lets go of when the process ends, however it ends."""
    try:
        if sys.platform == "win32":
            file.seek(2**30)  # Windows also bars reading what is locked.
            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    return True


def _open_locked(path: str, name: str) -> FileIO:
    while True:
        file = _open(path)
        if not _try_lock(file):
            file.close()
            raise WrgError(
                f"{name}: another run is writing this file; wait for it, or choose another --output"
            )
        # A run that has just finished may have removed the file that was opened.
        with suppress(FileNotFoundError):
            if os.path.samestat(os.fstat(file.fileno()), os.stat(path)):
                return file
        file.close()


class Draft:
    """The draft of `target`, locked against other runs until it is closed."""

    def __init__(self, target: str, name: str) -> None:
        self.records = 0
        self._target = target
        self._path, self._journal_path = aside_paths(target)
        self._journal = _open_locked(self._journal_path, name)
        try:
            self._file = _open(self._path)
        except OSError:
            self._journal.close()
            raise
        self._copy_mode(stat.S_IRUSR | stat.S_IWUSR)

    def _copy_mode(self, extra: int = 0) -> None:
        """A private output stays private, while it is written too."""
        with suppress(OSError):
            os.chmod(self._path, stat.S_IMODE(os.stat(self._target).st_mode) | extra)

    def recover(self) -> dict[str, Any]:
        """Keep the records that were written whole, and return the last description of the run."""
        run: dict[str, Any] = {}
        kept = journal_kept = 0
        available = os.fstat(self._file.fileno()).st_size
        self._file.seek(0)
        self._journal.seek(0)
        with open(self._journal.fileno(), "rb", closefd=False) as journal, suppress(ValueError):
            for line in journal:
                if not line.endswith(b"\n"):
                    break
                if line.startswith(b"{"):
                    run = json.loads(line)
                else:
                    size, checksum = map(int, line.split())
                    if not 0 <= size <= available - kept or zlib.crc32(self._file.read(size)) != checksum:
                        break
                    kept += size
                    self.records += 1
                journal_kept += len(line)
        self._journal.truncate(journal_kept)
        self._file.truncate(kept)
        return run

    def clear(self) -> None:
        self._journal.truncate(0)
        self._file.truncate(0)
        self.records = 0

    def describe(self, run: dict[str, Any]) -> None:
        write_all(self._journal, json.dumps(run).encode() + b"\n")

    def append(self, data: bytes) -> None:
        write_all(self._file, data)
        write_all(self._journal, b"%d %d\n" % (len(data), zlib.crc32(data)))
        self.records += 1

    def publish(self) -> None:
        """Put the draft in the target's place."""
        os.fsync(self._file.fileno())
        self._file.close()
        self._copy_mode()
        os.replace(self._path, self._target)
        self.discard()

    def discard(self) -> None:
        self._file.close()
        if sys.platform == "win32":  # Elsewhere the lock is held until the files are gone.
            self._journal.close()
        for path in (self._path, self._journal_path):
            with suppress(OSError):
                os.unlink(path)

    def close(self) -> None:
        with self._journal:
            self._file.close()

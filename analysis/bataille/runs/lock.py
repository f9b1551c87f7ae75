"""One writer for each run file. SQLite's own locks last for a transaction, or else they shut out readers."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from bataille.errors import BatailleError
from bataille.words.language import message
from bataille.words.system import system_cause


@contextmanager
def only_writer(path: Path) -> Iterator[None]:
    from filelock import FileLock, Timeout

    if not path.parent.is_dir():
        raise BatailleError(message("runs.no_folder", path=path, folder=path.parent))
    real = path.resolve()
    # The lock is deleted afterwards, so it has a name that no other program would use.
    lock = FileLock(real.parent / f".{real.name}.bataille-lock", blocking=False)
    try:
        lock.acquire()
    except Timeout:
        raise BatailleError(message("runs.in_use", path=path)) from None
    except OSError as error:
        raise BatailleError(message("runs.unwritable", path=path, cause=system_cause(error))) from None
    try:
        yield
    finally:
        # The file is deleted while still locked, so that filelock does not trust a later lock on it.
        with suppress(OSError):
            Path(lock.lock_file).unlink()
        lock.release()

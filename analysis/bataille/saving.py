"""Writing files without losing anything: not an earlier file, not an input, and not the answer."""

import os
import secrets
import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from bataille.errors import BatailleError
from bataille.words.language import message
from bataille.words.system import system_cause

FileName = str | os.PathLike[str]


class NotWrittenError(BatailleError, OSError):
    """A file could not be written. What it held before is still there."""

    answer: Any = None
    """What the call would have returned, if the work was done by then."""


def writable_file(path: Path) -> Path:
    """Refuse, before any long work, a path that cannot be written."""
    with _naming(path):
        # This raises for a name that is too long. From Python 3.14, `is_dir` and `exists` only say no.
        with suppress(FileNotFoundError, NotADirectoryError):
            path.stat()
        folder = Path(os.path.realpath(path)).parent if path.is_symlink() else path.parent
        if not folder.is_dir():
            raise NotWrittenError(message("saving.no_folder", path=path, folder=folder))
        if path.is_dir():
            raise NotWrittenError(message("saving.is_folder", path=path))
        locked = path.exists() and not os.access(path, os.W_OK)
        if locked or not (_is_device(path) or os.access(folder, os.W_OK)):
            raise NotWrittenError(message("saving.denied", path=path))
    return path


def refuse_overwriting(outputs: Iterable[FileName | None], inputs: Iterable[FileName | None] = ()) -> None:
    """Refuse an output that is also an input or another output, under whatever name or link."""
    taken = {_identity(path): "saving.is_input" for path in inputs if path is not None}
    for path in filter(None, outputs):
        if (identity := _identity(path)) in taken:
            raise BatailleError(message(taken[identity], path=path))
        taken[identity] = "saving.twice"


def make_folder(folder: Path) -> Path:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise NotWrittenError(
            message("saving.folder_failed", folder=folder, cause=system_cause(error))
        ) from error
    return folder


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yields a draft to write, beside `path`. It takes that name only once it is whole.

    A link stays a link, and a file keeps its permissions. A device or a pipe is written to directly.
    """
    with _naming(path):
        if _is_device(path):
            yield path
            return
        target = Path(os.path.realpath(path))
        draft = target.with_name(f".{secrets.token_hex(8)}.part")
        try:
            draft.touch()
            # There may be no earlier file, and a memory stick has no permissions.
            with suppress(OSError):
                shutil.copymode(target, draft)
            yield draft
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


@contextmanager
def keeping(answer: object) -> Iterator[None]:
    """Write an answer's files inside this block. If one fails, the error carries the answer."""
    try:
        yield
    except NotWrittenError as error:
        error.answer = answer
        raise


@contextmanager
def showing_anyway(show: Callable[[Any], object]) -> Iterator[None]:
    """For a command: if a file fails inside this block, `show` the answer that was kept, and then fail."""
    try:
        yield
    except NotWrittenError as error:
        if error.answer is not None:
            with suppress(OSError):
                show(error.answer)
        raise


@contextmanager
def _naming(path: Path) -> Iterator[None]:
    """The system's own error names the draft, or no file at all."""
    try:
        yield
    except NotWrittenError:
        raise
    except OSError as error:
        cause = system_cause(error)
        raise NotWrittenError(message("saving.failed", path=path, cause=cause)) from error


def _is_device(path: Path) -> bool:
    return path.exists() and not path.is_file()


def _identity(path: FileName) -> object:
    try:
        found = Path(path).stat()
    except OSError:
        return os.path.normcase(os.path.realpath(path))
    return found.st_dev, found.st_ino

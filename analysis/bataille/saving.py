"""Writing files without losing anything: not an earlier file, not an input, and not the answer."""

import hashlib
import os
import re
import secrets
import shutil
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

from bataille.errors import BatailleError
from bataille.words.language import message
from bataille.words.notices import system_cause

FileName = str | os.PathLike[str]
_Digests = set[tuple[str, str]]
"""Pairs of a file's name and the SHA-256 of what we wrote in it."""
_MOST_NAMED = 5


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
    """Yield a temporary file beside `path`, which replaces `path` only if the block succeeds.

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


def write_folder(folder: Path, files: Mapping[str, bytes], record: str, *, prune: bool = False) -> None:
    """Write `files` into a folder. If that would overwrite a foreign or edited file, write none.

    The file named `record` keeps a digest of each, which is how a later call knows ours from anyone else's.
    `prune` removes those of our earlier files that are not in `files`.
    The first file is put in place last, so that an index never points to a page that is missing.
    """
    make_folder(folder)
    for name in record, *files:
        writable_file(folder / name)
    earlier = _read_record(folder / record)
    fresh = {(name, _digest(content)) for name, content in files.items()}
    others = {(name, digest) for name, digest in earlier if name not in files}
    retired = sorted({name for name, _ in others}) if prune else []
    _refuse_losing(folder, [*files, *retired], earlier, fresh)

    # Every draft is whole before any takes its place, so a full disk changes nothing.
    with ExitStack() as drafts:
        for name, content in files.items():
            drafts.enter_context(replacing(folder / name)).write_bytes(content)
        # Record both the old and the new digests, so that after an interruption either counts as ours.
        _write_record(folder / record, earlier | fresh)
    for name in retired:
        with _naming(folder / name):
            (folder / name).unlink()
    _write_record(folder / record, fresh if prune else fresh | others)


def _refuse_losing(folder: Path, names: Iterable[str], earlier: _Digests, fresh: _Digests) -> None:
    def is_safe(path: Path) -> bool:
        with _naming(path):
            if not _is_plain_file(path):
                return not os.path.lexists(path)
            found = path.name, _digest(path.read_bytes())
        return found in earlier or found in fresh

    if in_the_way := [name for name in names if not is_safe(folder / name)]:
        recorded = {name for name, _ in earlier}
        cause = "saving.edited" if recorded.issuperset(in_the_way) else "saving.not_ours"
        named = in_the_way[:_MOST_NAMED] + (["…"] if in_the_way[_MOST_NAMED:] else [])
        raise BatailleError(message(cause, folder=folder, files=", ".join(named)))


def _read_record(path: Path) -> _Digests:
    if not os.path.lexists(path):
        return set()
    if not _is_plain_file(path):
        raise BatailleError(message("saving.bad_record", path=path))
    with _naming(path):
        lines = path.read_text("utf-8", "replace").splitlines()
        present = {file.name for file in path.parent.iterdir()}
    entries = [entry for line in lines if (entry := re.fullmatch("([0-9a-f]{64})  (.+)", line))]
    if len(entries) < len(lines):
        raise BatailleError(message("saving.bad_record", path=path))
    # Whatever the record says, nothing outside the folder is ours.
    return {(entry[2], entry[1]) for entry in entries if entry[2] in present}


def _write_record(path: Path, digests: _Digests) -> None:
    with replacing(path) as draft:
        draft.write_bytes("".join(f"{digest}  {name}\n" for name, digest in sorted(digests)).encode())


def _digest(content: bytes) -> str:
    """SHA-256, with CRLF read as LF in text (any file with no zero byte), since git may convert line ends."""
    return hashlib.sha256(content if b"\0" in content else content.replace(b"\r\n", b"\n")).hexdigest()


def _is_plain_file(path: Path) -> bool:
    """Whether this is a file and no link, since writing through a link could reach outside the folder."""
    return path.is_file() and not path.is_symlink()


@contextmanager
def _naming(path: Path) -> Iterator[None]:
    """Turn an `OSError` into one that names `path`. The system's own names the draft, or no file at all."""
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

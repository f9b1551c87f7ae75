"""Paths to write to. One that cannot be written is refused before any long work."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from bataille.errors import BatailleError


def writable_file(path: Path) -> Path:
    if not path.parent.is_dir():
        raise BatailleError(f"cannot write {path}: there is no folder {path.parent}")
    if path.is_dir():
        raise BatailleError(f"cannot write {path}: it is a folder")
    if not os.access(path if path.exists() else path.parent, os.W_OK):
        raise BatailleError(f"cannot write {path}: permission denied, or the disk is read-only")
    return path


def make_folder(folder: Path) -> Path:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BatailleError(f"cannot make the folder {folder}: {error.strerror}") from None
    return folder


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yields a draft to write, beside `path`. It takes that name only once it is whole."""
    target = path.resolve()
    draft = target.with_name(f".{secrets.token_hex(8)}.part")
    try:
        yield draft
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)

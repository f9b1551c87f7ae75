"""Run files: progress and finds in SQLite. Each save is one transaction, so a kill loses only time."""

import hashlib
import json
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from bataille.errors import BatailleError
from bataille.formats.results import Result, read_result

FORMAT = 1
APPLICATION_ID = int.from_bytes(b"BATL")
_SQLITE_MAGIC = b"SQLite format 3\0"
_BUSY_SECONDS = 30
_SCHEMA = (
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {FORMAT}",
    "CREATE TABLE run (id INTEGER PRIMARY KEY, settings TEXT, progress TEXT, checksum TEXT)",
    "CREATE TABLE finds (name TEXT PRIMARY KEY, result TEXT)",
)


class RunFile:
    """An open run file. `settings` and `progress` are None until something is saved."""

    def __init__(self, path: Path, database: sqlite3.Connection) -> None:
        self.path = path
        self.settings: dict[str, Any] | None = None
        self.progress: dict[str, Any] | None = None
        self.finds: dict[str, Result] = {}
        self._database = database
        self._texts: dict[str, str] = {}
        if stored := _read(path, database):
            settings, progress, checksum, self._texts = stored
            if checksum != _checksum(settings, progress, self._texts):
                raise _damaged(path, "its contents do not match their checksum")
            self.settings, self.progress = json.loads(settings), json.loads(progress)
            self.finds = {name: read_result(json.loads(text)) for name, text in self._texts.items()}

    def save(self, settings: dict[str, Any], progress: dict[str, Any], finds: Mapping[str, Result]) -> None:
        texts = {
            name: self._texts[name] if self.finds.get(name) is find else json.dumps(find.to_json())
            for name, find in finds.items()
        }
        row = json.dumps(settings), json.dumps(progress)
        execute = self._database.execute
        try:
            with self._database:
                execute("BEGIN IMMEDIATE")
                if not execute("PRAGMA user_version").fetchone()[0]:
                    for statement in _SCHEMA:
                        execute(statement)
                execute("REPLACE INTO run VALUES (1, ?, ?, ?)", (*row, _checksum(*row, texts)))
                # Compared with the file itself, in case Ctrl-C cut the last save short.
                stored = dict(execute("SELECT name, result FROM finds"))
                self._database.executemany("DELETE FROM finds WHERE name = ?", zip(stored.keys() - texts))
                self._database.executemany("REPLACE INTO finds VALUES (?, ?)", texts.items() - stored.items())
        except sqlite3.Error as error:
            raise BatailleError(
                f"{self.path} could not be written: {error}. It keeps its last save"
            ) from None
        self.finds, self._texts = dict(finds), texts


@contextmanager
def open_run_file(path: Path) -> Iterator[RunFile]:
    """Open or create a run file, as its only writer."""
    from filelock import FileLock, Timeout

    if not path.parent.is_dir():
        raise BatailleError(f"{path} cannot be written: there is no folder {path.parent}")
    # SQLite's own locks last only for a transaction, or else they would shut out readers.
    lock = FileLock(f"{path.resolve()}.lock", blocking=False)
    try:
        lock.acquire()
    except Timeout:
        raise BatailleError(
            f"{path} is being written by another run: wait for it, or name another file"
        ) from None
    except OSError as error:
        raise BatailleError(f"{path} cannot be written: {error.strerror}") from None
    try:
        with closing(_connect(path, "rwc")) as database:
            yield RunFile(path, database)
    finally:
        # While it is still held: filelock then knows not to trust a lock on the deleted file.
        with suppress(OSError):
            Path(lock.lock_file).unlink()
        lock.release()


def is_run_file(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(len(_SQLITE_MAGIC)) == _SQLITE_MAGIC


def stored_results(path: Path) -> dict[str, Any]:
    """A run file's finds by name, as JSON objects. The run may still be going."""
    # Not read-only, so that SQLite can undo a save that a kill cut short.
    with closing(_connect(path, "rw")) as database:
        stored = _read(path, database)
    try:
        return {name: json.loads(text) for name, text in stored[3].items()} if stored else {}
    except (TypeError, ValueError) as error:
        raise _damaged(path, error) from None


def _connect(path: Path, mode: str) -> sqlite3.Connection:
    try:
        return sqlite3.connect(
            f"{path.resolve().as_uri()}?mode={mode}", _BUSY_SECONDS, isolation_level=None, uri=True
        )
    except sqlite3.Error as error:
        raise BatailleError(f"{path} cannot be opened as a run file: {error}") from None


def _read(path: Path, database: sqlite3.Connection) -> tuple[str, str, str, dict[str, str]] | None:
    """The settings, progress, checksum and finds, as one snapshot. None for a file that is still empty."""
    try:
        with database:
            database.execute("BEGIN")
            pages, application, version, health = (
                database.execute(f"PRAGMA {name}").fetchone()[0]
                for name in ("page_count", "application_id", "user_version", "integrity_check")
            )
            if not pages and not path.stat().st_size:
                return None
            if application != APPLICATION_ID:
                raise BatailleError(f"{path} is not a bataille run file. It was left untouched")
            if version != FORMAT:
                raise BatailleError(f"{path} is a run file in format {version}: upgrade bataille to read it")
            row = database.execute("SELECT settings, progress, checksum FROM run").fetchone()
            if health != "ok" or not row:
                raise _damaged(path, "SQLite's integrity check fails")
            finds = dict(database.execute("SELECT name, result FROM finds ORDER BY length(name), name"))
            return row[0], row[1], row[2], finds
    except sqlite3.Error as error:
        raise _damaged(path, error) from None


def _checksum(settings: str, progress: str, finds: Mapping[str, str]) -> str:
    """SQLite checks a file's structure, but would not notice a changed digit."""
    return hashlib.sha256(
        json.dumps([settings, progress, finds], sort_keys=True, default=repr).encode()
    ).hexdigest()


def _damaged(path: Path, cause: object) -> BatailleError:
    return BatailleError(f"{path} is damaged, or is not a run file: {cause}. It was left untouched")

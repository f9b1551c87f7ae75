"""Run files: a run's progress and finds, in SQLite. Each save is atomic, so a killed run can resume."""

import hashlib
import json
import sqlite3
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from functools import partial
from pathlib import Path, PurePath
from typing import Any, TypeVar

from bataille.errors import BatailleError
from bataille.formats.results import Result, read_result
from bataille.saving import NotWrittenError
from bataille.words.language import message
from bataille.words.notices import system_cause

T = TypeVar("T")
RUN_FILE_FORMAT = 1
APPLICATION_ID = int.from_bytes(b"BATL")
_SQLITE_MAGIC = b"SQLite format 3\0"
_SIDE_FILES = {"-journal": (bytes.fromhex("d9d505f9"), bytes(4)), "-wal": (bytes.fromhex("377f06"),)}
"""The suffixes and first bytes of SQLite's temporary files, lest it delete a user's file of such a name."""
BUSY_SECONDS = 30.0
"""How long to wait if another program has the run file locked, when reading it or saving at the end."""
_ONE_TRY_SECONDS = 0.05
_SCHEMA = (
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {RUN_FILE_FORMAT}",
    "CREATE TABLE run (id INTEGER PRIMARY KEY, settings TEXT, progress TEXT, checksum TEXT)",
    "CREATE TABLE finds (name TEXT PRIMARY KEY, result TEXT)",
)


class HeldError(NotWrittenError):
    """Another program has a transaction open on the run file."""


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
            if checksum != checksum_of(settings, progress, self._texts):
                raise _damaged(path, message("runs.checksum"))
            self.settings, self.progress = json.loads(settings), json.loads(progress)
            self.finds = {name: read_result(json.loads(text)) for name, text in self._texts.items()}

    def save(
        self,
        settings: dict[str, Any],
        progress: dict[str, Any],
        finds: Mapping[str, Result],
        patience: float = 0,
    ) -> None:
        """Raises `HeldError` if another program still has the file locked after `patience` seconds."""
        texts = {
            name: self._texts[name] if self.finds.get(name) is find else json.dumps(find.to_json())
            for name, find in finds.items()
        }
        write = partial(self._write, json.dumps(settings), json.dumps(progress), texts)
        try:
            _once_free(self.path, write, patience)
        except sqlite3.Error as error:
            raise NotWrittenError(message("runs.not_saved", path=self.path, cause=str(error))) from None
        self.finds, self._texts = dict(finds), texts

    def _write(self, settings: str, progress: str, texts: dict[str, str]) -> None:
        execute, row = self._database.execute, (settings, progress, checksum_of(settings, progress, texts))
        with self._database:
            execute("BEGIN IMMEDIATE")
            if not execute("PRAGMA user_version").fetchone()[0]:
                for statement in _SCHEMA:
                    execute(statement)
            execute("REPLACE INTO run VALUES (1, ?, ?, ?)", row)
            # Compare with the file rather than with `_texts`, in case Ctrl-C cut a save short.
            stored = dict(execute("SELECT name, result FROM finds"))
            self._database.executemany("DELETE FROM finds WHERE name = ?", zip(stored.keys() - texts))
            self._database.executemany("REPLACE INTO finds VALUES (?, ?)", texts.items() - stored.items())


@contextmanager
def open_run_file(path: Path) -> Iterator[RunFile]:
    """Open or create a run file, as its only writer."""
    with only_writer(path), closing(_connect(path, "rwc")) as database:
        yield RunFile(path, database)


def is_run_file(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(len(_SQLITE_MAGIC)) == _SQLITE_MAGIC


def stored_results(path: Path) -> dict[str, Any]:
    """A run file's finds by name, as JSON objects. The run may still be going."""
    # Not read-only, so that SQLite can roll back a save that a kill cut short.
    with closing(_connect(path, "rw")) as database:
        stored = _read(path, database)
    try:
        return {name: json.loads(text) for name, text in stored[3].items()} if stored else {}
    except (TypeError, ValueError) as error:
        raise _damaged(path, error) from None


def stored_run(path: Path) -> tuple[dict[str, Any], dict[str, Any], dict[str, Result]]:
    """A run file's settings, progress and finds, verified by its checksum. The run may still be going."""
    with closing(_connect(path, "rw")) as database:
        file = RunFile(path, database)
    return file.settings or {}, file.progress or {}, file.finds


def stored_settings(path: Path) -> dict[str, Any]:
    """A run file's settings. If they have no sample size, `deals` is the number of deals played so far."""
    with closing(_connect(path, "rw")) as database:
        stored = _read(path, database)
    try:
        settings, progress = map(json.loads, stored[:2]) if stored else ({}, {})
        return {"deals": sum(stop - start for start, stop in progress.get("done", ())), **settings}
    except (AttributeError, TypeError, ValueError) as error:
        raise _damaged(path, error) from None


def sqlite_uri(path: PurePath) -> str:
    """SQLite refuses a host in a URI, so the server of a Windows share must be part of the path."""
    uri = path.as_uri()
    return uri if uri.startswith("file:///") else uri.replace("file://", "file:////", 1)


def _connect(path: Path, mode: str) -> sqlite3.Connection:
    for ending, beginnings in _SIDE_FILES.items():
        beside = Path(f"{path.resolve()}{ending}")
        if (beginning := _beginning(beside)) and not beginning.startswith(beginnings):
            raise BatailleError(message("runs.side_file", path=path, beside=beside))
    try:
        uri = f"{sqlite_uri(path.resolve())}?mode={mode}"
        return sqlite3.connect(uri, timeout=_ONE_TRY_SECONDS, isolation_level=None, uri=True)
    except sqlite3.Error as error:
        raise BatailleError(message("runs.unopened", path=path, cause=str(error))) from None


def _beginning(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(len(_SQLITE_MAGIC))
    except OSError:
        return b""


def _once_free(path: Path, transaction: Callable[[], T], patience: float) -> T:
    """Retry while the file is busy. SQLite's own waiting would block Ctrl-C."""
    deadline = time.monotonic() + patience
    while True:
        try:
            return transaction()
        except sqlite3.OperationalError as error:
            if not getattr(error, "sqlite_errorname", "").startswith("SQLITE_BUSY"):
                raise
            if time.monotonic() >= deadline:
                raise HeldError(message("runs.held", path=path)) from None


def _read(path: Path, database: sqlite3.Connection) -> tuple[str, str, str, dict[str, str]] | None:
    """The settings, progress, checksum and finds, as one snapshot. None for a file that is still empty."""

    def snapshot() -> tuple[str, str, str, dict[str, str]] | None:
        with database:
            database.execute("BEGIN")
            pages, application, version, health = (
                database.execute(f"PRAGMA {name}").fetchone()[0]
                for name in ("page_count", "application_id", "user_version", "integrity_check")
            )
            if not pages and not path.stat().st_size:
                return None
            if application != APPLICATION_ID:
                raise BatailleError(message("runs.foreign", path=path))
            if version != RUN_FILE_FORMAT:
                raise BatailleError(message("runs.newer", path=path, version=version))
            row = database.execute("SELECT settings, progress, checksum FROM run").fetchone()
            if health != "ok" or not row:
                raise _damaged(path, message("runs.integrity"))
            finds = dict(database.execute("SELECT name, result FROM finds ORDER BY length(name), name"))
            return row[0], row[1], row[2], finds

    try:
        return _once_free(path, snapshot, BUSY_SECONDS)
    except sqlite3.Error as error:
        raise _damaged(path, error) from None


def checksum_of(settings: str, progress: str, finds: Mapping[str, str]) -> str:
    """A hash of what is saved. SQLite checks a file's structure, but would not notice a changed digit."""
    return hashlib.sha256(
        json.dumps([settings, progress, finds], sort_keys=True, default=repr).encode()
    ).hexdigest()


def _damaged(path: Path, cause: object) -> BatailleError:
    return BatailleError(message("runs.damaged", path=path, cause=cause))


@contextmanager
def only_writer(path: Path) -> Iterator[None]:
    from filelock import FileLock, Timeout

    if not path.parent.is_dir():
        raise BatailleError(message("runs.no_folder", path=path, folder=path.parent))
    real = path.resolve()
    # The lock file is deleted afterwards, so give it a name that no user's file would have.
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
        # Delete before releasing: otherwise another run could lock the file just before it is deleted.
        with suppress(OSError):
            Path(lock.lock_file).unlink()
        lock.release()

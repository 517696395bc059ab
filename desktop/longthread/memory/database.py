"""The one owner of the connection: opening it safely, transactions, and errors in plain words."""

import json
import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from threading import RLock
from typing import Any

import sqlite_utils

from longthread.errors import Deleted, InputError, LongthreadError, StorageError
from longthread.memory.migrations import migrations

WAIT_FOR_WRITER = 30.0
"""Seconds. The window and the command line may both be open."""

IN_LIST = "IN (SELECT value FROM json_each(?))"
"""Takes any number of values, as one parameter made by `as_list`."""


class DamagedDatabase(StorageError):
    def __init__(self, path: Path | None) -> None:
        super().__init__(f"The database {path} is damaged. It has been left as it is.")


def as_list(values: Iterable[Any]) -> str:
    return json.dumps(list(values))


class Database:
    """Any thread may use it; they take turns. With no path it lives in memory only.

    Errors name the file as `becoming`, if it is only a draft of that.
    """

    def __init__(self, path: Path | None, becoming: Path | None = None) -> None:
        self.path = becoming or path
        self._lock = RLock()
        with self._turn():
            if path:
                path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                if not path.exists():
                    # SQLite gives the log the permissions of this file.
                    path.touch(mode=0o600)
            self._connection = sqlite3.connect(
                path or ":memory:", WAIT_FOR_WRITER, isolation_level=None, check_same_thread=False
            )
            self._tables = sqlite_utils.Database(self._connection, execute_plugins=False)

    def applied_migrations(self) -> list[str]:
        """Refuses a database from a newer release, without writing to it."""
        with self._turn():
            applied = [migration.name for migration in migrations.applied(self._tables)]
        known = [migration.name for migration in migrations.pending(sqlite_utils.Database(memory=True))]
        if not set(applied) <= set(known):
            raise StorageError(f"{self.path} was written by a newer Longthread. Update the app to open it.")
        return applied

    def is_current(self) -> bool:
        with self._turn():
            return not migrations.pending(self._tables)

    def prepare(self) -> None:
        """Sets the connection up and brings the format up to date."""
        for pragma in (
            "journal_mode = WAL",
            "foreign_keys = ON",
            "secure_delete = ON",
            "temp_store = MEMORY",
        ):
            self.rows(f"PRAGMA {pragma}")
        if not self.is_current():
            with self.writing():
                migrations.apply(self._tables)

    @contextmanager
    def writing(self) -> Iterator[None]:
        """One transaction, which may be nested.

        It takes the write lock first, so it can read and then write.
        """
        with self._turn():
            if self._connection.in_transaction:
                yield
                return
            self._connection.execute("BEGIN IMMEDIATE")
            with self._connection:
                yield

    @contextmanager
    def between_transactions(self) -> Iterator[bool]:
        """Keeps other threads out, and says whether this one is outside any transaction."""
        with self._turn():
            yield not self._connection.in_transaction

    def rows(self, sql: str, *parameters: object) -> list[sqlite3.Row]:
        with self._turn():
            cursor = self._execute(sql, parameters)
            cursor.row_factory = sqlite3.Row
            return cursor.fetchall()

    def value(self, sql: str, *parameters: object) -> Any:
        """The first column of the first row, or None."""
        return next((row[0] for row in self.rows(sql, *parameters)), None)

    def run(self, sql: str, *parameters: object) -> None:
        self.rows(sql, *parameters)

    def insert(self, table: str, **columns: object) -> int:
        marks = ", ".join("?" * len(columns))
        with self._turn():
            cursor = self._execute(
                f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({marks})", columns.values()
            )
            return cursor.lastrowid or 0

    def update(self, table: str, row_id: int, columns: Mapping[str, object]) -> None:
        assignments = ", ".join(f"{name} = ?" for name in columns)
        self.run(f"UPDATE {table} SET {assignments} WHERE rowid = ?", *columns.values(), row_id)

    def mark(self, name: str) -> Any:
        return self.value("SELECT value FROM marks WHERE name = ?", name)

    def set_mark(self, name: str, value: object) -> None:
        self.run("INSERT OR REPLACE INTO marks VALUES (?, ?)", name, value)

    def outside_version(self) -> int:
        """Changes when another process has written."""
        return int(self.value("PRAGMA data_version"))

    def problems(self) -> list[str]:
        found = [row[0] for row in self.rows("PRAGMA integrity_check") if row[0] != "ok"]
        return found + [
            f"{row[0]} row {row[1]} is an orphan" for row in self.rows("PRAGMA foreign_key_check")
        ]

    def rewrite(self) -> None:
        """Leaves only live rows in the file and nothing in its log.

        `secure_delete` alone misses the stale copies that a row leaves when it moves between pages.
        """
        self.empty_log()
        try:
            self.run("VACUUM")
        finally:  # One that filled the disk gives the room back.
            self.empty_log()

    def empty_log(self) -> None:
        """Moves what the write-ahead log holds into the file."""
        if self.value("PRAGMA wal_checkpoint(TRUNCATE)"):
            raise StorageError(f"Another program is reading {self.path}.")

    def copy_to(self, other: "Database") -> None:
        """Replaces all that `other` holds, in one step."""
        with self._turn(), other._turn():
            self._connection.backup(other._connection)

    def close(self) -> None:
        with self._lock:
            self._connection.close()

    def _execute(self, sql: str, parameters: Iterable[object]) -> sqlite3.Cursor:
        stored = [value.isoformat() if isinstance(value, datetime) else value for value in parameters]
        return self._connection.execute(sql, stored)

    @contextmanager
    def _turn(self) -> Iterator[None]:
        with self._lock:
            try:
                yield
            except sqlite3.DatabaseError as error:
                if explained := self._explained(error):
                    raise explained from error
                raise
            except UnicodeEncodeError as error:
                raise InputError("The text holds bytes that are not characters. Type it again.") from error
            except OSError as error:
                raise StorageError(f"{self.path} cannot be written: {error.strerror}.") from error

    def _explained(self, error: sqlite3.DatabaseError) -> LongthreadError | None:
        """Anything that is not the environment's fault stays a bug."""
        code = getattr(error, "sqlite_errorcode", 0)
        # With no room at all, opening fails as SQLite makes the index of its log.
        match sqlite3.SQLITE_FULL if code == sqlite3.SQLITE_IOERR_SHMSIZE else code & 0xFF:
            case sqlite3.SQLITE_CORRUPT | sqlite3.SQLITE_NOTADB:
                return DamagedDatabase(self.path)
            case sqlite3.SQLITE_FULL:
                return StorageError(
                    f"The disk that holds {self.path} is full. Free some space and try again."
                )
            case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_PERM:
                return StorageError(
                    f"{self.path} cannot be written: it, its -wal or -shm file, or its folder is read-only."
                )
            case sqlite3.SQLITE_IOERR:
                return StorageError(
                    f"{self.path} cannot be read or written. The disk may be full or failing."
                )
            case sqlite3.SQLITE_BUSY:
                return StorageError(
                    f"Another program has {self.path} locked. Try again when it has finished."
                )
            case sqlite3.SQLITE_CONSTRAINT if code == sqlite3.SQLITE_CONSTRAINT_FOREIGNKEY:
                return Deleted("The chat or space was deleted meanwhile.")
        return None

"""Copies of the database: the automatic ones, which rotate, and the user's own."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime, timedelta
from pathlib import Path

from longthread.errors import InputError, StorageError
from longthread.memory.database import DamagedDatabase, Database

KEPT = 3
EVERY = timedelta(days=1)


def write_copy(db: Database, target: Path, settings: bytes | None = None) -> None:
    """The target is whole or untouched, whenever the process dies."""
    partial = target.with_name(f"{target.name}.partial")
    try:
        partial.unlink(missing_ok=True)
        with closing(Database(partial, becoming=target)) as copy:
            db.copy_to(copy)
            copy.set_mark("settings", settings or b"")
            copy.run("PRAGMA journal_mode = DELETE")
        partial.replace(target)
    except OSError as error:
        raise StorageError(f"{target} cannot be written: {error.strerror}.") from error
    finally:
        if partial.is_file():
            partial.unlink()


def open_copy(path: Path) -> Database:
    """A backup, checked to be whole and of a format that this release knows."""
    refusal = InputError(f"{path} is not a Longthread backup, or it is damaged.")
    if not path.is_file():
        raise InputError(f"There is no file at {path}.")
    try:
        copy = Database(path)
        if copy.applied_migrations() and not copy.problems():
            return copy
    except DamagedDatabase as error:
        raise refusal from error
    copy.close()
    raise refusal


class Backups:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def all(self) -> list[Path]:
        """Oldest first."""
        return sorted(self._folder.glob("*.db"))

    def is_due(self) -> bool:
        made = [datetime.fromtimestamp(path.stat().st_mtime) for path in self.all()]
        return not made or datetime.now() - max(made) > EVERY

    def make(self, db: Database, *, rotate: bool = True) -> None:
        with self.undisturbed(db):
            write_copy(db, self._folder / f"{datetime.now():%Y-%m-%d-%H%M%S-%f}.db")
            if rotate:
                for path in set(self._folder.glob("*")) - set(self.all()[-KEPT:]):
                    path.unlink(missing_ok=True)

    @contextmanager
    def undisturbed(self, db: Database) -> Iterator[None]:
        """No other thread or program makes or removes a backup meanwhile. It may be nested."""
        from filelock import FileLock  # It imports asyncio, which no quick command should wait for.

        path = self._folder.with_suffix(".lock")
        # Always the database first and then the file, or two threads could each wait for the other.
        with db.between_transactions():
            try:
                held = FileLock(path, mode=0o600, is_singleton=True).acquire()
            except OSError as error:
                raise StorageError(f"{path} cannot be written: {error.strerror}.") from error
            with held:
                yield

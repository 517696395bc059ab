"""The files of the data folder: the database, and the copies that are kept beside it."""

import shutil
from contextlib import closing
from datetime import datetime
from pathlib import Path

from longthread.errors import StorageError
from longthread.memory.backups import Backups, open_copy
from longthread.memory.database import DamagedDatabase, Database

DATABASE = "longthread.db"
BACKUPS = "backups"
CACHES = "caches"
DAMAGED = "damaged"


def newest_backup(folder: Path) -> Path | None:
    return next(reversed(Backups(folder / BACKUPS).all()), None)


def refuse_if_emptied(folder: Path) -> None:
    """SQLite would take an empty file for a new database, whose backups would then push out the real ones."""
    path = folder / DATABASE
    if newest_backup(folder) and path.is_file() and not path.stat().st_size:
        raise DamagedDatabase(path)


def recover(folder: Path, backup: Path) -> None:
    """Puts a backup in place of a database that will not open. That is kept until the next erasure."""
    with closing(open_copy(backup)) as copy:
        (folder / DAMAGED).mkdir(mode=0o700, exist_ok=True)
        prefix = f"{datetime.now():%Y-%m-%d-%H%M%S}"
        for path in list(folder.glob(f"{DATABASE}*")):
            path.rename(folder / DAMAGED / f"{prefix}-{path.name}")
        with closing(Database(folder / DATABASE)) as fresh:
            copy.copy_to(fresh)


def discard_caches(folder: Path) -> None:
    shutil.rmtree(folder / CACHES, ignore_errors=True)


def discard_copies(folder: Path) -> None:
    """Removes all that may hold deleted text. What cannot go is named, once the rest has gone."""
    left: list[Path] = []
    for name in (CACHES, DAMAGED, BACKUPS):
        shutil.rmtree(folder / name, ignore_errors=True)
        left += (folder / name).glob("*")
    if left:
        raise StorageError(f"{left[0]} cannot be removed. It is read-only, or another program has it open.")

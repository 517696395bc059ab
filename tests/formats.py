"""Databases as released versions wrote them, and a format from the future."""

import sqlite3
from contextlib import closing
from pathlib import Path

from sqlite_utils import Database, Migrations

from longthread.memory.folder import DATABASE
from longthread.memory.migrations import migrations

FIXTURES = Path(__file__).with_name("fixtures")
FORMATS = migrations.pending(Database(memory=True))


def install(name, folder):
    folder.mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(folder / DATABASE)) as db:
        db.executescript((FIXTURES / f"{name}.sql").read_text("utf-8"))


def with_a_future_format():
    """Today's migrations, and one more that takes many steps."""
    future = Migrations(migrations.name)
    for known in FORMATS:
        future(name=known.name)(known.fn)

    @future()
    def future_format(db):
        db.execute("ALTER TABLE messages ADD COLUMN size INTEGER")
        for (id,) in db.execute("SELECT id FROM messages").fetchall():
            db.execute("UPDATE messages SET size = length(content) WHERE id = ?", [id])

    return future

"""Which chat the model's cache belongs to, and the saved caches of the others."""

import logging
from dataclasses import dataclass
from pathlib import Path
from threading import Event

from longthread.errors import LongthreadError
from longthread.inference.model import Model
from longthread.memory.folder import CACHES
from longthread.memory.store import Store

log = logging.getLogger(__name__)

MEGABYTE = 1024 * 1024


@dataclass(frozen=True)
class _Owner:
    store: Store
    chat_id: int
    epoch: str


class Caches:
    """A cache holds its prompt's tokens, so it is saved only if nothing was erased since it was filled."""

    def __init__(self, model: Model, megabytes: int) -> None:
        self._model = model
        self.megabytes = megabytes
        self._owner: _Owner | None = None

    def enter(self, store: Store, chat_id: int) -> None:
        """Call before planning for a chat, in a job or as an urgent caller."""
        owner = _Owner(store, chat_id, store.epoch)
        if owner == self._owner:
            return
        if self._owner and not self.save():
            # What may not be saved must not end up in the next chat's file either.
            self._model.read((), Event())
        self._owner = owner
        if (path := self._path(owner)) and path.exists() and not self._model.load_cache(path):
            path.unlink(missing_ok=True)

    def save(self) -> bool:
        """False if the cache is private or out of date. Failing to write only costs a slower first reply."""
        owner = self._owner
        if not (owner and (path := self._path(owner)) and owner.epoch == owner.store.epoch):
            return False
        try:
            path.parent.mkdir(mode=0o700, exist_ok=True)
            self._model.save_cache(path)
            if owner.epoch != owner.store.epoch:
                path.unlink(missing_ok=True)
            self._trim(path.parent)
        except (OSError, LongthreadError) as error:
            log.info("A cache was not saved: %s", error)
        return True

    def _path(self, owner: _Owner) -> Path | None:
        folder = owner.store.folder
        return folder / CACHES / f"{owner.chat_id}-{owner.epoch}-{self._model.info.key}" if folder else None

    def _trim(self, folder: Path) -> None:
        room = self.megabytes * MEGABYTE
        for path in sorted(folder.iterdir(), key=lambda path: -path.stat().st_mtime_ns):
            room -= path.stat().st_size
            if room < 0:
                path.unlink(missing_ok=True)

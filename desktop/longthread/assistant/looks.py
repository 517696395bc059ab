"""The settings that the window needs before it is shown. Importing `settings` would double its start."""

import json
from pathlib import Path
from typing import NamedTuple

from longthread.paths import SETTINGS_FILE

FONT_SIZES = range(11, 25)
"""In device-independent pixels."""


class Looks(NamedTuple):
    language: str = "system"
    theme: str = "system"
    font_size: int | None = None


def glance_at_looks(folder: Path) -> Looks:
    """Damage gives the defaults here. `load_settings` reports it."""
    try:
        stored = json.loads((folder / SETTINGS_FILE).read_bytes())
        looks = Looks(**{name: stored[name] for name in Looks._fields if name in stored})
    except (OSError, ValueError, TypeError, RecursionError):
        return Looks()
    usable = looks.theme in ("system", "light", "dark") and looks.font_size in (None, *FONT_SIZES)
    return looks if usable else Looks()

"""Finds the files in a folder that a person would call their own."""

import os
from collections.abc import Collection, Iterator
from pathlib import Path, PurePath

from longthread.exchange.text import reading

_DEPENDENCY_FOLDERS = frozenset({"node_modules", "bower_components", "site-packages", "__pycache__"})

# Whatever its name, a folder with one of these is a Python environment or a build cache.
_GENERATED_MARKS = frozenset({"pyvenv.cfg", "conda-meta", "CACHEDIR.TAG"})

# Hidden files, Word's lock files, and the forks that macOS adds to archives.
_HIDDEN = (".", "~$", "__MACOSX")


def find_files(folder: Path, endings: Collection[str]) -> Iterator[Path]:
    """In order of name, at any depth. Links to folders are not followed."""
    with reading(folder):
        os.scandir(folder).close()
    for root, folders, files in os.walk(folder):
        if Path(root) != folder and not _GENERATED_MARKS.isdisjoint([*folders, *files]):
            folders.clear()
            continue
        folders[:] = sorted(filter(_is_own, folders))
        paths = (Path(root, name) for name in sorted(files) if is_wanted(PurePath(name), endings))
        yield from filter(os.path.isfile, paths)


def is_wanted(relative: PurePath, endings: Collection[str]) -> bool:
    return relative.suffix.lower() in endings and all(map(_is_own, relative.parts))


def _is_own(name: str) -> bool:
    return not name.startswith(_HIDDEN) and name not in _DEPENDENCY_FOLDERS

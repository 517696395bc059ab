"""The licences of everything that went into the bundle."""

import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path, PurePath

from project import PACKAGING
from pruning import Entry

FOLDER = "licences"
NOTICE_NAME = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)


def licence_entries(bundled: list[Entry]) -> list[Entry]:
    notices = [
        *((path.name, path) for path in (PACKAGING / FOLDER).iterdir()),
        *_python_notices(),
        *_package_notices(bundled),
        *_debian_notices(bundled),
    ]
    return [(str(PurePath(FOLDER, place)), str(path), "DATA") for place, path in dict(notices).items()]


def _python_notices() -> Iterator[tuple[str, Path]]:
    for folder in (sysconfig.get_path("stdlib"), sys.base_prefix):
        for path in Path(folder).glob("LICENSE.txt"):
            yield "Python/LICENSE.txt", path


def _package_notices(bundled: list[Entry]) -> Iterator[tuple[str, Path]]:
    """A package that ships no notice is represented by its metadata, which names its licence."""
    owners = metadata.packages_distributions()
    modules = {re.split(r"[./\\]", place)[0] for place, _, _ in bundled}
    for name in {name for module in modules for name in owners.get(module, [])} - {"longthread"}:
        records = [file for file in metadata.files(name) or [] if file.parts[0].endswith(".dist-info")]
        notices = [file for file in records if NOTICE_NAME.search(str(file))]
        for file in notices or [file for file in records if file.name == "METADATA"]:
            inner = [part for part in file.parts[1:] if part != "licenses"]
            yield "/".join([name, *inner]), Path(file.locate())


def _debian_notices(bundled: list[Entry]) -> Iterator[tuple[str, Path]]:
    libraries = [f"*/{Path(source).name}" for _, source, kind in bundled if _from_system(source, kind)]
    if libraries and shutil.which("dpkg-query"):
        owners = subprocess.run(["dpkg-query", "--search", *libraries], capture_output=True, text=True)
        for package in {line.split(":")[0] for line in owners.stdout.splitlines()}:
            for path in Path("/usr/share/doc", package).glob("copyright"):
                yield f"{package}/copyright", path


def _from_system(source: str, kind: str) -> bool:
    return kind == "BINARY" and source.startswith(("/lib", "/usr/lib"))

"""Reads zip files in memory; nothing is ever unpacked to disk."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from longthread.errors import InputError
from longthread.exchange.text import reading

_ENCRYPTED = 0x1


def starts_with(path: Path, signature: bytes) -> bool:
    with reading(path), path.open("rb") as file:
        return file.read(len(signature)) == signature


def is_archive(path: Path) -> bool:
    """True even of one that is cut short, so that the damage can be named."""
    return starts_with(path, b"PK")


@contextmanager
def open_archive(path: Path) -> Iterator[ZipFile]:
    try:
        with reading(path), ZipFile(path) as archive:
            yield archive
    except (BadZipFile, zlib.error, EOFError, NotImplementedError, UnicodeDecodeError) as error:
        raise InputError(f"{path}: the file is damaged or incomplete.") from error


def unpack(archive: ZipFile, member: ZipInfo) -> bytes:
    """Never holds more than the member's declared size, which the caller checks first."""
    if member.flag_bits & _ENCRYPTED:
        raise InputError(f"{archive.filename}: the archive is encrypted. Unpack it first.")
    # zipfile cannot bound the output of the other methods.
    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise InputError(f"{archive.filename}: the archive's compression is unusual. Unpack it first.")
    with archive.open(member) as file:
        return file.read(member.file_size)

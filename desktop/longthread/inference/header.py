"""Reads a GGUF file's header. `gguf.GGUFReader` takes seconds on a large vocabulary, which this skips."""

import math
import mmap
import struct
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from longthread.errors import ModelError

_SCALARS = {0: "B", 1: "b", 2: "H", 3: "h", 4: "I", 5: "i", 6: "f", 7: "?", 10: "Q", 11: "q", 12: "d"}
_STRING, _ARRAY = 8, 9
_VERSIONS = (2, 3)
_DEFAULT_ALIGNMENT = 32
_MAX_DIMENSIONS = 4


@dataclass(frozen=True)
class Header:
    """`trained_window` is 0 for a file that is not a language model, such as a vision projector."""

    trained_window: int
    is_embedder: bool


def read_header(path: Path) -> Header:
    """Raises `ModelError` naming the cause if the file is missing, cut short or not a GGUF."""
    try:
        with path.open("rb") as file:
            if file.read(4) != b"GGUF":
                raise ModelError(f"{path} is not a GGUF model file.")
            with mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
                return _parse(_Cursor(data), path)
    except OSError as error:
        raise ModelError(f"Cannot read the model {path}: {error.strerror}.") from error
    except (struct.error, KeyError, ValueError, TypeError, ArithmeticError) as error:
        raise ModelError(f"{path} is cut short or damaged. Download it again.") from error


def _parse(cursor: "_Cursor", path: Path) -> Header:
    version, tensors, entries = cursor.take("IQQ")
    if version not in _VERSIONS:
        raise ModelError(f"{path} is in GGUF version {version}, which is not supported.")
    metadata = {cursor.string(): cursor.value() for _ in range(entries)}
    weights = max((_tensor_end(cursor) for _ in range(tensors)), default=0)
    if weights:
        cursor.skip(-cursor.position % metadata.get("general.alignment", _DEFAULT_ALIGNMENT) + weights)
    family = metadata.get("general.architecture")
    pools = bool(metadata.get(f"{family}.pooling_type"))
    return Header(
        trained_window=int(metadata.get(f"{family}.context_length", 0)),
        is_embedder=pools or metadata.get(f"{family}.attention.causal") is False,
    )


def _tensor_end(cursor: "_Cursor") -> int:
    from gguf.constants import GGML_QUANT_SIZES

    cursor.string()
    (dimensions,) = cursor.take("I")
    *shape, kind, offset = cursor.take(f"{min(dimensions, _MAX_DIMENSIONS)}QIQ")
    # A kind newer than the table counts as empty; llama.cpp has the last word on it.
    block, block_bytes = GGML_QUANT_SIZES.get(kind, (1, 0))
    return int(offset + math.prod(shape) // block * block_bytes)


class _Cursor:
    def __init__(self, data: mmap.mmap) -> None:
        self._data = data
        self.position = len(b"GGUF")

    def skip(self, size: int) -> int:
        """Returns where the skipped bytes start."""
        self.position += size
        if self.position > len(self._data):
            raise ValueError("past the end of the file")
        return self.position - size

    def take(self, layout: str) -> tuple[Any, ...]:
        return struct.unpack_from(f"<{layout}", self._data, self.skip(struct.calcsize(f"<{layout}")))

    def string(self) -> str:
        start = self.skip(*self.take("Q"))
        return self._data[start : self.position].decode(errors="replace")

    def value(self) -> Any:
        """Arrays are skipped, and read as None."""
        (kind,) = self.take("I")
        if kind == _ARRAY:
            self._skip_array(*self.take("IQ"))
            return None
        return self.string() if kind == _STRING else self.take(_SCALARS[kind])[0]

    def _skip_array(self, kind: int, length: int) -> None:
        if kind != _STRING:
            self.skip(length * struct.calcsize(f"<{_SCALARS[kind]}"))
            return
        size_at, end = struct.Struct("<Q").unpack_from, self.position
        for _ in range(length):
            end += 8 + size_at(self._data, end)[0]
        self.skip(end - self.position)

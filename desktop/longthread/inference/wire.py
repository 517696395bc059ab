"""What passes between `LlamaModel` and the `Runner` in its child process."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from longthread.context.items import Ending
from longthread.inference.tokenizer import Vocabulary


@dataclass(frozen=True)
class Setup:
    path: Path
    key: str
    window: int
    threads: int
    gpu: bool
    vocabulary_only: bool


class Loading(NamedTuple):
    share: float
    on_gpu: bool


class Loaded(NamedTuple):
    vocabulary: Vocabulary
    template: str
    bos: str
    eos: str


class Generated(NamedTuple):
    ending: Ending
    evaluated: int
    generated: int
    seconds: float

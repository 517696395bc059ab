"""The embedder's side of its child process. Importing this takes seconds."""

from pathlib import Path

import torch
from safetensors import safe_open
from sentence_transformers import SentenceTransformer
from tqdm.std import TqdmDefaultWriteLock

from longthread.inference.model import Vectors

WEIGHTS_FILE = "model.safetensors"
WORD_TABLE = "embeddings.word_embeddings.weight"


class _TableOnDisk(torch.nn.Module):  # type: ignore[misc]
    """Most of a multilingual model is its table of words. Mapped for good, all of it ends up in memory."""

    def __init__(self, path: Path) -> None:
        super().__init__()
        self._path = path

    def forward(self, tokens: torch.Tensor) -> torch.Tensor:
        with safe_open(self._path, "pt") as weights:
            rows: torch.Tensor = weights.get_tensor(WORD_TABLE)[tokens]
            return rows


class Encoder:
    """Multiplies in bfloat16 where the processor can, which barely moves a vector. int8 moves it too far."""

    def __init__(self, folder: Path, threads: int) -> None:
        # tqdm's lock between processes would be reported as leaked when this one is killed.
        TqdmDefaultWriteLock.mp_lock = None
        self._threads = threads
        self._model = SentenceTransformer(str(folder), device="cpu", local_files_only=True)
        self._bfloat16 = bool(torch.cpu.get_capabilities().get("avx512_bf16"))
        for module in self._model.modules():
            if self._bfloat16 and isinstance(module, torch.nn.Linear):
                module.to(torch.bfloat16)
        self._leave_words_on_disk(folder / WEIGHTS_FILE)
        # Some damage shows only in use.
        self._width: int = self.encode(["warm up"]).shape[1]

    def width(self) -> int:
        return self._width

    def encode(self, texts: list[str]) -> Vectors:
        # Waking more threads costs a single query more than it saves.
        torch.set_num_threads(min(self._threads, len(texts)))
        without_surrogates = [text.encode(errors="replace").decode() for text in texts]
        with torch.autocast("cpu", torch.bfloat16, enabled=self._bfloat16):
            vectors = self._model.encode(without_surrogates, convert_to_tensor=True, show_progress_bar=False)
        units: Vectors = torch.nn.functional.normalize(vectors.float()).numpy()
        return units

    def _leave_words_on_disk(self, path: Path) -> None:
        if not path.is_file():
            return
        with safe_open(path, "pt") as weights:
            if WORD_TABLE not in weights.keys():  # noqa: SIM118 - it is not a mapping
                return
        self._model[0].auto_model.set_input_embeddings(_TableOnDisk(path))
        # The file stays mapped for as long as any weight points into it.
        for weight in self._model.parameters():
            weight.data = weight.data.clone()

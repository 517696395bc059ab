"""The embedder's side of its child process. Importing this takes seconds."""

from pathlib import Path

import torch
from sentence_transformers import SentenceTransformer
from tqdm.std import TqdmDefaultWriteLock

from longthread.inference.model import Vectors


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

    def encode(self, texts: list[str]) -> Vectors:
        # Waking more threads costs a single query more than it saves.
        torch.set_num_threads(min(self._threads, len(texts)))
        without_surrogates = [text.encode(errors="replace").decode() for text in texts]
        with torch.autocast("cpu", torch.bfloat16, enabled=self._bfloat16):
            vectors = self._model.encode(without_surrogates, convert_to_tensor=True, show_progress_bar=False)
        units: Vectors = torch.nn.functional.normalize(vectors.float()).numpy()
        return units

"""llama.cpp's model, through ctypes. Only the child process imports this."""

import ctypes
from collections.abc import Callable
from pathlib import Path

import llama_cpp as llama

from longthread.errors import ModelError
from longthread.inference.stream import END_THINK, THINK
from longthread.inference.tokenizer import Vocabulary, is_known_family

_ALL_LAYERS = -1
_NO_DEVICES = (ctypes.c_void_p * 1)()  # the list ends at its first null
_ERROR_LEVEL = 4
_SPECIAL = llama.LLAMA_TOKEN_ATTR_CONTROL | llama.LLAMA_TOKEN_ATTR_UNKNOWN

# llama.cpp has one log for the whole process.
_errors: list[str] = []


def _log(level: int, text: bytes, _: object) -> None:
    if level == _ERROR_LEVEL:
        _errors.append(" ".join(text.decode(errors="replace").split()))


_logger = llama.llama_log_callback(_log)


def forget_errors() -> None:
    """Call before work that may fail: a stopped batch and a refused cache are logged as errors too."""
    _errors.clear()


class NativeModel:
    """The weights and the vocabulary. `on_load` is told the share loaded and returns whether to go on."""

    def __init__(self, path: Path, *, gpu: bool, vocabulary_only: bool, on_load: Callable[[float], bool]):
        self._name = path.name
        llama.llama_log_set(_logger, ctypes.c_void_p())
        llama.llama_backend_init()
        parameters = _parameters(gpu=gpu)
        parameters.vocab_only = vocabulary_only
        parameters.progress_callback = llama.llama_progress_callback(lambda share, _: on_load(share))
        forget_errors()
        handle = llama.llama_model_load_from_file(bytes(path), parameters)
        vocabulary = handle and llama.llama_model_get_vocab(handle)
        if not handle or not vocabulary:
            raise self.failure("be loaded")
        self.handle, self.vocab = handle, vocabulary
        self.size = llama.llama_vocab_n_tokens(vocabulary)

    def failure(self, action: str) -> ModelError:
        """Names the first error that llama.cpp logged, which is the cause of the rest."""
        cause = f": {_errors[0]}" if _errors else "."
        return ModelError(f"{self._name} could not {action}{cause}")

    def metadata(self, key: str) -> str:
        length = llama.llama_model_meta_val_str(self.handle, key.encode(), b"", 0)
        buffer = ctypes.create_string_buffer(max(length, 0) + 1)
        llama.llama_model_meta_val_str(self.handle, key.encode(), buffer, len(buffer))
        return buffer.value.decode(errors="replace")

    def spelling(self, token: int) -> str:
        return llama.llama_vocab_get_text(self.vocab, token).decode(errors="replace") if token >= 0 else ""

    def tokenize(self, text: str) -> list[int]:
        data = text.encode(errors="replace")
        room = len(data) + 1
        while True:
            buffer = (llama.llama_token * room)()
            count = llama.llama_tokenize(self.vocab, data, len(data), buffer, room, False, False)
            if count >= 0:
                return buffer[:count]
            room = -count

    def piece(self, token: int) -> bytes:
        """A token's bytes. Control tokens have none, except the tags around reasoning."""
        shown = llama.llama_vocab_is_control(self.vocab, token) and self.spelling(token) in (THINK, END_THINK)
        room = 32
        while True:
            buffer = ctypes.create_string_buffer(room)
            length = llama.llama_token_to_piece(self.vocab, token, buffer, room, 0, shown)
            if length >= 0:
                return buffer.raw[:length]
            room = -length

    def vocabulary(self) -> Vocabulary:
        kinds = [llama.llama_vocab_get_attr(self.vocab, token) for token in range(self.size)]
        special = {self.spelling(token): token for token, kind in enumerate(kinds) if kind & _SPECIAL}
        added = {
            self.spelling(t): t for t, kind in enumerate(kinds) if kind & llama.LLAMA_TOKEN_ATTR_USER_DEFINED
        }
        # Added tokens are also runs of white space and ordinary words, which content may use freely.
        eager = {text: token for text, token in added.items() if len(text) > 2 and text[0] in "<["}
        family = self.metadata("tokenizer.ggml.pre")
        byte_level = self.metadata("tokenizer.ggml.model") == "gpt2" and is_known_family(family)
        ordinary = (token for token, kind in enumerate(kinds) if kind & llama.LLAMA_TOKEN_ATTR_NORMAL)
        return Vocabulary(
            markers={text: token for text, token in (special | eager).items() if text},
            eager=frozenset(eager),
            stripping=frozenset(t for t, kind in enumerate(kinds) if kind & llama.LLAMA_TOKEN_ATTR_RSTRIP),
            start=llama.llama_vocab_bos(self.vocab) if llama.llama_vocab_get_add_bos(self.vocab) else None,
            family=family,
            ranks={self.piece(token): token for token in ordinary} if byte_level else {},
        )


def _parameters(*, gpu: bool) -> llama.llama_model_params:
    parameters: llama.llama_model_params = llama.llama_model_default_params()
    parameters.n_gpu_layers = _ALL_LAYERS if gpu else 0
    if not gpu:
        # A card that is merely given no layers is still opened, which takes video memory or fails.
        parameters.devices = ctypes.addressof(_NO_DEVICES)  # type: ignore[assignment]
    return parameters

"""llama.cpp's model and context, through ctypes. Only the child process imports this."""

import ctypes
from collections.abc import Callable, Sequence
from pathlib import Path

import llama_cpp as llama

from longthread.errors import ModelError
from longthread.inference.stream import END_THINK, THINK
from longthread.inference.tokenizer import Vocabulary, is_known_family

BATCH = 128
# Where a batch cannot be abandoned half way, its size bounds the wait for a stop.
UNINTERRUPTIBLE_BATCH = 32
# Without flash attention, the memory for a batch's scores grows with the window.
MAX_PLAIN_ATTENTION_WINDOW = 8192

_SEQUENCE = 0
_ALL_LAYERS = -1
_ABORTED = 2
_ERROR_LEVEL = 4
_GGML_TYPE_BF16 = 30
_BFLOAT16 = b"AVX512_BF16 = 1"
_SPECIAL = llama.LLAMA_TOKEN_ATTR_CONTROL | llama.LLAMA_TOKEN_ATTR_UNKNOWN

# llama.cpp has one log for the whole process.
_errors: list[str] = []


def _log(level: int, text: bytes, _: object) -> None:
    if level == _ERROR_LEVEL:
        _errors.append(" ".join(text.decode(errors="replace").split()))


_logger = llama.llama_log_callback(_log)


class NativeModel:
    """The weights and the vocabulary. `on_load` is told the share loaded and returns whether to go on."""

    def __init__(self, path: Path, *, gpu: bool, vocabulary_only: bool, on_load: Callable[[float], bool]):
        self._name = path.name
        llama.llama_log_set(_logger, ctypes.c_void_p())
        llama.llama_backend_init()
        parameters = llama.llama_model_default_params()
        parameters.vocab_only = vocabulary_only
        parameters.n_gpu_layers = _ALL_LAYERS if gpu else 0
        parameters.progress_callback = llama.llama_progress_callback(lambda share, _: on_load(share))
        handle = llama.llama_model_load_from_file(bytes(path), parameters)
        vocabulary = handle and llama.llama_model_get_vocab(handle)
        if not handle or not vocabulary:
            raise self.failure("be loaded")
        self.handle, self.vocab = handle, vocabulary
        self.size = llama.llama_vocab_n_tokens(vocabulary)

    def failure(self, action: str) -> ModelError:
        """Names the first error that llama.cpp logged, which is the cause of the rest."""
        cause = f": {_errors[0]}" if _errors else "."
        _errors.clear()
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


class NativeContext:
    """The `Backend` of a real model. Once `stopped` is true, a batch is abandoned if that is safe."""

    def __init__(
        self, model: NativeModel, window: int, threads: int, stopped: Callable[[], bool], *, gpu: bool
    ):
        self._model = model
        self._sliding_window = llama.llama_model_n_swa(model.handle)
        recurrent = llama.llama_model_is_recurrent(model.handle) or llama.llama_model_is_hybrid(model.handle)
        self.needs_checkpoints = recurrent or self._sliding_window > 0
        self._abortable = not recurrent
        self.batch = BATCH if self._abortable else UNINTERRUPTIBLE_BATCH
        handle = llama.llama_init_from_model(model.handle, _parameters(window, threads, self.batch, gpu=gpu))
        memory = handle and llama.llama_get_memory(handle)
        if not handle or not memory:
            raise model.failure(f"be given a window of {window:,} tokens")
        self.handle, self._memory = handle, memory
        self._abort = llama.ggml_abort_callback(lambda _: stopped())
        self._never_abort = llama.ggml_abort_callback()

    def evaluate(self, tokens: Sequence[int]) -> bool:
        # The callback runs after every operation of the graph, which would slow single tokens down.
        abortable = self._abortable and len(tokens) > 1
        llama.llama_set_abort_callback(self.handle, self._abort if abortable else self._never_abort, None)
        buffer = (llama.llama_token * len(tokens))(*tokens)
        status: int = llama.llama_decode(self.handle, llama.llama_batch_get_one(buffer, len(tokens)))
        if status not in (0, _ABORTED):
            raise self._model.failure("read the prompt")
        return status == 0

    def cut(self, length: int) -> bool:
        if length == 0:
            llama.llama_memory_clear(self._memory, False)
            return True
        oldest = llama.llama_memory_seq_pos_min(self._memory, _SEQUENCE)
        if self._sliding_window and oldest > max(0, length - self._sliding_window):
            return False
        return bool(llama.llama_memory_seq_rm(self._memory, _SEQUENCE, length, -1))

    def state(self, *, partial: bool) -> bytearray:
        state = bytearray(llama.llama_state_seq_get_size_ext(self.handle, _SEQUENCE, _flags(partial)))
        buffer = (ctypes.c_uint8 * len(state)).from_buffer(state)
        llama.llama_state_seq_get_data_ext(self.handle, buffer, len(state), _SEQUENCE, _flags(partial))
        return state

    def restore(self, state: bytes | bytearray, *, partial: bool) -> bool:
        source = ctypes.cast(ctypes.c_char_p(bytes(state)), ctypes.POINTER(ctypes.c_uint8))
        return bool(
            llama.llama_state_seq_set_data_ext(self.handle, source, len(state), _SEQUENCE, _flags(partial))
        )


def _parameters(window: int, threads: int, batch: int, *, gpu: bool) -> llama.llama_context_params:
    parameters: llama.llama_context_params = llama.llama_context_default_params()
    parameters.n_ctx = window
    parameters.n_batch = parameters.n_ubatch = batch
    parameters.n_threads = parameters.n_threads_batch = threads
    parameters.offload_kqv = parameters.op_offload = gpu
    parameters.swa_full = False
    parameters.flash_attn_type = llama.LLAMA_FLASH_ATTN_TYPE_AUTO  # on wherever the device has it
    if not gpu and window <= MAX_PLAIN_ATTENTION_WINDOW and _BFLOAT16 in llama.llama_print_system_info():
        # The CPU's flash attention is quick only from 64 tokens a batch, and Send usually leaves fewer.
        # Plain attention in native bfloat16 keeps up with it on long reads and is twice as fast on those.
        parameters.flash_attn_type = llama.LLAMA_FLASH_ATTN_TYPE_DISABLED
        parameters.type_k = parameters.type_v = _GGML_TYPE_BF16
    return parameters


def _flags(partial: bool) -> int:
    return llama.LLAMA_STATE_SEQ_FLAGS_PARTIAL_ONLY if partial else llama.LLAMA_STATE_SEQ_FLAGS_NONE

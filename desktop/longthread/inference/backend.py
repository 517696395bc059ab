"""llama.cpp's context: the memory of one sequence. Only the child process imports this."""

import ctypes
from collections.abc import Callable, Sequence

import llama_cpp as llama

from longthread.inference.native import NativeModel, forget_errors

BATCH = 128
# Where a batch cannot be abandoned half way, its size bounds the wait for a stop.
UNINTERRUPTIBLE_BATCH = 32
# Without flash attention, the memory for a batch's scores grows with the window.
MAX_PLAIN_ATTENTION_WINDOW = 8192

_SEQUENCE = 0
_ABORTED = 2
_GGML_TYPE_BF16 = 30
_Q8_BLOCK = 32
_BFLOAT16 = b"AVX512_BF16 = 1"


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
        parameters = _parameters(model, window, threads, self.batch, gpu=gpu)
        handle = llama.llama_init_from_model(model.handle, parameters)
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
        forget_errors()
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


def _parameters(
    model: NativeModel, window: int, threads: int, batch: int, *, gpu: bool
) -> llama.llama_context_params:
    parameters: llama.llama_context_params = llama.llama_context_default_params()
    parameters.n_ctx = window
    parameters.n_batch = parameters.n_ubatch = batch
    parameters.n_threads = parameters.n_threads_batch = threads
    parameters.offload_kqv = parameters.op_offload = gpu
    parameters.swa_full = False
    parameters.flash_attn_type = llama.LLAMA_FLASH_ATTN_TYPE_AUTO  # on wherever the device has it
    if not gpu and window <= MAX_PLAIN_ATTENTION_WINDOW and _BFLOAT16 in llama.llama_print_system_info():
        # The CPU's flash attention is quick only from 64 tokens a batch, and Send usually leaves fewer.
        # Plain attention in native number formats keeps up with it on long reads and is far ahead on those.
        parameters.flash_attn_type = llama.LLAMA_FLASH_ATTN_TYPE_DISABLED
        parameters.type_k = llama.GGML_TYPE_Q8_0 if _takes_8_bit_keys(model) else _GGML_TYPE_BF16
        parameters.type_v = _GGML_TYPE_BF16
    return parameters


def _takes_8_bit_keys(model: NativeModel) -> bool:
    """They are as exact as bfloat16 and quicker, but must fill whole blocks and be kept apart from values."""
    attention = model.metadata("general.architecture") + ".attention."
    usual = llama.llama_model_n_embd(model.handle) // max(1, llama.llama_model_n_head(model.handle))
    size = int(model.metadata(attention + "key_length") or usual)
    return size % _Q8_BLOCK == 0 and not model.metadata(attention + "kv_lora_rank")


def _flags(partial: bool) -> int:
    return llama.LLAMA_STATE_SEQ_FLAGS_PARTIAL_ONLY if partial else llama.LLAMA_STATE_SEQ_FLAGS_NONE

"""The cache over llama.cpp itself, in this process so that its predictions can be compared."""

import ctypes
from types import SimpleNamespace

import llama_cpp
import numpy as np
import pytest
from tiny_models import TOKENS, write_model

from longthread.errors import ModelError
from longthread.inference import backend
from longthread.inference.backend import NativeContext
from longthread.inference.cache import CHECKPOINT_MARGIN, PrefixCache
from longthread.inference.native import NativeModel
from longthread.inference.runner import Runner
from longthread.inference.wire import Setup


class Cached:
    def __init__(self, path, stopped=lambda: False):
        self.model = NativeModel(path, gpu=False, vocabulary_only=False, on_load=lambda share: True)
        self.context = NativeContext(self.model, 1024, 1, stopped, gpu=False)
        self.cache = PrefixCache(self.context, "key")

    def read(self, tokens):
        return self.cache.read(tokens, lambda: False, lambda done, total: None, predict=True)

    def prediction(self):
        logits = np.ctypeslib.as_array(
            llama_cpp.llama_get_logits_ith(self.context.handle, -1), (self.model.size,)
        )
        odds = np.exp(logits - logits.max())
        return odds / odds.sum()

    def distance_from_cold(self):
        """Total variation between the present prediction and that of the same tokens read afresh."""
        warm, tokens = self.prediction(), list(self.cache.tokens)
        self.cache.clear()
        self.read(tokens)
        return abs(warm - self.prediction()).sum() / 2


def noise(length, seed):
    return np.random.default_rng(seed).integers(len(TOKENS), size=length).tolist()


@pytest.fixture(params=["best attention", "flash attention"])
def attention(request, monkeypatch):
    if request.param == "flash attention":
        monkeypatch.setattr(backend, "MAX_PLAIN_ATTENTION_WINDOW", 0)


@pytest.mark.parametrize("architecture", ["llama", "gemma3", "mamba", "jamba"])
@pytest.mark.parametrize("restart", [False, True])
def test_every_kind_of_cache_goes_back_only_a_little(tmp_path, attention, architecture, restart):
    path = write_model(tmp_path / "tiny.gguf", architecture)
    cached, history = Cached(path), noise(300, 1)
    cached.read(history)
    cached.read(history + noise(400, 2))
    if restart:
        cached.cache.save(tmp_path / "cache")
        cached = Cached(path)
        assert cached.cache.load(tmp_path / "cache")

    evaluated = cached.read(history + noise(5, 3))

    assert evaluated == (5 if architecture == "llama" else 5 + CHECKPOINT_MARGIN)
    assert cached.distance_from_cold() < 0.02


@pytest.mark.parametrize("architecture", ["llama", "gemma3"])
def test_a_batch_abandoned_half_way_leaves_nothing_behind(tmp_path, attention, architecture):
    answers = []
    cached = Cached(
        write_model(tmp_path / "tiny.gguf", architecture), lambda: bool(answers and answers.pop())
    )
    history = noise(300, 1)
    cached.read(history)

    answers += [True] + [False] * 20
    assert cached.read(history + noise(100, 2)) == 0

    assert cached.read(history + noise(3, 3)) == 3
    assert cached.distance_from_cold() < 0.02


def test_a_model_whose_keys_are_too_short_for_8_bits_still_loads(tmp_path, monkeypatch):
    monkeypatch.setattr(llama_cpp, "llama_print_system_info", lambda: b"AVX512_BF16 = 1")
    sizes = []
    for heads in (1, 4):
        cached = Cached(write_model(tmp_path / f"{heads}.gguf", heads=heads))
        assert cached.read(noise(100, 1)) == 100
        sizes.append(len(cached.context.state(partial=False)))
    assert sizes[0] < 0.8 * sizes[1]


def test_a_failure_is_not_blamed_on_an_earlier_stop(tmp_path):
    cached = Cached(write_model(tmp_path / "tiny.gguf"), lambda: True)
    assert cached.read(noise(10, 1)) == 0
    with pytest.raises(ModelError, match="invalid token"):
        cached.read([len(TOKENS)])


@pytest.mark.parametrize("architecture", ["llama", "gemma3", "jamba"])
def test_a_cache_in_another_number_format_is_refused_and_read_afresh(tmp_path, monkeypatch, architecture):
    """Turning the GPU on or off can change the format."""
    path, history = write_model(tmp_path / "tiny.gguf", architecture), noise(100, 1)
    monkeypatch.setattr(llama_cpp, "llama_print_system_info", lambda: b"AVX512_BF16 = 1")
    bfloat16 = Cached(path)
    monkeypatch.setattr(llama_cpp, "llama_print_system_info", lambda: b"")
    float16 = Cached(path)
    for writer, reader in ((bfloat16, float16), (float16, bfloat16)):
        writer.read(history)
        writer.cache.save(tmp_path / "cache")
        assert not reader.cache.load(tmp_path / "cache")
        assert reader.read(history) == len(history)
        assert reader.distance_from_cold() < 0.02


@pytest.mark.parametrize("gpu", [True, False])
def test_llama_cpp_is_offered_a_card_only_if_one_is_wanted(tmp_path, monkeypatch, gpu):
    load, asked = llama_cpp.llama_model_load_from_file, []
    monkeypatch.setattr(llama_cpp, "llama_model_load_from_file", lambda *a: asked.append(a[1]) or load(*a))
    NativeModel(write_model(tmp_path / "tiny.gguf"), gpu=gpu, vocabulary_only=False, on_load=lambda _: True)
    layers, devices = asked[0].n_gpu_layers, asked[0].devices
    if gpu:
        assert (layers, devices) == (-1, None)
    else:
        assert devices
        assert (layers, ctypes.c_void_p.from_address(devices).value) == (0, None)


def test_a_gpu_meets_a_full_batch_while_the_cpu_can_still_take_over(tmp_path, monkeypatch):
    batches = []
    monkeypatch.setattr(llama_cpp, "llama_supports_gpu_offload", lambda: True)
    monkeypatch.setattr(NativeContext, "evaluate", lambda _, tokens: batches.append(len(tokens)))
    link = SimpleNamespace(emit=lambda event: None, stopped=lambda: False)
    Runner(link, Setup(write_model(tmp_path / "tiny.gguf"), "key", 512, 1, gpu=True, vocabulary_only=False))
    assert batches == [backend.BATCH]


def test_a_token_longer_than_the_first_buffer_is_whole(tmp_path):
    assert Cached(write_model(tmp_path / "tiny.gguf")).model.piece(TOKENS.index("▁" * 40)) == b" " * 40


@pytest.mark.real
def test_warm_and_cold_predictions_of_the_starter_agree(starter_path, tmp_path):
    cached = Cached(starter_path)
    history = "The spare key is under the blue gnome. " + "Otters hold hands while they sleep. " * 8
    for draft in ("Where is", "Where was the sp", "What is the weather like?"):
        cached.read(cached.model.tokenize(history + draft))
    cached.cache.save(tmp_path / "cache")
    assert cached.cache.load(tmp_path / "cache")

    assert cached.read(cached.model.tokenize(history + "The spare key is under the")) == 6
    assert cached.model.piece(int(cached.prediction().argmax())) == b" blue"
    assert cached.distance_from_cold() < 0.03

import json
import os

import pytest
from hypothesis import given
from hypothesis import strategies as st

from longthread.errors import ModelError, StorageError
from longthread.inference.cache import CHECKPOINT_MARGIN, CHECKPOINT_STRIDE, PrefixCache


class FakeBackend:
    """Holds its tokens in the open. A recurrent one can only go back by restoring a state."""

    batch = 8

    def __init__(self, recurrent=False):
        self.needs_checkpoints = recurrent
        self.tokens = []
        self.predicted_after = None
        self.batches_left = float("inf")

    def evaluate(self, tokens):
        assert 0 < len(tokens) <= self.batch
        if -1 in tokens:
            raise ModelError("bad token")
        self.batches_left -= 1
        if self.batches_left < 0:
            self.predicted_after = None
            return False
        self.tokens += tokens
        self.predicted_after = list(self.tokens)
        return True

    def cut(self, length):
        if self.needs_checkpoints and 0 < length < len(self.tokens):
            return False
        del self.tokens[length:]
        return True

    def state(self, *, partial):
        return json.dumps(self.tokens).encode()

    def restore(self, state, *, partial):
        self.tokens = json.loads(state)
        return True


def make(recurrent=False, key="key"):
    backend = FakeBackend(recurrent)
    return PrefixCache(backend, key), backend


def read(cache, tokens, **options):
    return cache.read(tokens, lambda: False, lambda done, total: None, **options)


steps = st.tuples(
    st.integers(0, 30),
    st.lists(st.integers(0, 2), min_size=1, max_size=30),
    st.sampled_from(["read", "same", "generate", "interrupt", "restart"]),
)


@given(recurrent=st.booleans(), script=st.lists(steps, max_size=20))
def test_the_cache_always_holds_what_a_cold_prompt_would(tmp_path, recurrent, script):
    cache, backend = make(recurrent)
    for dropped, added, action in script:
        prompt = cache.tokens[: max(0, len(cache.tokens) - dropped)] + added
        if action == "same":
            prompt = prompt[: -len(added)] or added
        if action == "restart":
            cache.save(tmp_path / "cache")
            cache, backend = make(recurrent)
            assert cache.load(tmp_path / "cache")
        backend.batches_left = 1 if action == "interrupt" else float("inf")

        read(cache, prompt, predict=action != "read")

        assert cache.tokens == backend.tokens == prompt[: len(cache.tokens)]
        if action != "interrupt":
            assert cache.tokens == prompt
        if action in ("same", "generate", "restart"):
            assert backend.predicted_after == prompt
        if action == "generate":
            cache.extend([2])


def test_only_what_differs_is_read():
    cache, _ = make()
    assert read(cache, range(50)) == 50
    assert read(cache, [*range(40), 7, 7]) == 2
    assert read(cache, range(30)) == 0


@pytest.mark.parametrize("recurrent", [False, True])
def test_a_prompt_read_ahead_needs_no_evaluation_to_reply(recurrent):
    cache, _ = make(recurrent)
    read(cache, range(50))
    assert read(cache, range(50), predict=True) == 0


def test_a_stopped_read_still_drops_what_no_longer_belongs():
    cache, backend = make()
    read(cache, [1, 2, 3])
    assert cache.read([1, 9, 9], lambda: True, lambda done, total: None) == 0
    assert backend.tokens == [1]


def test_many_drafts_do_not_push_out_the_checkpoint_before_them():
    cache, _ = make(recurrent=True)
    history, recalled = list(range(200)), [7] * 100
    read(cache, history)
    for length in range(40):
        read(cache, history + recalled + [8] * length + [9])
    assert read(cache, [*history, 5]) == 1 + CHECKPOINT_MARGIN


def test_an_edit_inside_a_long_read_goes_back_less_than_a_stride():
    cache, _ = make(recurrent=True)
    read(cache, range(2000))
    assert read(cache, [*range(1500), 0]) < CHECKPOINT_STRIDE


def test_a_failed_batch_empties_the_cache():
    cache, backend = make()
    with pytest.raises(ModelError):
        read(cache, [1] * 20 + [-1])
    assert cache.tokens == backend.tokens == []


def test_no_damage_to_a_file_is_taken_for_a_cache(tmp_path):
    cache, backend = make(recurrent=True)
    path = tmp_path / "cache"
    read(cache, range(12))
    cache.save(path)
    whole = path.read_bytes()
    for position in range(len(whole)):
        path.write_bytes(whole[:position] + bytes([whole[position] ^ 1]) + whole[position + 1 :])
        expected = list(range(12)) if cache.load(path) else []
        assert cache.tokens == backend.tokens == expected
        path.write_bytes(whole[:position])
        assert not cache.load(path)


def test_a_missing_file_or_another_models_is_refused(tmp_path):
    cache, _ = make()
    read(cache, [1, 2])
    cache.save(tmp_path / "cache")
    assert not make(key="other")[0].load(tmp_path / "cache")
    assert not cache.load(tmp_path / "missing")
    assert cache.tokens == []


@pytest.mark.skipif(os.name == "nt", reason="Windows has no permission bits")
def test_only_the_owner_can_read_the_file(tmp_path):
    make()[0].save(tmp_path / "new" / "cache")
    assert (tmp_path / "new" / "cache").stat().st_mode & 0o077 == 0


def test_a_file_that_cannot_be_written_is_reported(tmp_path):
    with pytest.raises(StorageError, match="Cannot save the cache"):
        make()[0].save(tmp_path)

import json
import shutil
from contextlib import closing

import numpy as np
import psutil
import pytest

from longthread.errors import ModelError
from longthread.inference.embedder import BATCH, SentenceEmbedder


@pytest.fixture(scope="module")
def embedder(embedder_path):
    with closing(SentenceEmbedder(embedder_path, "default")) as embedder:
        assert not embedder.ready()
        assert embedder.ready(wait=True)
        yield embedder


@pytest.mark.real
def test_meaning_carries_across_languages(embedder):
    cat, chinese_cat, tax = embedder.embed(["The cat is asleep.", "猫在睡觉。", "Tax law changed."])
    assert cat @ chinese_cat > 0.8 > 0.3 > cat @ tax


@pytest.mark.real
def test_any_texts_give_unit_vectors_in_their_own_order(embedder):
    texts = ["otter " * 100_000, "", "\ud83e", *(f"word {'and ' * (n % 5)}{n}" for n in range(BATCH))]
    vectors = embedder.embed(texts)
    assert vectors.dtype == np.float32
    assert np.allclose(np.linalg.norm(vectors, axis=1), 1, atol=1e-5)
    assert vectors[7] @ embedder.embed([texts[7]])[0] > 0.999
    assert embedder.embed([]).shape == (0, vectors.shape[1])


@pytest.mark.real
def test_a_killed_embedder_fails_once_and_loads_again_in_the_background(embedder):
    psutil.Process(embedder.pid).kill()
    with pytest.raises(ModelError, match="The embedder"):
        embedder.embed(["hello"])
    assert not embedder.ready()
    assert embedder.embed(["hello"]).any()


@pytest.mark.real
def test_one_that_loads_but_cannot_embed_is_named_and_shut_down(embedder_path, tmp_path):
    folder = shutil.copytree(embedder_path, tmp_path / "unpooled")
    modules = json.loads((folder / "modules.json").read_bytes())
    (folder / "modules.json").write_text(json.dumps(modules[:1]))
    with closing(SentenceEmbedder(folder, "unpooled")) as embedder:
        with pytest.raises(ModelError, match="unpooled could not be loaded"):
            embedder.embed(["hello"])
        assert not psutil.pid_exists(embedder.pid)
    shutil.rmtree(folder)


def test_a_missing_folder_is_named_and_never_ready(tmp_path):
    with closing(SentenceEmbedder(tmp_path / "gone", "gone")) as embedder:
        assert not embedder.ready(wait=True)
        with pytest.raises(ModelError, match="gone does not exist"):
            embedder.embed(["hello"])

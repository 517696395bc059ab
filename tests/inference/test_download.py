import hashlib
import json
import os
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread

import gguf
import numpy as np
import pytest
from huggingface_hub import close_session

from longthread.errors import Cancelled, ModelError
from longthread.inference.catalogue import RECOMMENDED, STARTER, embedder_folder, model_path
from longthread.inference.download import fetch_embedder, fetch_model

WEIGHTS = bytes(range(256)) * 4000
NAME = "maker/repository/small.gguf"
PATIENCE = 10


class Hub(BaseHTTPRequestHandler):
    """Serves `server.files` from any repository. `server.fault` is a misbehaviour or an HTTP status."""

    def do_HEAD(self):
        self.stall("the description")
        content = self.server.files.get(self.path.partition("/resolve/main/")[2])
        content = None if "//" in self.requestline else content
        status = self.server.fault if isinstance(self.server.fault, int) else 200 if content else 404
        tag = hashlib.sha256(content or b"").hexdigest()
        self.answer(status, len(content or b""), {"ETag": f'"{tag}"', "X-Repo-Commit": "0" * 40})

    def do_GET(self):
        files, fault = self.server.files, self.server.fault
        self.stall("the answer")
        if "/tree/" in self.path:
            body = json.dumps([{"type": "file", "path": p, "size": 1, "oid": "0"} for p in files]).encode()
            self.answer(200, len(body))
        else:
            start = (
                0 if fault == "no ranges" else int(self.headers["Range"].removeprefix("bytes=").rstrip("-"))
            )
            self.server.starts.append(start)
            body = files[self.path.partition("/resolve/main/")[2]][start:]
            body = body[:300_000] if fault == "sends a part" else body
            self.answer(200 if fault == "no ranges" else 206, len(body))
        body = {"drops": body[:300_000], "garbles": body[::-1]}.get(fault, body)
        self.wfile.write(body[:300_000])
        self.stall("the rest")
        self.wfile.write(body[300_000:])

    def stall(self, step):
        """The user cancels while the server holds this step back."""
        if self.server.fault == f"withholds {step}":
            self.server.stop.set()
            self.server.released.wait(PATIENCE)
            self.server.released.set()

    def answer(self, status, length, headers=None):
        self.send_response(status)
        for name, value in {"Content-Length": length, **(headers or {})}.items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, *_):
        pass


@pytest.fixture(autouse=True)
def hub(tmp_path, monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.files, server.fault, server.starts = {"small.gguf": WEIGHTS}, None, []
        server.stop, server.released = Event(), Event()
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("LONGTHREAD_MODELS", str(tmp_path / "models"))
        Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.released.set()
        server.shutdown()


def fetch(name=NAME):
    return fetch_model(name, lambda done, total: None, Event())


def published_model():
    """The starter's files in miniature: one head of keys, whose four rows hold their own numbers."""
    counts = ("max_position_embeddings", "hidden_size", "intermediate_size", "num_hidden_layers")
    heads = ("num_attention_heads", "num_key_value_heads")
    config = dict.fromkeys([*counts, *heads, "bos_token_id", "eos_token_id", "rms_norm_eps", "rope_theta"], 1)
    data = gguf.quantize(np.indices((4, 32), np.float32)[0], gguf.GGMLQuantizationType.BF16).tobytes()
    entry = {"dtype": "BF16", "shape": [4, 32], "data_offsets": [0, len(data)]}
    header = json.dumps({"model.layers.0.self_attn.k_proj.weight": entry}).encode()
    tokenizer = {"model": {"vocab": {"a": 0, "b": 1}, "merges": ["a b"]}, "added_tokens": []}
    return {
        "config.json": json.dumps(config).encode(),
        "tokenizer.json": json.dumps(tokenizer).encode(),
        "tokenizer_config.json": b'{"chat_template": "x"}',
        "model.safetensors": len(header).to_bytes(8, "little") + header + data,
    }


def test_a_model_arrives_once_with_progress(hub):
    hub.files[RECOMMENDED.file] = WEIGHTS
    seen = []
    path = fetch_model(RECOMMENDED.name, lambda *step: seen.append(step), Event())
    assert path.read_bytes() == WEIGHTS
    assert seen == sorted(seen)
    assert (seen[0], seen[-1]) == ((0, len(WEIGHTS)), (len(WEIGHTS), len(WEIGHTS)))
    assert fetch(RECOMMENDED.name) == model_path(RECOMMENDED.name) == path
    assert hub.starts == [0]


def test_a_cancelled_download_is_no_model_and_resumes(hub):
    stop = Event()
    with pytest.raises(Cancelled):
        fetch_model(NAME, lambda done, total: done and stop.set(), stop)
    with pytest.raises(ModelError):
        model_path(NAME)
    assert fetch().read_bytes() == WEIGHTS
    assert hub.starts[1] > 0


@pytest.mark.parametrize("step", ["the description", "the answer", "the rest"])
@pytest.mark.parametrize(("download", "name"), [(fetch_model, NAME), (fetch_embedder, "maker/embedder")])
def test_cancelling_does_not_wait_for_a_stalled_server(hub, download, name, step):
    hub.files |= {"modules.json": b"[]", "model.safetensors": WEIGHTS}
    hub.fault = f"withholds {step}"
    with pytest.raises(Cancelled):
        download(name, lambda done, total: None, hub.stop)
    assert not hub.released.is_set()
    hub.fault = None
    hub.released.set()
    path = download(name, lambda done, total: None, Event())
    assert (path / "model.safetensors" if path.is_dir() else path).read_bytes() == WEIGHTS


@pytest.mark.parametrize(
    ("then", "content", "start"),
    [(None, WEIGHTS, 300_000), ("no ranges", WEIGHTS, 0), (None, WEIGHTS[::-1], 0)],
    ids=["resumed", "server cannot resume", "file replaced meanwhile"],
)
@pytest.mark.parametrize("fault", ["drops", "sends a part"])
def test_a_broken_connection_ends_in_the_right_file(hub, fault, then, content, start):
    hub.fault = fault
    with pytest.raises(ModelError, match="connection failed"):
        fetch()
    hub.fault, hub.files["small.gguf"] = then, content
    path = fetch()
    assert (path.read_bytes(), hub.starts[-1]) == (content, start)
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.parametrize(
    ("fault", "cause"), [(403, "refused"), (404, "no such"), (503, "HTTP 503"), ("garbles", "damaged")]
)
def test_a_failure_says_why_and_can_be_retried(hub, fault, cause):
    hub.fault = fault
    with pytest.raises(ModelError, match=cause):
        fetch()
    hub.fault = None
    assert fetch().read_bytes() == WEIGHTS


@pytest.mark.parametrize("name", ["nonsense", "maker/repository", "maker/repository/../../x.gguf"])
def test_an_unknown_name_lists_the_choices(name):
    with pytest.raises(ModelError, match="qwen3-4b"):
        fetch(name)


def test_a_name_that_the_hub_forbids_is_refused():
    with pytest.raises(ModelError, match="Could not download maker/a--b"):
        fetch("maker/a--b/small.gguf")


def test_a_mirror_may_be_written_with_a_closing_slash(monkeypatch):
    monkeypatch.setenv("HF_ENDPOINT", f"{os.environ['HF_ENDPOINT']}/")
    assert fetch().read_bytes() == WEIGHTS


def test_a_socks_proxy_meant_for_other_hosts_does_no_harm(hub, monkeypatch, request):
    monkeypatch.setenv("all_proxy", f"socks5://127.0.0.1:{hub.server_port}")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    close_session()
    request.addfinalizer(close_session)
    assert fetch().read_bytes() == WEIGHTS


def test_a_conversion_is_announced_and_needs_no_second_download(hub):
    hub.files = published_model()
    stop, seen = Event(), []
    with pytest.raises(Cancelled):
        fetch_model(STARTER.name, lambda done, total: None, stop, stop.set)
    path = fetch_model(STARTER.name, lambda *step: seen.append(step), Event(), lambda: seen.append("convert"))
    size = sum(map(len, hub.files.values()))
    assert (seen, len(hub.starts)) == ([(size, size), "convert"], len(hub.files))
    assert list(path.parent.glob("Smol*")) == [path]


def test_converted_weights_keep_their_values_in_the_order_llama_cpp_rotates(hub):
    hub.files = published_model()
    (keys,) = gguf.GGUFReader(fetch(STARTER.name)).tensors
    rows = gguf.dequantize(keys.data, keys.tensor_type)
    assert keys.name == "blk.0.attn_k.weight"
    assert rows.round(2).tolist() == [[row] * 32 for row in (0, 2, 1, 3)]


def test_every_part_of_a_split_model_is_fetched(hub):
    hub.files = {"big-00001-of-00002.gguf": b"first", "big-00002-of-00002.gguf": b"second"}
    path = fetch("maker/repository/big-00001-of-00002.gguf")
    assert {file.name for file in path.parent.iterdir()} == set(hub.files)


def test_an_embedder_comes_without_copies_for_other_runtimes(hub):
    needed = {"modules.json", "model.safetensors", "tokenizer.json", "1_Pooling/config.json"}
    hub.files = dict.fromkeys([*needed, "pytorch_model.bin", "onnx/model.onnx", "onnx/config.json"], b"x")
    folder = fetch_embedder("maker/embedder", lambda done, total: None, Event())
    assert {file.relative_to(folder).as_posix() for file in folder.rglob("*.*")} == needed
    assert embedder_folder("maker/embedder") == folder


def test_a_repository_that_is_no_embedder_is_refused():
    with pytest.raises(ModelError, match="not a sentence-transformers model"):
        fetch_embedder("maker/repository", lambda done, total: None, Event())

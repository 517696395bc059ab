import hashlib
import json
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread

import pytest

from longthread.errors import Cancelled, ModelError
from longthread.inference.catalogue import RECOMMENDED, embedder_folder, model_path
from longthread.inference.download import fetch_embedder, fetch_model

WEIGHTS = bytes(range(256)) * 4000
NAME = "maker/repository/small.gguf"


class Hub(BaseHTTPRequestHandler):
    """Serves `server.files` from any repository. `server.fault` is a misbehaviour or an HTTP status."""

    def do_HEAD(self):
        content = self.server.files.get(self.path.partition("/resolve/main/")[2])
        status = self.server.fault if isinstance(self.server.fault, int) else 200 if content else 404
        tag = hashlib.sha256(content or b"").hexdigest()
        self.answer(status, len(content or b""), {"ETag": f'"{tag}"', "X-Repo-Commit": "0" * 40})

    def do_GET(self):
        files, fault = self.server.files, self.server.fault
        if "/tree/" in self.path:
            body = json.dumps([{"type": "file", "path": p, "size": 1, "oid": "0"} for p in files]).encode()
            self.answer(200, len(body))
        else:
            start = (
                0 if fault == "no ranges" else int(self.headers["Range"].removeprefix("bytes=").rstrip("-"))
            )
            self.server.starts.append(start)
            body = files[self.path.partition("/resolve/main/")[2]][start:]
            self.answer(200 if fault == "no ranges" else 206, len(body))
        self.wfile.write({"drops": body[:300_000], "garbles": body[::-1]}.get(fault, body))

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
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("LONGTHREAD_MODELS", str(tmp_path / "models"))
        Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


def fetch(name=NAME):
    return fetch_model(name, lambda done, total: None, Event())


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


@pytest.mark.parametrize(
    ("then", "content", "start"),
    [(None, WEIGHTS, 300_000), ("no ranges", WEIGHTS, 0), (None, WEIGHTS[::-1], 0)],
    ids=["resumed", "server cannot resume", "file replaced meanwhile"],
)
def test_a_broken_connection_ends_in_the_right_file(hub, then, content, start):
    hub.fault = "drops"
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

"""The usual clients: a full sliding window through plain llama-cpp-python, and through llama-server."""

import json
import socket
import subprocess
import time
import urllib.request
from contextlib import closing, contextmanager
from dataclasses import dataclass

import psutil
from replaying import counting_runtime

from longthread.assistant.replay import Replay
from longthread.context.items import Role, Turn
from longthread.context.prompt import turns

_LOOPBACK = urllib.request.build_opener(urllib.request.ProxyHandler({}))


@dataclass(frozen=True)
class Timing:
    """From Send to the first token."""

    seconds: float
    evaluated: int


def cpu_seconds():
    """Of this process and its living children."""
    me = psutil.Process()
    return sum(sum(process.cpu_times()[:2]) for process in (me, *me.children(recursive=True)))


def sliding_prompts(history, exchanges, settings):
    """Each exchange's prompt, and the same with its reply, as the cache holds it once that is generated."""
    with counting_runtime() as runtime:
        replay = Replay(runtime, settings.with_policy(strategy="sliding"))
        for line in history:
            replay.feed(line)
        prompts = []
        for question, reply in exchanges:
            prepared = replay.feed(question, planned=True).prepared
            replay.feed(reply)
            answered = runtime.model.render(
                [*turns(prepared.plan), Turn(Role.ASSISTANT, reply.content)], reply=False
            )
            prompts.append(
                (list(prepared.prompt.tokens), list(answered.tokens[: settings.policy.window - 2]))
            )
        return prompts


def time_client(first_token, prompts):
    """The first prompt only fills the cache.

    Replies are read in rather than generated, so all are the same.
    """
    first_token(prompts[0][1])
    timings, cpu = [], cpu_seconds()
    for prompt, answered in prompts[1:]:
        started = time.perf_counter()
        evaluated = first_token(prompt)
        timings.append(Timing(time.perf_counter() - started, evaluated))
        first_token(answered)
    return timings, cpu_seconds() - cpu


@contextmanager
def plain_binding(path, window, threads):
    from llama_cpp import Llama

    options = {"n_ctx": window, "n_threads": threads, "n_threads_batch": threads, "flash_attn": True}
    with closing(Llama(str(path), verbose=False, **options)) as llama:

        def first_token(tokens):
            cached = Llama.longest_token_prefix(llama.input_ids[: llama.n_tokens].tolist(), tokens)
            next(llama.generate(tokens))
            return len(tokens) - cached

        yield first_token


@contextmanager
def llama_server(program, path, window, threads):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    options = (
        f"-c {window} -t {threads} -tb {threads} -fa on -np 1 --cache-reuse 32 --host 127.0.0.1 --port {port}"
    )
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}

    def first_token(tokens):
        body = json.dumps({"prompt": tokens, "n_predict": 1, "cache_prompt": True}).encode()
        request = urllib.request.Request(
            f"http://127.0.0.1:{port}/completion", body, {"Content-Type": "application/json"}
        )
        with _LOOPBACK.open(request) as response:
            return json.load(response)["timings"]["prompt_n"]

    with subprocess.Popen([program, "-m", str(path), *options.split()], **quiet) as server:
        try:
            _wait_until_up(port)
            yield first_token
        finally:
            server.terminate()


def _wait_until_up(port, tries=300):
    for _ in range(tries):
        try:
            _LOOPBACK.open(f"http://127.0.0.1:{port}/health").close()
        except OSError:
            time.sleep(0.2)
        else:
            return
    raise SystemExit("llama-server did not start.")

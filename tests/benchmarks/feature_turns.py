"""The feature benchmark's jobs on turns: planning them, streaming them, and taking a thousand."""

import time
from collections import deque
from contextlib import closing
from functools import partial
from pathlib import Path
from statistics import median

import llama_cpp
import psutil
from feature_commands import VECTOR_WIDTH
from feature_corpus import SHORT, Writer, questions_about_history
from feature_targets import Figures
from feature_window import Sitting, megabytes
from scripted import ScriptedEmbedder, ScriptedModel

from longthread.assistant.assistant import Assistant
from longthread.assistant.events import Streamed
from longthread.assistant.planner import unsent
from longthread.assistant.runtime import Runtime, open_model
from longthread.assistant.settings import Settings
from longthread.inference.catalogue import STARTER, model_path
from longthread.inference.child import usable_cores
from longthread.inference.model import Sampling
from longthread.memory.store import Store

QUESTIONS = 40
WARMING_TURNS, TURNS = 100, 1_000
TURNS_A_ROUND = 20
"""One of them is sent from the window. Drawing every turn would take minutes."""

STREAMS = 5
STREAMED_TOKENS = 200
ESSAY = "Write a long essay on the history of bridges, with many sections."
LOOK_EVERY_MS = 100
"""Seldom, so that the benchmark does not take a core from the model."""


def planning(folder: Path, stores: dict[int, Path]) -> Figures:
    """From a new question to its prompt. The stores take turns, and each embeds the question itself."""
    settings = Settings()
    with closing(Runtime(partial(open_model, vocabulary_only=True))) as runtime:
        runtime.load(settings)
        runtime.embedder(settings, wait=True)
        assistants = {size: Assistant(Store(home), runtime, settings) for size, home in stores.items()}
        times = {size: [] for size in stores}
        for assistant in assistants.values():
            assistant.compactor.compact(assistant.chat_named(SHORT).id)
        for question in map(unsent, questions_about_history(QUESTIONS)):
            for size, assistant in assistants.items():
                chat = assistant.chat_named(SHORT)
                started = time.perf_counter()
                assistant.planner.for_question(chat, question, assistant.store.messages.length(chat.id))
                times[size].append(time.perf_counter() - started)
    return {size: {"first": each[0], "median": median(each)} for size, each in times.items()}


def many_turns(folder: Path, stores: dict[int, Path]) -> Figures:
    """With the window open. The model and the embedder are scripted, so the memory is the window's own."""
    writer = Writer(5)
    model, embedder = ScriptedModel(lambda prompt: writer.message("assistant")), ScriptedEmbedder()
    model.prompts = model.schemas = model.reads = embedder.texts = deque(maxlen=0)
    embedder.WIDTH = VECTOR_WIDTH
    runtime = Runtime(lambda settings, progress: model, lambda settings: embedder)
    settings = Settings(model="scripted", model_summaries=False)

    def talk() -> None:
        listeners, runtime.listeners = runtime.listeners, []
        for _ in range(TURNS_A_ROUND - 1):
            sitting.assistant.turns.send(sitting.shown, writer.message("user"))
        runtime.listeners = listeners

    def after(turns: int) -> tuple[float, int]:
        for _ in range(turns // TURNS_A_ROUND):
            sitting.work(talk)
            sitting.send(writer.message("user"))
        sitting.rest()
        db = sitting.assistant.store.db
        return megabytes(psutil.Process()), db.value("PRAGMA page_count") * db.value("PRAGMA page_size")

    with closing(Sitting(folder, lambda: Assistant.open(runtime, settings))) as sitting:
        sitting.start()
        sitting.rest()
        memory_before, bytes_before = after(WARMING_TURNS)
        memory_after, bytes_after = after(TURNS)
        memory_later, _ = after(TURNS)
    return {
        "memory_before_mb": memory_before,
        "memory_after_mb": memory_after,
        "memory_after_as_many_again_mb": memory_later,
        "database_kb_a_turn": (bytes_after - bytes_before) / TURNS / 1e3,
    }


def streaming(folder: Path, stores: dict[int, Path]) -> Figures:
    """The two take turns on one prompt. The window's text is timed as it reaches the GUI thread.

    It comes in batches, so its tokens are counted afterwards. The first batch is a single token.
    """
    settings = Settings(model=STARTER.name, sampling=Sampling(seed=0)).with_policy(reply=STREAMED_TOKENS)
    threads = usable_cores()
    bare = llama_cpp.Llama(
        str(model_path(STARTER.name)),
        n_ctx=settings.policy.window,
        n_threads=threads,
        n_threads_batch=threads,
        flash_attn=True,
        verbose=False,
    )
    arrivals, ours, theirs = [], [], []

    def hear(event: object) -> None:
        if isinstance(event, Streamed):
            arrivals.append((time.perf_counter(), event.reply_id))

    with closing(Sitting(folder, lambda: Assistant.open(settings=settings))) as sitting:
        sitting.opening.bridge.happened.connect(hear)
        sitting.start()
        for _ in range(STREAMS):
            sitting.menus.new_chat.trigger()
            sitting.rest()
            arrivals.clear()
            sitting.send(ESSAY, LOOK_EVERY_MS)
            sitting.rest()
            (first, reply_id), (last, _) = arrivals[0], arrivals[-1]
            length = sitting.assistant.runtime.model.count(
                sitting.assistant.store.messages.get(reply_id).content
            )
            ours.append((length - 1) / (last - first))
            prompt = sitting.assistant.account(reply_id).prompt
            theirs.append(_bare_speed(bare, prompt, length, settings.sampling))
    return {"window_tokens_a_second": median(ours), "bare_tokens_a_second": median(theirs)}


def _bare_speed(model: llama_cpp.Llama, prompt: str, length: int, sampling: Sampling) -> float:
    tokens = model.generate(
        model.tokenize(prompt.encode(), special=True),
        temp=sampling.temperature,
        top_k=sampling.top_k,
        top_p=sampling.top_p,
        min_p=sampling.min_p,
    )
    times = [time.perf_counter() for _ in zip(range(length), tokens, strict=False)]
    return (len(times) - 1) / (times[-1] - times[0])

"""The feature benchmark's jobs on the command line. Each time includes starting Python."""

import os
import re
import shutil
import subprocess
import sys
import time
from contextlib import closing
from itertools import islice
from pathlib import Path
from statistics import median

import numpy as np
from feature_corpus import SHORT, Writer, history, write_lines, write_notes, write_pdf
from feature_targets import Figures

from longthread.inference.catalogue import DEFAULT_EMBEDDER, STARTER, model_path
from longthread.memory.store import Store

LONGTHREAD = (sys.executable, "-m", "longthread")
LARGEST_EXPORT = 50_000
VECTOR_WIDTH = 384
REPEATS = 3
REPLAYED = (1_000, 4_000)
MESSAGES_A_PROBE = 100
EMPTY_WINDOW = """
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QMainWindow
app = QApplication([])
window = QMainWindow()
window.show()
QTimer.singleShot(0, lambda: (print("ready", flush=True), app.exit()))
app.exec()
"""


def run(home: Path, *arguments: object, **variables: str) -> subprocess.CompletedProcess[str]:
    environment = {**os.environ, "LONGTHREAD_HOME": str(home), **variables}
    done = subprocess.run(
        [*LONGTHREAD, *map(str, arguments)], env=environment, capture_output=True, text=True
    )
    if done.returncode:
        raise RuntimeError(f"longthread {arguments[0]} failed: {done.stderr}")
    return done


def timed(home: Path, *arguments: object, **variables: str) -> float:
    started = time.perf_counter()
    run(home, *arguments, **variables)
    return time.perf_counter() - started


def copy_of(store: Path, purpose: str) -> Path:
    return shutil.copytree(store, store.with_name(f"{store.name}-{purpose}"))


def fill(home: Path, size: int) -> Figures:
    """Makes the store that the other jobs use, by importing as many exports as it takes."""
    lines, times = history(size), []
    for done in range(0, size, LARGEST_EXPORT):
        export = write_lines(home.with_suffix(".jsonl"), islice(lines, min(LARGEST_EXPORT, size - done)))
        times.append(timed(home, "import", export, "--no-vectors"))
    with closing(Store(home)) as store:
        _make_up_vectors(store)
        store.backups.make(store.db)
        counts = {"chunk_count": store.index.latest_id(), "fact_count": store.facts.latest_id()}
    megabytes = store.db.path.stat().st_size / 1e6
    return {"first_export": times[0], "ms_a_message": sum(times) / size * 1e3, "mb": megabytes, **counts}


def commands(store: Path, size: int) -> Figures:
    home = copy_of(store, "commands")
    quick = {"help": ["--help"], "chats_list": ["chats", "list"], "search": ["search", Writer(1).words(5)]}
    imports = (run(home, *each, PYTHONPROFILEIMPORTTIME="1").stderr for each in quick.values())
    figures = {
        "heavy_count": sum(bool(re.search(r"\| +(torch|PySide6)$", log, re.MULTILINE)) for log in imports),
        **{name: median(timed(home, *each) for _ in range(REPEATS)) for name, each in quick.items()},
        "export": timed(home, "export", "--format", "jsonl"),
        "backup": timed(home, "backup", home.with_suffix(".db")),
        "delete_chat": timed(home, "chats", "delete", SHORT, "--yes"),
    }
    shutil.rmtree(home)
    return figures


def start(folder: Path, stores: dict[int, Path]) -> Figures:
    """Until the window takes input, which is before it has opened the store."""
    os.environ["LONGTHREAD_HOME"] = str(stores[max(stores)])
    pair = ((*LONGTHREAD, "--quit-after-start"), (sys.executable, "-c", EMPTY_WINDOW))
    ours, empty = zip(*(map(_until_ready, pair) for _ in range(2 * REPEATS + 1)), strict=True)
    return {"window": median(ours), "empty_window": median(empty)}


def replay(folder: Path, stores: dict[int, Path]) -> Figures:
    """By words alone, since the embedder's steady cost for each message would hide any growth."""
    figures = {}
    for size in REPLAYED:
        writer, lines = Writer(), []
        for _ in range(size // MESSAGES_A_PROBE):
            lines += [*writer.chat("main", MESSAGES_A_PROBE), {"probe": writer.question()}]
        transcript = write_lines(folder / f"{size}.jsonl", iter(lines))
        model = model_path(STARTER.name)
        took = timed(folder / "home", "replay", transcript, "--model", model, LONGTHREAD_MODELS=str(folder))
        figures[size] = {"ms_a_message": took / size * 1e3}
    return figures


def documents(folder: Path, stores: dict[int, Path]) -> Figures:
    """Until they can be searched by words."""
    paths = (write_pdf(folder, 5), write_pdf(folder, 500), write_notes(folder, 20), write_notes(folder, 2000))
    return {
        path.name: timed(folder / f"home-{path.stem}", "docs", "add", path, "--no-vectors") for path in paths
    }


def _make_up_vectors(store: Store) -> None:
    random = np.random.default_rng(0)
    store.vectors.start_over(DEFAULT_EMBEDDER)
    while chunks := store.index.unembedded(10_000):
        vectors = random.standard_normal((len(chunks), VECTOR_WIDTH), np.float32)
        store.vectors.put([chunk.id for chunk in chunks], vectors / np.linalg.norm(vectors, axis=1)[:, None])


def _until_ready(command: tuple[str, ...]) -> float:
    started = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as process:
        if process.stdout.readline() != "ready\n":
            raise RuntimeError("The window did not start.")
        return time.perf_counter() - started

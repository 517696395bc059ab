"""Generated chats and documents, the same in every run."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from datetime import datetime, timedelta
from functools import cache
from importlib.resources import files
from itertools import accumulate, count, islice
from pathlib import Path
from random import Random

from pdfs import pdf

from longthread.inference.catalogue import STARTER, model_path

SHORT, LONG = "short", "long"
SHORT_CHAT, LONG_CHAT, USUAL_CHAT = 100, 10_000, 50
WORDS_A_SENTENCE = (6, 18)
SENTENCES = {"user": (1, 2), "assistant": (2, 7)}
STATEMENTS = (
    "I like {0}.",
    "I am allergic to {0}.",
    "My {0} is {1}.",
    "I live in {1}.",
    "We decided on {0}.",
)
STATING = 0.05
"""The share of the user's messages that state a fact. Those with one slot correct each other."""


@cache
def _vocabulary() -> tuple[list[str], list[float]]:
    """The bundled scenarios' words by frequency, then the starter model's, with Zipf's cumulative weights."""
    scenarios = (path for path in files("longthread.assistant.scenarios").iterdir() if ".en." in path.name)
    lines = (json.loads(line) for path in scenarios for line in path.read_bytes().splitlines())
    common = Counter(re.findall(r"\b[a-z]{2,}\b", " ".join(line.get("content", "") for line in lines)))
    # The file's header lists the tokens, most frequent first, and marks the start of a word with Ġ.
    with model_path(STARTER.name).open("rb") as file:
        rare = re.findall(r"Ġ([a-z]{5,})[\x01-\x20]\x00", file.read(1_000_000).decode(errors="replace"))
    words = list(dict.fromkeys([*(word for word, _ in common.most_common()), *rare]))
    return words, list(accumulate(1 / rank for rank in range(1, len(words) + 1)))


class Writer:
    def __init__(self, seed: int = 0) -> None:
        self._random = Random(seed)
        self._words, self._weights = _vocabulary()

    def words(self, length: int) -> str:
        return " ".join(self._random.choices(self._words, cum_weights=self._weights, k=length))

    def prose(self, sentences: int) -> str:
        lengths = (self._random.randint(*WORDS_A_SENTENCE) for _ in range(sentences))
        return " ".join(f"{self.words(length).capitalize()}." for length in lengths)

    def question(self) -> str:
        return f"What did I tell you about {self.words(8)}?"

    def message(self, role: str) -> str:
        text = self.prose(self._random.randint(*SENTENCES[role]))
        if role == "user" and self._random.random() < STATING:
            thing, name = self._random.sample(self._words, 2)
            return f"{self._random.choice(STATEMENTS).format(thing, name.title())} {text}"
        return text

    def chat(self, title: str, length: int) -> Iterator[dict[str, str]]:
        start = datetime(2024, 1, 1) + timedelta(days=self._random.uniform(0, 700))
        for at in range(length):
            role, time = ("user", "assistant")[at % 2], start + timedelta(minutes=at)
            yield {"chat": title, "role": role, "content": self.message(role), "time": time.isoformat()}


def history(size: int) -> Iterator[dict[str, str]]:
    """Without end: the short chat, the long one, which is at most half of `size`, and then usual ones."""
    writer = Writer()
    yield from writer.chat(SHORT, SHORT_CHAT)
    yield from writer.chat(LONG, min(LONG_CHAT, size // 2))
    for number in count():
        yield from writer.chat(f"Chat {number}", USUAL_CHAT)


def questions_about_history(number: int) -> list[str]:
    """Each names some words of a message that every store has, so that each store has something to recall."""
    said = islice(history(2 * number), SHORT_CHAT, SHORT_CHAT + number)
    return [f"What did we say about {' '.join(line['content'].lower().split()[:6])}?" for line in said]


def write_lines(path: Path, lines: Iterator[dict[str, str]]) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(f"{json.dumps(line)}\n" for line in lines), "utf-8")
    return path


def write_pdf(folder: Path, pages: int) -> Path:
    writer, path = Writer(pages), folder / f"{pages}-pages.pdf"
    folder.mkdir(parents=True, exist_ok=True)
    path.write_bytes(pdf(*([f"{writer.words(12)}." for _ in range(40)] for _ in range(pages))))
    return path


def write_notes(folder: Path, notes: int) -> Path:
    writer, path = Writer(notes), folder / f"{notes}-notes"
    path.mkdir(parents=True)
    for number in range(notes):
        text = f"# {writer.words(3)}\n\n{writer.prose(6)}\n\n{writer.prose(6)}\n"
        (path / f"{number}.md").write_text(text, "utf-8")
    return path

"""A chat model and an embedder that need no files and do what a test tells them."""

import json
import re
import zlib
from itertools import takewhile
from operator import eq

import numpy as np

from longthread.context.items import Role
from longthread.errors import ModelError
from longthread.inference.model import Completion, Ending, ModelInfo, Piece, Prompt

CJK = "\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
# A short word or one other character, with the space before it; or a little white space.
TOKEN = re.compile(rf" ?(?:[^\W{CJK}]{{1,8}}|\S)|\s{{1,8}}")
CONTROL = {"<|system|>": 0, "<|user|>": 1, "<|assistant|>": 2, "<|end|>": 3}


def tokenize(text):
    return [len(CONTROL) + zlib.crc32(piece.encode(errors="replace")) for piece in TOKEN.findall(text)]


class ScriptedModel:
    """A `Model` whose `replies` are a list, used in order and then `default`, or a callable(prompt).

    A reply is a string, a list of `Piece`s, or an exception to raise. `prompts` and `schemas` record each
    `generate`, `reads` each `read`; `cached` is the cached sequence and `evaluated` all tokens ever read.
    """

    def __init__(self, replies=(), *, default="Noted.", window=None, name="scripted"):
        self.replies = replies if callable(replies) else list(replies)
        self.default = default
        self.window = window
        self.info = ModelInfo(name, key=name, trained_window=131_072, can_switch_reasoning=True)
        self.batch = 128
        self.prompts = []
        self.schemas = []
        self.reads = []
        self.cached = []
        self.evaluated = 0
        self.closed = False

    def count(self, text):
        return len(TOKEN.findall(text))

    def render(self, turns, *, reasoning=False, reply=True):
        roles = [turn.role for turn in turns]
        dialogue = roles[1:] if roles[:1] == [Role.SYSTEM] else roles
        if any(role != (Role.USER, Role.ASSISTANT)[index % 2] for index, role in enumerate(dialogue)):
            raise ModelError(f"Roles must alternate, starting with the user: {', '.join(roles)}")
        marks = [[*(["<|end|>"] if index else []), f"<|{role}|>"] for index, role in enumerate(roles)]
        marks.append(["<|end|>", "<|assistant|>"] if reply else [])
        text, tokens = "", []
        for between, content in zip(marks, [*(turn.content for turn in turns), ""], strict=True):
            text += "".join(between) + content
            tokens += [CONTROL[mark] for mark in between] + tokenize(content)
        return Prompt(text, tuple(tokens), tuple("".join(between) for between in marks))

    def read(self, tokens, stop, on_read=None):
        self.reads.append(tuple(tokens))
        evaluated = self._read(tokens[: self._shared(tokens)], stop)
        while len(self.cached) < len(tokens) and not stop.is_set():
            evaluated += self._read(tokens[: len(self.cached) + self.batch], stop)
            if on_read:
                on_read(len(self.cached), len(tokens))
        return evaluated

    def generate(self, prompt, limit, sampling, stop, *, schema=None, on_piece=None, on_read=None):
        self.prompts.append(prompt)
        self.schemas.append(schema)
        assert self.window is None or len(prompt.tokens) + limit <= self.window, "the window overflows"
        evaluated = self._read(prompt.tokens, stop)
        if on_read and evaluated:
            on_read(evaluated, evaluated)
        said, ending = ([], Ending.STOPPED) if stop.is_set() else self._speak(prompt, limit, stop, on_piece)
        text = "".join(piece.text for piece in said if not piece.reasoning)
        thought = "".join(piece.text for piece in said if piece.reasoning)
        return Completion(text, thought, ending, evaluated, len(said), seconds=len(said) / 100)

    def cached_tokens(self):
        return self.cached

    def save_cache(self, path):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(mode=0o600)
        path.write_text(json.dumps([self.info.key, self.cached]))

    def load_cache(self, path):
        try:
            key, tokens = json.loads(path.read_bytes())
        except (OSError, ValueError):
            key, tokens = None, []
        self.cached = tokens if key == self.info.key else []
        return key == self.info.key

    def close(self):
        self.closed = True

    def _shared(self, tokens):
        return sum(takewhile(bool, map(eq, self.cached, tokens)))

    def _read(self, tokens, stop):
        shared = self._shared(tokens)
        self.cached = list(tokens[:shared] if stop.is_set() else tokens)
        self.evaluated += len(self.cached) - shared
        return len(self.cached) - shared

    def _speak(self, prompt, limit, stop, on_piece):
        said = []
        for piece in self._pieces(prompt):
            if stop.is_set() or len(said) == limit:
                return said, Ending.STOPPED if stop.is_set() else Ending.LENGTH
            said.append(piece)
            self.cached += tokenize(piece.text)
            if on_piece:
                on_piece(piece)
        return said, Ending.FINISHED

    def _pieces(self, prompt):
        if callable(self.replies):
            reply = self.replies(prompt)
        else:
            reply = self.replies.pop(0) if self.replies else self.default
        if isinstance(reply, BaseException):
            raise reply
        return map(Piece, TOKEN.findall(reply)) if isinstance(reply, str) else reply


class ScriptedEmbedder:
    """An `Embedder` by hashed words, so texts are close when they share words. `texts` records its input."""

    WIDTH = 256

    def __init__(self, *, available=True, name="scripted"):
        self.name = name
        self.available = available
        self.texts = []
        self.closed = False

    def ready(self, wait=False):
        return self.available

    def embed(self, texts):
        if not self.available:
            raise ModelError("The embedder is not available.")
        self.texts += texts
        vectors = np.zeros((len(texts), self.WIDTH), np.float32)
        for vector, text in zip(vectors, texts, strict=True):
            for word in re.findall(rf"[{CJK}]|[^\W{CJK}]+", text.lower()) or [""]:
                vector[zlib.crc32(word.encode()) % self.WIDTH] += 1
        return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)

    def close(self):
        self.closed = True

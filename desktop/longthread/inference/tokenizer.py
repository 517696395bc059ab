"""Counting tokens, and turning a rendered prompt into them without letting content forge a marker."""

import re
from collections import OrderedDict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, pairwise
from threading import Lock

import tiktoken

from longthread.context.items import Turn

RUNS_KEPT = 1024
FRAME_TEXTS_KEPT = 64
# tiktoken's pattern matcher overflows on a very long stretch of one kind of character.
COUNT_STRIDE = 100_000

Tokenize = Callable[[list[str]], list[list[int]]]

_GPT2 = r"'s|'t|'re|'ve|'m|'ll|'d| ?\p{L}+| ?\p{N}+| ?[^\s\p{L}\p{N}]+|\s+(?!\S)|\s+"
_SMOLLM = r"'s|'t|'re|'ve|'m|'ll|'d| ?\p{L}+|\p{N}| ?[^\s\p{L}\p{N}]+|\s+(?![^\s\p{N}])|\s+"
_QWEN2 = (
    r"(?i:'s|'t|'re|'ve|'m|'ll|'d)|[^\r\n\p{L}\p{N}]?\p{L}+|\p{N}"
    r"| ?[^\s\p{L}\p{N}]+[\r\n]*|\s*[\r\n]+|\s+(?!\S)|\s+"
)
_LLAMA3 = _QWEN2.replace(r"|\p{N}|", r"|\p{N}{1,3}|")
_WORD_PATTERNS = {
    "gpt-2": _GPT2,
    "smollm": _SMOLLM,
    "qwen2": _QWEN2,
    "deepseek-r1-qwen": _QWEN2,
    "llama-bpe": _LLAMA3,
    "smaug-bpe": _LLAMA3,
    "dbrx": _LLAMA3,
}
_CHECKS = [
    "I'M sure they've paid $1,234,567.89 on 2024-03-05, haven't they?  Yes...\r\n\r\n  42 times!",
    "def f(x):\n\tif x>=10:\n        return {'a_b': [x**2]}  # https://example.org/?q=1\n\n\n",
    "我下周三去杭州，订单号是A12345。こんにちは 한국어 Привет naïve cafe\u0301 🦦龘 Ⅷ ½",
]


@dataclass(frozen=True)
class Vocabulary:
    """What the parent needs to know of a model's tokens.

    `markers` are the tokens that only a template may write. llama.cpp finds the `eager` ones among them
    even in plain text, and drops the white space after `stripping` ones. `start` is the token that must
    open a prompt, if any. `ranks` is empty unless the vocabulary is byte-level BPE of a known `family`.
    """

    markers: dict[str, int]
    eager: frozenset[str]
    stripping: frozenset[int]
    start: int | None
    family: str
    ranks: dict[bytes, int]


def is_known_family(family: str) -> bool:
    return family in _WORD_PATTERNS


class Tokenizer:
    """`tokenize` is llama.cpp's tokenizer for plain texts. Any thread may call the methods."""

    def __init__(self, vocabulary: Vocabulary, tokenize: Tokenize) -> None:
        self._markers, self._stripping = vocabulary.markers, vocabulary.stripping
        self._start = vocabulary.start
        self._marker = re.compile(f"({_any_of(vocabulary.markers)})")
        self._eager = re.compile(_any_of(vocabulary.eager))
        self._tokenize = tokenize
        self._split = lru_cache(FRAME_TEXTS_KEPT)(self._marker.split)
        self._runs: OrderedDict[str, list[int]] = OrderedDict()
        self._lock = Lock()
        self._encoding = _checked_encoding(vocabulary, tokenize)

    def count(self, text: str) -> int:
        if self._encoding is None:
            return len(self._plain([text])[text])
        return sum(
            len(self._encoding.encode_ordinary(part[start : start + COUNT_STRIDE]))
            for part in self._defused(text)
            for start in range(0, len(part), COUNT_STRIDE)
        )

    def encode(self, frame: Sequence[str], turns: Sequence[Turn]) -> tuple[int, ...]:
        """The same tokens as for the whole text at once, except that content holds no marker."""
        segments = list(self._segments(frame, turns))
        runs = self._plain([segment for segment in segments if isinstance(segment, str)])
        tokens = tuple(chain.from_iterable(runs[s] if isinstance(s, str) else (s,) for s in segments))
        return tokens if self._start is None or tokens[:1] == (self._start,) else (self._start, *tokens)

    def _segments(self, frame: Sequence[str], turns: Sequence[Turn]) -> Iterator[str | int]:
        """The template's markers, and the runs of text between them, which may span frame and content."""
        run, strip = "", False
        for text, content in zip(frame, [*(turn.content for turn in turns), ""], strict=True):
            first, *rest = self._split(text)
            run += first
            for marker, following in zip(rest[::2], rest[1::2], strict=True):
                yield run.lstrip() if strip else run
                yield self._markers[marker]
                run, strip = following, self._markers[marker] in self._stripping
            run += content
        yield run.lstrip() if strip else run

    def _plain(self, runs: list[str]) -> dict[str, list[int]]:
        """A prompt is mostly the last one again, so only its new runs go to llama.cpp."""
        with self._lock:
            new = {run: self._defused(run) for run in runs if run not in self._runs}
            answers = iter(self._tokenize(list(chain.from_iterable(new.values()))) if new else ())
            for run, parts in new.items():
                self._runs[run] = [token for _ in parts for token in next(answers)]
            for run in runs:
                self._runs.move_to_end(run)
            found = {run: self._runs[run] for run in runs}
            while len(self._runs) > max(RUNS_KEPT, len(found)):
                self._runs.popitem(last=False)
            return found

    def _defused(self, text: str) -> list[str]:
        """The text, cut after the first character of every eager marker so that none is left whole."""
        cuts = [0]
        while match := self._eager.search(text, cuts[-1]):
            cuts.append(match.start() + 1)
        return [text[start:end] for start, end in pairwise([*cuts, len(text)])]


def _any_of(texts: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(texts, key=len, reverse=True))) or r"\A(?!)"


def _checked_encoding(vocabulary: Vocabulary, tokenize: Tokenize) -> tiktoken.Encoding | None:
    """tiktoken over the model's own vocabulary, provided that it agrees with llama.cpp."""
    if not vocabulary.ranks:
        return None
    spare = max(vocabulary.ranks.values()) + 1
    ranks = {bytes([byte]): spare + byte for byte in range(256)} | vocabulary.ranks
    encoding = tiktoken.Encoding(
        vocabulary.family, pat_str=_WORD_PATTERNS[vocabulary.family], mergeable_ranks=ranks, special_tokens={}
    )
    return encoding if [encoding.encode_ordinary(text) for text in _CHECKS] == tokenize(_CHECKS) else None

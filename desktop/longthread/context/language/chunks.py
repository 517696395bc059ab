"""Cutting a text into passages at its natural breaks."""

import math
import re
from collections.abc import Iterator

from longthread.context.items import Span
from longthread.context.language.fences import CODE_BLOCK
from longthread.context.language.sentences import sentence_spans
from longthread.context.language.words import HAN, UNSPACED

_PIECE = re.compile(f"[{HAN}{UNSPACED}]|[^\\W\\d_{HAN}{UNSPACED}]{{1,7}}|\\d{{1,3}}|\\S")
_BLANK_LINE = re.compile(r"\n\s*\n")
_LINE = re.compile(r"\S(?:.*\S)?")
_TOKENS_PER_PIECE = 1.1


def estimate_tokens(text: str) -> int:
    """Roughly what a multilingual vocabulary makes of the text. It needs no model, so it never changes."""
    return math.ceil(len(_PIECE.findall(text)) * _TOKENS_PER_PIECE)


def chunk_spans(text: str, limit: int, overlap: int = 0) -> list[Span]:
    """Runs of whole sentences of at most `limit` estimated tokens, which end with a paragraph if they can.

    Within a paragraph, a chunk repeats the last sentence of the one before if that has at most `overlap`.
    A block of code stays whole if it fits. A longer one is cut by lines and its fences are in no chunk, so
    that none leaves a fence open.
    """
    if estimate_tokens(text) <= limit:
        return [(0, len(text))] if text.strip() else []
    runs: list[list[tuple[Span, int]]] = [[]]
    used = 0
    for span, size in _units(text, limit):
        run = runs[-1]
        gap = text[run[-1][0][1] : span[0]] if run else ""
        fence = bool(gap.strip())
        paragraph = fence or bool(_BLANK_LINE.search(gap))
        if run and (fence or used + size > limit or (paragraph and used > limit // 2)):
            repeat = not paragraph and len(run) > 1 and run[-1][1] <= min(overlap, limit - size)
            runs.append([run[-1]] if repeat else [])
            used = run[-1][1] if repeat else 0
        runs[-1].append((span, size))
        used += size
    return [(run[0][0][0], run[-1][0][1]) for run in runs if run]


def _units(text: str, limit: int) -> Iterator[tuple[Span, int]]:
    """The sentences and the blocks or lines of code, with their sizes."""
    spans: list[Span] = []
    done = 0
    for block in CODE_BLOCK.finditer(text):
        spans += _sentences(text, done, block.start())
        if block["end"] and estimate_tokens(block[0]) <= limit:
            spans.append((block.start("fence"), block.end("end")))
        else:
            spans += (line.span() for line in _LINE.finditer(text, *block.span("code")))
        done = block.end()
    for start, end in (*spans, *_sentences(text, done, len(text))):
        yield from _halved(text, start, end, limit)


def _sentences(text: str, start: int, end: int) -> list[Span]:
    return [(start + low, start + high) for low, high in sentence_spans(text[start:end])]


def _halved(text: str, start: int, end: int, limit: int) -> Iterator[tuple[Span, int]]:
    size = estimate_tokens(text[start:end])
    if size <= limit or end - start == 1:
        yield (start, end), size
        return
    middle = (start + end) // 2
    space = text.rfind(" ", (start + middle) // 2 + 1, middle)
    cut = space if space > start else middle
    yield from _halved(text, start, cut, limit)
    yield from _halved(text, cut, end, limit)

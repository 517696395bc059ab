"""The literal names, numbers, dates, amounts and codes in a text: what a summary must not lose or invent."""

import re
from collections.abc import Iterator

from longthread.context.items import Span
from longthread.context.language.lexicon import HAN_CHARACTER, Lexicon, lexicon, plain

_LONGEST_NAME = 4
_WORD = re.compile(r"[^\W\d_\u3400-\u9fff]++")
_HAN_RUN = re.compile("[\u3400-\u9fff]{2,200}")
NAME_TAGS = frozenset({"nr", "nrt", "nrfg", "ns", "nt", "nz"})
_SENTENCE_START = re.compile(r"""(?:\A|[.!?:\n…|]|\s-|[\U0001F300-\U0001FAFF])[\s"'“(\[*_#>•-]*+\Z""")
_LOOK_BACK = 8


def key_items(text: str) -> list[str]:
    """Each item once, in order, exactly as it is written."""
    return list(dict.fromkeys(text[start:end] for start, end in key_spans(text)))


def key_spans(text: str) -> list[Span]:
    """Where the items stand, in order and without overlaps."""
    words, flat = lexicon(text), plain(text)
    spans = [found.span() for found in words.pattern("literal").finditer(flat)]
    spans += [*_capitalized(flat, words), *_chinese_names(flat, words)]
    items, covered = [], 0
    for start, end in sorted(spans, key=lambda span: (span[0], -span[1])):
        if start >= covered:
            items.append((start, end))
            covered = end
    return items


def possible_names(text: str) -> list[str]:
    """Capitalized words that may be names, even if only their place in the sentence explains the capital."""
    words = lexicon(text)
    return [word[0] for word in words.pattern("possible_name").finditer(text) if _is_uncommon(word[0], words)]


def _is_uncommon(word: str, words: Lexicon) -> bool:
    return len(word) > 1 and not words.pattern("common").fullmatch(word)


def _capitalized(text: str, words: Lexicon) -> list[Span]:
    """Runs of capitalized words. A sentence's first word needs another sign that it is a name."""
    runs: list[Span] = []
    for word in _WORD.finditer(text):
        start, end = word.span()
        if word[0] == word[0].lower() or not _is_uncommon(word[0], words):
            continue
        if runs and text[runs[-1][1] : start] in (" ", "-") and _has_room(text, runs[-1]):
            runs[-1] = (runs[-1][0], end)
        elif not _only_opens_sentence(text, word, words):
            runs.append((start, end))
    return runs


def _has_room(text: str, name: Span) -> bool:
    return len(_WORD.findall(text, *name)) < _LONGEST_NAME


def _only_opens_sentence(text: str, word: re.Match[str], words: Lexicon) -> bool:
    before = text[max(0, word.start() - _LOOK_BACK) : word.start()]
    if not word[0].istitle() or not _SENTENCE_START.search(before) or words.has("title", before.rstrip(". ")):
        return False
    return not words.pattern("after_name").match(text, word.end())


def _chinese_names(text: str, words: Lexicon) -> Iterator[Span]:
    if not HAN_CHARACTER.search(text):
        return
    import rjieba  # Its dictionary takes a while to load, and English never needs it.

    for run in _HAN_RUN.finditer(text):
        position = run.start()
        for word, tag in rjieba.tag(run[0]):
            if tag in NAME_TAGS and _is_uncommon(word, words):
                yield position, position + len(word)
            position += len(word)

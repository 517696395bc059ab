"""Markdown's fenced blocks of code, and cutting a text without leaving one open."""

import re
from collections.abc import Sequence
from itertools import chain

from longthread.context.items import Item, Span

CODE_BLOCK = re.compile(
    r"^[ \t]*+(?P<fence>`{3,}+|~{3,}+)[^`\n]*+\n(?P<code>.*?)"
    r"(?:(?P<end>^[ \t]*+(?P=fence)[`~]*+)[ \t\r]*+$|\Z)",
    re.MULTILINE | re.DOTALL,
)
_FENCE = re.compile(r"^[ \t]*+((?:```|~~~)[^\r\n]*+)", re.MULTILINE)


def fences(text: str) -> list[list[Span]]:
    """The fence lines of each block, with any that it holds as code."""
    return [
        [line.span(1) for line in _FENCE.finditer(text, *block.span())] for block in CODE_BLOCK.finditer(text)
    ]


def without_broken_fences(item: Item, blocks: Sequence[Sequence[Span]]) -> Item:
    """If a block has lost a fence, leaves out every fence and keeps the code.

    Those of whole blocks go too, because each new gap could break the next block's.
    """
    lines = [line for block in blocks if any(_is_shown(line, item) for line in block) for line in block]
    if all(_has_own_line(line, item) for line in lines):
        return item
    cuts = [0, *chain(*lines), len(item.source)]
    return item.only(*zip(cuts[::2], cuts[1::2], strict=True))


def _is_shown(line: Span, item: Item) -> bool:
    return any(start < line[1] and line[0] < end for start, end in item.parts)


def _has_own_line(line: Span, item: Item) -> bool:
    """The mark of a gap joins the lines on either side of it, and a fence that shares its line is none."""
    for part in item.parts:
        if part[0] <= line[0] and line[1] <= part[1]:
            starts = part == item.parts[0] or item.source[part[0] : line[0]].strip()
            return bool(starts and (part == item.parts[-1] or item.source[line[1] : part[1]].strip()))
    return False

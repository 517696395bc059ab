"""Text, source code and Markdown, all kept as they were typed."""

import re
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

from longthread.exchange.documents.sections import Block
from longthread.exchange.limits import MAX_TEXT_BYTES
from longthread.exchange.text import read_text

_FRONT_MATTER = re.compile(r"---[ \t]*\n.*?\n---[ \t]*\n", re.DOTALL)


def read_plain(path: Path) -> Iterator[Block]:
    yield Block(read_text(path, MAX_TEXT_BYTES))


def read_markdown(path: Path) -> Iterator[Block]:
    from markdown_it import MarkdownIt

    text = read_text(path, MAX_TEXT_BYTES)
    # The rule that closes front matter would make a heading of its last lines.
    if front := _FRONT_MATTER.match(text):
        yield Block(front[0])
        text = text[front.end() :]
    lines, done = text.split("\n"), 0
    for token, inner in pairwise(MarkdownIt("commonmark").disable("inline").parse(text)):
        if token.type == "heading_open" and token.level == 0 and token.map:
            yield Block("\n".join(lines[done : token.map[0]]))
            yield Block(inner.content, is_heading=True)
            done = token.map[1]
    yield Block("\n".join(lines[done:]))

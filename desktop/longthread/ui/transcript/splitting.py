"""Reads a text a little at a time, so that neither a long nor a growing one is ever parsed whole."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from itertools import dropwhile
from typing import TYPE_CHECKING, NamedTuple

from longthread.ui.transcript import markup
from longthread.ui.transcript.markup import Block

if TYPE_CHECKING:
    from markdown_it.token import Token

STEP_CHARACTERS = 1500
STEP_LINES = 30


class Mark(NamedTuple):
    """Where reading goes on. `opening` reopens the code fence or table that was cut there."""

    offset: int = 0
    opening: str = ""
    joined: bool = False


class Step(NamedTuple):
    """`after` is None for the end of the text, whose blocks may change as more arrives."""

    blocks: list[Block]
    after: Mark | None


Reader = Callable[[str, Mark], Step]


def read_plain(text: str, mark: Mark) -> Step:
    part, last = _part(text, mark.offset)
    block = Block(markup.as_typed(part.removesuffix("\n")), joined=mark.joined)
    return Step([block] if part else [], None if last else Mark(mark.offset + len(part), joined=True))


def read_markdown(text: str, mark: Mark) -> Step:
    part, last = _part(text, mark.offset)
    source = mark.opening + part
    # An unfinished line may yet turn out to belong to the block before it.
    settled = source[: source.rfind("\n") + 1] if last else source
    tokens = markup.outline(settled) if settled else []
    cut = _between(source, tokens, level=0)
    if cut is None and last:
        return Step(_blocks(source, mark), None)
    cut = cut or _inside(source, tokens)
    if cut.offset <= len(mark.opening):
        cut = Mark(len(source))
    after = cut._replace(offset=mark.offset + cut.offset - len(mark.opening))
    return Step(_blocks(source[: cut.offset], mark), after)


def _part(text: str, start: int) -> tuple[str, bool]:
    """The next few lines, or some words of a very long one, and whether they end the text."""
    part = text[start : start + STEP_CHARACTERS]
    lines = part.split("\n", STEP_LINES)
    if len(lines) <= STEP_LINES and start + len(part) >= len(text):
        return part, True
    end = len(part) - len(lines[-1]) or part.rfind(" ") + 1 or len(part)
    return part[:end], False


def _blocks(source: str, mark: Mark) -> list[Block]:
    blocks = list(markup.blocks(source))
    if mark.joined:
        blocks = list(dropwhile(lambda block: block.language is None, blocks))
    return [replace(block, joined=mark.joined) for block in blocks[:1]] + blocks[1:]


def _between(source: str, tokens: list[Token], level: int) -> Mark | None:
    """The start of the last of several blocks at this level."""
    lines = [token.map[0] for token in tokens if token.level == level and token.map]
    return Mark(len(_head(source, lines[-1]))) if len(lines) > 1 else None


def _inside(source: str, tokens: list[Token]) -> Mark:
    """A cut through one block that is too long for a step."""
    if not tokens or not tokens[0].map or len(_head(source, tokens[0].map[1])) < len(source):
        return Mark(len(source))
    block, line = tokens[0], tokens[0].map[0]
    if block.type == "table_open":
        return Mark(len(source), _head(source, line + 2))
    if block.tag in ("ul", "ol") and (item := _between(source, tokens, level=1)):
        return item
    fences = [token for token in tokens[-3:] if token.type == "fence"]
    return _through_code(source, fences[-1]) if fences else Mark(len(source))


def _through_code(source: str, fence: Token) -> Mark:
    from longthread.ui.transcript.highlight import last_break  # The window starts without Pygments.

    first, end = fence.map or (0, 0)
    closed = end - first - 1 > len(fence.content.removesuffix("\n").split("\n"))
    start = len(_head(source, first + 1))
    if closed or start >= len(source):
        return Mark(len(source))
    opening = source[len(_head(source, first)) : start]
    if fence.level:
        # The list item goes on too, and an empty one keeps the indents meaning what they did.
        indent = opening.index(fence.markup)
        opening = "-".ljust(min(indent, 5)) + " " * (indent - 5) + opening[indent:]
    return Mark(start + last_break(source[start:], markup.language_of(fence)), opening, True)


def _head(source: str, lines: int) -> str:
    return "".join(line + "\n" for line in source.split("\n")[:lines])

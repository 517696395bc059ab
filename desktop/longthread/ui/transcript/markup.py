"""Markdown as blocks of Qt rich text. Raw HTML stays text and nothing is ever loaded."""

from __future__ import annotations

import html
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

CONTAINERS = ("ul", "ol", "blockquote")


@dataclass(frozen=True)
class Block:
    """`content` is rich text, or source code if `language` is not None.

    A `joined` block carries on from the one before, which was cut only because it was long.
    """

    content: str
    language: str | None = None
    depth: int = 0
    joined: bool = False


def as_typed(text: str) -> str:
    return preformatted(html.escape(text))


def preformatted(rich: str) -> str:
    """Keeps every space and line break. Qt would drop a plain one at either end."""
    return '<div style="white-space:pre-wrap">' + rich.replace("\n", "<br>") + "</div>"


def language_of(fence: Token) -> str:
    return next(iter(fence.info.lower().split()), "")


def outline(source: str) -> list[Token]:
    """The block structure alone, which is much cheaper than a whole parse."""
    tokens: list[Token] = []
    _parser().block.parse(source, _parser(), {}, tokens)
    return tokens


def blocks(source: str) -> Iterator[Block]:
    """Code is lifted out of lists and quotes, so that every piece of it has its own copy button."""
    prose: list[Token] = []
    around: list[Token] = []
    for token in _parser().parse(source):
        if token.type in ("fence", "code_block"):
            yield from _prose(prose)
            yield Block(token.content, language_of(token), len(around))
            prose = list(around)
            continue
        prose.append(token)
        _track(around, token)
        if token.level == 0 and token.nesting <= 0:
            yield from _prose(prose)
            prose = []


def _track(around: list[Token], token: Token) -> None:
    """Keeps `around` as the tokens that would reopen the lists and quotes enclosing this place."""
    if token.tag in CONTAINERS and token.nesting > 0:
        around.append(token)
    elif token.tag in CONTAINERS:
        around.pop()
    elif token.type == "list_item_open" and token.info:
        around[-1] = around[-1].copy(attrs={"start": int(token.info) + 1})


def _prose(tokens: list[Token]) -> Iterator[Block]:
    if any(token.type in ("inline", "hr", "list_item_open") for token in tokens):
        yield Block(_parser().renderer.render(tokens, _parser().options, {}).rstrip())


@cache
def _parser() -> MarkdownIt:
    # Not sooner: the window starts without it.
    from longthread.ui.transcript.dialect import make_parser

    return make_parser()

"""Markdown as blocks of Qt rich text. Raw HTML stays text and nothing is ever loaded."""

import html
import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline, emphasis, linkify
from markdown_it.token import Token

from longthread.ui.text import is_openable

CONTAINERS = ("ul", "ol", "blockquote")
WIDE_PUNCTUATION = re.compile("[，。、；：！？（）《》「」“”]")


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


class _Parser(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        return is_openable(url)


@cache
def _parser() -> MarkdownIt:
    parser = _Parser("commonmark", {"html": False, "breaks": True, "linkify": True})
    parser.enable(["table", "strikethrough", "linkify"])
    if parser.linkify:
        # Without a scheme, file names such as setup.py and README.md would pass for hosts.
        parser.linkify.set({"fuzzy_link": False})
    # A long text is parsed in parts, so a link's definition could vanish without reaching its link.
    parser.disable("reference")
    parser.inline.ruler.at("emphasis", _emphasis)
    parser.inline.ruler.at("linkify", _bare_address)
    parser.add_render_rule("image", _image_as_link)
    parser.add_render_rule("table_open", lambda *_: '<table width="100%" cellspacing="0">')
    parser.add_render_rule("th_open", _cell)
    parser.add_render_rule("td_open", _cell)
    return parser


def _cell(_renderer: object, tokens: Sequence[Token], index: int, *_: Any) -> str:
    # Qt drops the style sheet's borders from a cell that has a style of its own.
    side = str(tokens[index].attrs.get("style", "left")).removeprefix("text-align:")
    return f'<{tokens[index].tag} align="{side}" valign="middle">'


def _image_as_link(_renderer: object, tokens: Sequence[Token], index: int, *_: Any) -> str:
    address = html.escape(str(tokens[index].attrs["src"]))
    return f'<a href="{address}">{html.escape(tokens[index].content) or address}</a>'


def _bare_address(state: StateInline, silent: bool) -> bool:
    """In Chinese no space follows an address, so the punctuation has to end it."""
    source = state.src
    if source.startswith("://", state.pos) and (end := WIDE_PUNCTUATION.search(source, state.pos)):
        state.src = source[: end.start()]
    found = linkify(state, silent)
    state.src = source
    return found


def _emphasis(state: StateInline, silent: bool) -> bool:
    """CommonMark wants a space between `：**` and the next word, and Chinese is written without spaces."""
    start, known = state.pos, len(state.delimiters)
    if not emphasis.tokenize(state, silent):
        return False
    before, after = state.src[start - 1 : start] or " ", state.src[state.pos : state.pos + 1] or " "
    wide = any(unicodedata.east_asian_width(character) in "WF" for character in (before, after))
    if wide and state.src[start] == "*":
        for delimiter in state.delimiters[known:]:
            delimiter.open, delimiter.close = not after.isspace(), not before.isspace()
    return True

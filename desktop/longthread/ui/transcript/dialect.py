"""The Markdown that replies are read as."""

import html
import re
import unicodedata
from collections.abc import Sequence
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline, emphasis, linkify
from markdown_it.token import Token

from longthread.ui.text import is_openable

WIDE_PUNCTUATION = re.compile("[，。、；：！？（）《》「」“”]")


class _Parser(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        return is_openable(url)


def make_parser() -> MarkdownIt:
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

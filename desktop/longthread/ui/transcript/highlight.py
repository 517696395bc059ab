"""Source code as coloured rich text."""

import html
from functools import cache, lru_cache
from itertools import groupby

from pygments.lexer import Lexer
from pygments.lexers import get_all_lexers, get_lexer_by_name
from pygments.styles import get_style_by_name
from pygments.token import Token, is_token_subtype

from longthread.ui import theme


def highlighted(code: str, language: str) -> str:
    """Code in a language that Pygments does not know stays plain."""
    return _coloured(code, language, "github-dark" if theme.colours() is theme.DARK else "xcode")


def last_break(code: str, language: str) -> int:
    """The start of the last line that is outside a string or comment, or else the end of the code."""
    breaks = [
        start + text.rindex("\n") + 1
        for start, kind, text in _lexer(language).get_tokens_unprocessed(code)
        if is_token_subtype(kind, Token.Text) and "\n" in text
    ]
    return max(breaks, default=len(code))


@lru_cache(maxsize=8)
def _coloured(code: str, language: str, style: str) -> str:
    inks = {kind: look["color"] for kind, look in get_style_by_name(style) if kind is not Token.Error}
    runs = []
    for ink, tokens in groupby(_lexer(language).get_tokens(code), lambda token: inks.get(token[0])):
        text = html.escape("".join(text for _, text in tokens))
        runs.append(f'<span style="color:#{ink}">{text}</span>' if ink else text)
    return "".join(runs)


def _lexer(language: str) -> Lexer:
    # Asking for an unknown name makes Pygments scan every installed package for plugins.
    return _known_lexer(language if language in _languages() else "text")


@cache
def _known_lexer(language: str) -> Lexer:
    return get_lexer_by_name(language, stripnl=False, ensurenl=False)


@cache
def _languages() -> frozenset[str]:
    return frozenset(alias for _, aliases, _, _ in get_all_lexers(plugins=False) for alias in aliases)

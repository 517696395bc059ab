"""The visible text of a web page. Nothing that it links to is loaded."""

import re
from collections.abc import Iterator
from html.parser import HTMLParser
from pathlib import Path
from typing import NamedTuple

from longthread.exchange.documents.sections import Block
from longthread.exchange.documents.tables import spanned, table_blocks
from longthread.exchange.limits import MAX_TEXT_BYTES
from longthread.exchange.text import read_text

_UNSEEN = {"script", "style", "template", "noscript", "svg", "nav", "select"}
_HEADINGS = {"title", "h1", "h2", "h3", "h4", "h5", "h6"}
_BREAKS = _HEADINGS | {
    *("p", "div", "pre", "blockquote", "li", "ul", "ol", "dt", "dd", "hr", "figcaption", "caption"),
    *("body", "main", "section", "article", "aside", "header", "footer", "summary", "address", "form"),
}
_SPACE = re.compile(r"\s+")


def read_html(path: Path) -> Iterator[Block]:
    page = _Page()
    # Browsers end a marked section at its first ">"; HTMLParser raises on the kinds that it does not know.
    page.feed(read_text(path, MAX_TEXT_BYTES).replace("<![", "<!_["))
    page.close()
    return iter(page.blocks)


class _Cell(NamedTuple):
    paragraphs: list[str]
    columns: str

    def texts(self) -> list[str]:
        return [" ".join(self.paragraphs), *spanned(self.columns)]


class _Page(HTMLParser):
    """Text gathers until a tag ends it, and then becomes a block or, inside a table, part of a cell."""

    def __init__(self) -> None:
        super().__init__()
        self.blocks: list[Block] = []
        self._text: list[str] = []
        self._rows: list[list[_Cell]] = []
        self._within = ""
        self._unseen = 0

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in _UNSEEN:
            self._unseen += 1
        elif self._unseen:
            return
        elif tag == "br":
            self._text.append("\n")
        elif tag in _BREAKS or tag in ("table", "tr", "td", "th"):
            self._end_text()
            self._open(tag, dict(attrs).get("colspan") or "")

    def handle_endtag(self, tag: str) -> None:
        if tag in _UNSEEN:
            self._unseen = max(0, self._unseen - 1)
        elif not self._unseen and (tag in _BREAKS or tag == "table"):
            self._end_text()
            self._within = ""
            if tag == "table":
                self._end_table()

    def handle_data(self, data: str) -> None:
        if not self._unseen:
            self._text.append(data if self._within == "pre" else _SPACE.sub(" ", data))

    def close(self) -> None:
        super().close()
        self._end_text()
        self._end_table()

    def _open(self, tag: str, columns: str) -> None:
        self._within = tag
        # A table that holds headings or other tables lays out the page and is not data.
        if tag == "table" or tag in _HEADINGS:
            self._end_table()
        elif tag == "tr":
            self._rows.append([])
        elif tag in ("td", "th") and self._rows:
            self._rows[-1].append(_Cell([], columns))

    def _end_text(self) -> None:
        text = "".join(self._text)
        self._text.clear()
        if self._within != "pre":
            text = "\n".join(" ".join(line.split()) for line in text.split("\n"))
        if self._rows and self._rows[-1]:
            self._rows[-1][-1].paragraphs.append(text)
        else:
            self.blocks.append(Block(text, is_heading=self._within in _HEADINGS))

    def _end_table(self) -> None:
        rows = ([text for cell in row for text in cell.texts()] for row in self._rows)
        self.blocks += table_blocks(rows, may_be_form=True)
        self._rows.clear()

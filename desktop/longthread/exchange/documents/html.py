"""The visible text of a web page. Nothing that it links to is loaded."""

import re
from collections.abc import Iterable, Iterator
from html.parser import HTMLParser
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from longthread.exchange.documents.sections import Block
from longthread.exchange.documents.tables import span, spanned, table_blocks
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
    return chain.from_iterable(page.runs)


class _Cell(NamedTuple):
    paragraphs: list[str]
    columns: int
    rows: int


def _grid(rows: list[list[_Cell]]) -> Iterator[list[str]]:
    """A cell that is merged downwards is written once, and says the same in each of its rows."""
    hanging: dict[int, _Cell] = {}
    for row in rows:
        texts: list[str] = []
        above, hanging, written = hanging, {}, iter(row)
        while cell := above.get(len(texts)) or next(written, None):
            if cell.rows > 1:
                hanging[len(texts)] = cell._replace(rows=cell.rows - 1)
            texts += spanned(" ".join(cell.paragraphs), cell.columns)
        yield texts


class _Page(HTMLParser):
    """Text gathers until a tag ends it, and then becomes a block or, inside a table, part of a cell."""

    def __init__(self) -> None:
        super().__init__()
        # Rows repeat their names and merged cells, so they are made only as far as the size limit lets them.
        self.runs: list[Iterable[Block]] = []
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
            self._open(tag, dict(attrs))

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

    def _open(self, tag: str, attributes: dict[str, str | None]) -> None:
        self._within = tag
        # A table that holds headings or other tables lays out the page and is not data.
        if tag == "table" or tag in _HEADINGS:
            self._end_table()
        elif tag == "tr":
            self._rows.append([])
        elif tag in ("td", "th") and self._rows:
            self._rows[-1].append(_Cell([], span(attributes.get("colspan")), span(attributes.get("rowspan"))))

    def _end_text(self) -> None:
        text = "".join(self._text)
        self._text.clear()
        if self._within != "pre":
            text = "\n".join(" ".join(line.split()) for line in text.split("\n"))
        if self._rows and self._rows[-1]:
            self._rows[-1][-1].paragraphs.append(text)
        else:
            self.runs.append([Block(text, is_heading=self._within in _HEADINGS)])

    def _end_table(self) -> None:
        self.runs.append(table_blocks(_grid(self._rows), may_be_form=True))
        self._rows = []

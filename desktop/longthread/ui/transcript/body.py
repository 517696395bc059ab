"""One text laid out as a column of small documents, as far as it is needed and time allows."""

import html
import re
import time
from collections.abc import Iterator
from itertools import chain, islice, takewhile

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QColor,
    QPainter,
    QPalette,
    QTextCursor,
    QTextDocument,
    QTextOption,
)

from longthread.context.items import Span
from longthread.ui import theme
from longthread.ui.transcript.markup import Block, preformatted
from longthread.ui.transcript.splitting import Mark, Reader

SLICE_SECONDS = 0.008
INDENT_EMS = 1.8

STYLE = """
p, li, div, ul, ol {{ line-height: {line}px; -qt-line-height-type: minimum; }}
p, ul, ol {{ margin-top: 4px; margin-bottom: 4px; }}
li {{ margin-top: 3px; }}
h1 {{ font-size: x-large; }} h2 {{ font-size: large; }} h3, h4, h5, h6 {{ font-size: medium; }}
h1, h2, h3, h4, h5, h6, strong, th {{ font-weight: 600; }}
a {{ color: {c.link}; }}
code {{ font-family: '{mono}'; font-size: {small}px; background-color: {c.hover}; }}
blockquote {{ color: {c.muted}; font-style: italic; margin-left: 18px; margin-right: 0; }}
table {{ border-collapse: collapse; }}
th, td {{ border-bottom: 1px solid {c.border}; padding: 7px 10px; }}
th {{ background-color: {c.panel}; }}
hr {{ background-color: {c.border}; }}
"""


class Piece:
    """One block, ready to draw. Points are relative to its top left corner."""

    def __init__(self, block: Block, width: float) -> None:
        self.block = block
        self.is_code = block.language is not None
        self.indent = theme.em(INDENT_EMS) * block.depth
        self.padding = theme.em() if self.is_code else 0
        self._document = _document(block)
        self.wrap(width)

    def wrap(self, width: float) -> None:
        self.width = width
        self._document.setTextWidth(max(width - self.indent - 2 * self.padding, theme.em(4)))
        self.height = self._document.size().height()

    @property
    def length(self) -> int:
        return self._document.characterCount() - 1

    def text(self, span: Span) -> str:
        return self._cursor(span).selection().toPlainText()

    def offset_at(self, point: QPointF) -> int:
        if not 0 <= point.y() <= self.height:
            return 0 if point.y() < 0 else self.length
        return max(0, self._document.documentLayout().hitTest(point, Qt.HitTestAccuracy.FuzzyHit))

    def word_at(self, offset: int) -> Span:
        cursor = self._cursor((offset, offset))
        cursor.select(QTextCursor.SelectionType.WordUnderCursor)
        return cursor.selectionStart(), cursor.selectionEnd()

    def link_at(self, point: QPointF) -> str:
        return self._document.documentLayout().anchorAt(point)

    @property
    def links(self) -> list[str]:
        found = [] if self.is_code else re.findall(r'<a href="([^"]*)"', self.block.content)
        return [html.unescape(address) for address in found]

    def paint(self, painter: QPainter, origin: QPointF, ink: str, selected: Span | None) -> None:
        palette = QPalette()
        palette.setColor(QPalette.ColorRole.Text, QColor(ink))
        context = QAbstractTextDocumentLayout.PaintContext()
        context.palette = palette
        if selected:
            selection = QAbstractTextDocumentLayout.Selection()
            selection.cursor = self._cursor(selected)
            selection.format.setBackground(QColor(theme.colours().selection))
            context.selections = [selection]
        painter.save()
        painter.translate(origin)
        context.clip = painter.clipBoundingRect() & QRectF(0, 0, self.width, self.height)
        self._document.documentLayout().draw(painter, context)
        painter.restore()

    def _cursor(self, span: Span) -> QTextCursor:
        cursor = QTextCursor(self._document)
        cursor.setPosition(min(span[0], self.length))
        cursor.setPosition(min(span[1], self.length), QTextCursor.MoveMode.KeepAnchor)
        return cursor


class Body:
    """When the text grows, only its last block is read and laid out again."""

    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self._text = ""
        self._complete = False
        self._restart()

    @property
    def pieces(self) -> list[Piece]:
        return self._settled + self._tail

    @property
    def complete(self) -> bool:
        """Whether the pieces reach the end of the text."""
        return self._complete

    def set_text(self, text: str) -> None:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
        if not text.startswith(self._text):
            self._restart()
        self._complete = self._complete and text == self._text
        self._text = text

    def lay_out(self, width: float, limit: float) -> bool:
        """Works for one slice of time towards a height of `limit`. True if there is more to do."""
        deadline = time.perf_counter() + SLICE_SECONDS
        for piece in self.pieces:
            if piece.width != width:
                piece.wrap(width)
                if time.perf_counter() > deadline:
                    return True
        while not self._complete and sum(piece.height for piece in self._settled) < limit:
            self._step(width)
            if time.perf_counter() > deadline:
                return not self._complete
        return False

    def code(self, first: Piece) -> str:
        """The whole code block that starts with this piece, with any part not laid out."""
        blocks = chain((piece.block for piece in self._settled), self._unsettled())
        rest = takewhile(lambda block: block.joined, islice(blocks, self.pieces.index(first) + 1, None))
        return "".join(block.content for block in (first.block, *rest)).removesuffix("\n")

    def _restart(self) -> None:
        self._settled: list[Piece] = []
        self._tail: list[Piece] = []
        self._mark = Mark()
        self._complete = False

    def _step(self, width: float) -> None:
        blocks, after = self._reader(self._text, self._mark)
        spare = {piece.block: piece for piece in self._tail}
        pieces = [spare.pop(block) if block in spare else Piece(block, width) for block in blocks]
        if after is None:
            self._tail, self._complete = pieces, True
        else:
            self._settled += pieces
            self._tail, self._mark = [], after

    def _unsettled(self) -> Iterator[Block]:
        mark: Mark | None = self._mark
        while mark is not None:
            blocks, mark = self._reader(self._text, mark)
            yield from blocks


def _document(block: Block) -> QTextDocument:
    document = QTextDocument()
    document.setUndoRedoEnabled(False)
    document.setDocumentMargin(0)
    document.setIndentWidth(theme.em(INDENT_EMS))
    option = QTextOption()
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    option.setTabStopDistance(theme.em(2))
    document.setDefaultTextOption(option)
    mono = theme.font(0.93, mono=True)
    document.setDefaultFont(theme.font(1.07) if block.language is None else mono)
    line = theme.em(1.65 if block.language is None else 1.45)
    style = STYLE.format(c=theme.colours(), mono=mono.family(), small=mono.pixelSize(), line=line)
    document.setDefaultStyleSheet(style)
    document.setHtml(block.content if block.language is None else _code(block.content, block.language))
    return document


def _code(source: str, language: str) -> str:
    from longthread.ui.transcript.highlight import highlighted  # The window starts without Pygments.

    # A line that is still arriving stays plain, so the colours of the others come from the cache.
    lines, _, arriving = source.rpartition("\n")
    coloured = highlighted(lines, language) + ("\n" if lines and arriving else "") + html.escape(arriving)
    return preformatted(coloured)

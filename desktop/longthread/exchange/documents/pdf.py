"""The text of a PDF, page by page, under the headings of its outline."""

import re
import threading
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING

from longthread.errors import InputError
from longthread.exchange.documents.sections import Block
from longthread.exchange.limits import MAX_PACKED_BYTES, MAX_PDF_PAGES
from longthread.exchange.text import check_file, reading

if TYPE_CHECKING:
    from pypdfium2 import PdfDocument

# pdfium is not thread-safe, even across documents.
_PDFIUM = threading.Lock()

# A line that reaches this share of the page's longest was wrapped, not ended.
FULL_LINE = 0.75

# Ligatures, and the radicals that some fonts give in place of the Han characters they look like.
_LOOKALIKE = re.compile("[\ufb00-\ufb06\u2f00-\u2fdf]")
_WRAPPING_HYPHEN = re.compile("[\x02\xad\ufffe]")


def read_pdf(path: Path) -> list[Block]:
    check_file(path, MAX_PACKED_BYTES)
    with _opened(path) as pdf:
        if len(pdf) > MAX_PDF_PAGES:
            raise InputError(f"{path}: too large. It has {len(pdf):,} pages; the limit is {MAX_PDF_PAGES:,}.")
        outline = _outline(pdf)
        pages = [_page_text(pdf, index) for index in range(len(pdf))]
    if not any(map(str.strip, pages)):
        raise InputError(f"{path}: the PDF has no text; it may be scanned. Run text recognition (OCR) on it.")
    return [block for index, text in enumerate(pages) for block in _blocks(text, outline[index], index + 1)]


@contextmanager
def _opened(path: Path) -> Iterator["PdfDocument"]:
    from pypdfium2 import PdfDocument, PdfiumError, raw

    try:
        with _PDFIUM, reading(path), path.open("rb") as file, closing(PdfDocument(file)) as pdf:
            yield pdf
    except PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise InputError(f"{path}: the PDF is encrypted. Save a copy without a password.") from error
        raise InputError(f"{path}: the file is damaged, incomplete or not a PDF.") from error


def _outline(pdf: "PdfDocument") -> dict[int, list[str]]:
    titles = defaultdict(list)
    for bookmark in pdf.get_toc():
        if target := bookmark.get_dest():
            titles[target.get_index()].append(bookmark.get_title())
    return titles


def _page_text(pdf: "PdfDocument", index: int) -> str:
    # Closed here, under the lock, rather than by the garbage collector on any thread.
    with closing(pdf[index]) as page, closing(page.get_textpage()) as characters:
        text = _WRAPPING_HYPHEN.sub("", characters.get_text_range()).replace("\0", "")
    return _LOOKALIKE.sub(lambda match: unicodedata.normalize("NFKC", match[0]), text)


def _blocks(text: str, titles: list[str], page: int) -> Iterator[Block]:
    """A heading starts at the line that ends with it or, failing that, where the one before it did."""
    lines = [" ".join(line.split()) for line in text.splitlines()]
    for title in filter(None, (" ".join(title.split()) for title in titles)):
        found = next((number for number, line in enumerate(lines) if line.endswith(title)), 0)
        yield Block(_unwrapped(lines[:found]), page=page)
        yield Block(title, is_heading=True, page=page)
        lines = lines[found:]
    yield Block(_unwrapped(lines), page=page)


def _unwrapped(lines: list[str]) -> str:
    """Joins wrapped lines, so that a sentence, or a Chinese word, is not cut where the margin fell."""
    full = FULL_LINE * max(map(len, lines), default=0)
    pieces = lines[:1]
    for line, following in pairwise(lines):
        pieces += (_joint(line[-1:], following[:1]) if len(line) >= full else "\n", following)
    return "".join(pieces)


def _joint(last: str, first: str) -> str:
    if last and first and all(unicodedata.east_asian_width(end) in "WF" for end in (last, first)):
        return ""
    return " " if first.islower() or last.islower() or last == "," else "\n"

"""How much a file may hold. Each limit is checked before the work that it guards is done."""

from longthread.errors import InputError

MEGABYTE = 1024 * 1024

MAX_TEXT_BYTES = 50 * MEGABYTE
"""A text, Markdown, source, HTML or CSV document."""

MAX_PACKED_BYTES = 500 * MEGABYTE
"""A PDF or DOCX file, most of which is usually pictures."""

MAX_DOCUMENT_CHARACTERS = 50_000_000
"""The text taken from one document: about 20,000 printed pages."""

MAX_PDF_PAGES = 20_000

MAX_DOCX_XML_BYTES = 200 * MEGABYTE
"""The unpacked text and styles of a DOCX file, which take several times as much memory once parsed."""

MAX_CHAT_FILE_BYTES = 1024 * MEGABYTE
"""One transcript or one JSON file of an export."""

MAX_UNPACKED_BYTES = 2048 * MEGABYTE
"""All that is read from one archive. Pictures and sound in an export are never unpacked."""


def check_size(name: str, size: int, limit: int, *, unpacked: bool = False) -> None:
    if size > limit:
        found, most = f"{size / MEGABYTE:,.1f}", f"{limit // MEGABYTE:,}"
        if unpacked:
            raise InputError(f"{name}: too large. It unpacks to {found} MB; the limit is {most} MB.")
        raise InputError(f"{name}: too large. It is {found} MB; the limit is {most} MB.")

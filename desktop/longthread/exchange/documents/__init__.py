"""Reads documents into short sections that carry their heading and page."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from longthread.errors import InputError
from longthread.exchange.documents.html import read_html
from longthread.exchange.documents.pdf import read_pdf
from longthread.exchange.documents.plain import read_markdown, read_plain
from longthread.exchange.documents.sections import Block, sections_of
from longthread.exchange.documents.tables import read_csv
from longthread.exchange.documents.word import read_docx
from longthread.exchange.folders import find_files
from longthread.exchange.records import DocumentRecord
from longthread.exchange.text import storable

_PLAIN_ENDINGS = """
    .txt .text .log .rst .adoc .org .tex .srt .vtt .json .jsonl .yaml .yml .toml .ini .cfg .conf .xml
    .py .pyi .js .jsx .mjs .ts .tsx .vue .svelte .css .scss .c .h .cc .cpp .hpp .cs .java .kt .scala .go
    .rs .swift .m .dart .rb .php .pl .lua .r .jl .hs .ex .exs .clj .zig .sql .sh .bash .zsh .ps1 .bat
"""

_READERS: dict[str, Callable[[Path], Iterable[Block]]] = {
    **dict.fromkeys(_PLAIN_ENDINGS.split(), read_plain),
    **dict.fromkeys((".md", ".markdown", ".mdx"), read_markdown),
    **dict.fromkeys((".html", ".htm", ".xhtml"), read_html),
    **dict.fromkeys((".csv", ".tsv"), read_csv),
    ".pdf": read_pdf,
    ".docx": read_docx,
}

_SAVE_AS = {
    **dict.fromkeys((".doc", ".odt", ".rtf", ".pages"), "DOCX"),
    **dict.fromkeys((".xls", ".xlsx", ".ods", ".numbers"), "CSV"),
    **dict.fromkeys((".ppt", ".pptx", ".odp", ".epub"), "PDF"),
}


def read_document(path: Path) -> DocumentRecord:
    """The title is the file's name. A file with an unknown ending is read as text.

    Raises InputError that names the file and the cause.
    """
    ending = path.suffix.lower()
    if ending in _SAVE_AS:
        raise InputError(f"{path}: {ending} files cannot be read. Save it as {_SAVE_AS[ending]}.")
    sections = sections_of(_READERS.get(ending, read_plain)(path), str(path))
    if not sections:
        raise InputError(f"{path}: the file is empty or holds no text.")
    return DocumentRecord(storable(path.name), sections)


def find_documents(folder: Path) -> Iterator[Path]:
    """Files with a known ending, outside hidden and dependency folders."""
    return find_files(folder, _READERS)

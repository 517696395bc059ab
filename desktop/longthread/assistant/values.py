"""The lower layers' values that the window and the command line may name."""

from longthread.exchange.text import decode
from longthread.exchange.transcript import DEFAULT_CHAT, Probe, Said, read_transcript
from longthread.inference.model import Piece, Sampling
from longthread.memory.chats import Chat, Space
from longthread.memory.database import DamagedDatabase
from longthread.memory.documents import Document, DocumentState, Section
from longthread.memory.facts import Fact, Origin
from longthread.memory.folder import newest_backup, recover
from longthread.memory.messages import Message
from longthread.memory.plans import DELETED, Figures
from longthread.memory.summaries import Method, Summary

__all__ = [
    "DEFAULT_CHAT",
    "DELETED",
    "Chat",
    "DamagedDatabase",
    "Document",
    "DocumentState",
    "Fact",
    "Figures",
    "Message",
    "Method",
    "Origin",
    "Piece",
    "Probe",
    "Said",
    "Sampling",
    "Section",
    "Space",
    "Summary",
    "decode",
    "newest_backup",
    "read_transcript",
    "recover",
]

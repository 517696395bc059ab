"""Running one conversation through several strategies, without touching the user's memory."""

from longthread.assistant.lab.bench import LAB_WINDOW, Lab
from longthread.assistant.lab.sources import (
    after_erasure,
    find_conversation,
    from_chat,
    from_file,
    with_probe,
)
from longthread.exchange.comparison import Conversation, Moment, Outcome, Run, Stretch
from longthread.exchange.report import caveats, save_report

__all__ = [
    "LAB_WINDOW",
    "Conversation",
    "Lab",
    "Moment",
    "Outcome",
    "Run",
    "Stretch",
    "after_erasure",
    "caveats",
    "find_conversation",
    "from_chat",
    "from_file",
    "save_report",
    "with_probe",
]

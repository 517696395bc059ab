"""The messages of one chat. Only what is visible is laid out and drawn."""

from longthread.ui.transcript.rows import Action, Row, Source, State
from longthread.ui.transcript.view import Transcript

__all__ = ["Action", "Row", "Source", "State", "Transcript"]

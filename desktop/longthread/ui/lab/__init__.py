"""The lab: one conversation under several strategies, side by side."""

from longthread.ui.lab.window import LabWindow

__all__ = ["LabWindow"]

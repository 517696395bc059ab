"""The context panel: what the model was told, what it was not, and why."""

from longthread.ui.inspector.panel import Inspector

__all__ = ["Inspector"]

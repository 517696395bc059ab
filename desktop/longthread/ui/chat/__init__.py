"""The open chat: `pane` draws it and `conversation` runs it."""

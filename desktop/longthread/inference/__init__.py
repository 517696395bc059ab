"""The chat model and the embedder, each in a process of its own, and getting their files."""

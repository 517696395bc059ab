"""Files that come in and go out: chats, documents and reports."""

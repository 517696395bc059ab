"""Spaces and their chats: `view` draws them and `organizer` changes them."""

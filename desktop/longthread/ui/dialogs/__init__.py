"""The first-start page and the dialogs."""

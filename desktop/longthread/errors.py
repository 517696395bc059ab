"""Faults of the input or the environment. Any other exception is a bug."""


class LongthreadError(Exception):
    """Its message names the cause in one or two lines and is shown to the user as it is."""


class InputError(LongthreadError):
    """A file, a setting or a message that cannot be used."""


class Deleted(InputError):
    """What was being worked on has been deleted meanwhile."""


class StorageError(LongthreadError):
    """The data folder cannot be read or written."""


class ModelError(LongthreadError):
    """A model cannot be fetched or loaded, or its process died."""


class Cancelled(Exception):
    """Work was stopped on request, or gave way to something more urgent."""

"""Times from files, as the local and zoneless times that the rest of the program uses."""

import re
from datetime import datetime

# As seconds this is in the year 5138 and as milliseconds in 1973, so it tells the two units apart.
_LEAST_MILLISECONDS = 1e11
_EPOCH = re.compile(r"\d{9,13}(\.\d+)?")


def local_time(value: object) -> datetime | None:
    """Reads ISO 8601, or seconds or milliseconds since 1970. Anything else gives None."""
    if isinstance(value, str) and _EPOCH.fullmatch(value):
        value = float(value)
    try:
        if isinstance(value, str):
            time = datetime.fromisoformat(value.strip().upper())
            return time.astimezone().replace(tzinfo=None) if time.tzinfo else time
        if isinstance(value, int | float) and value > 1:
            return datetime.fromtimestamp(value / 1000 if value >= _LEAST_MILLISECONDS else value)
    except (ValueError, OverflowError, OSError):
        pass
    return None

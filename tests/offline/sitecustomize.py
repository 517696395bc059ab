"""On PYTHONPATH, this makes every Python process record and refuse each connection and name look-up."""

import os
import sys
from pathlib import Path

NETWORK = ("socket.connect", "socket.send", "socket.getaddrinfo", "socket.gethostby", "socket.getnameinfo")


def record(line):
    with Path(os.environ["NETWORK_LOG"]).open("a", encoding="utf-8") as log:
        print(line, file=log)


def watch(event, arguments):
    if event.startswith(NETWORK):
        record(event)
        raise OSError(f"{event} is not allowed in this test")


sys.addaudithook(watch)
record(f"watching {os.getpid()}")

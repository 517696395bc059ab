"""What the tests of the child process run in it. A spawned process cannot import a test module."""

import os
import signal
import time

from longthread.errors import InputError


class Jobs:
    def __init__(self, link):
        self.link = link

    def echo(self, value):
        return value

    def until_stopped(self):
        while not self.link.stopped():
            self.link.emit("tick")
            time.sleep(0.001)
        return "stopped"

    def hang(self):
        self.link.emit(os.getpid())
        time.sleep(600)

    def refuse(self):
        raise InputError("Not that.")

    def exit(self, code):
        os._exit(code)

    def exit_slowly(self, code):
        """As Python does when it has much to tidy: the lane closes well before the process ends."""
        self.link._jobs.close()
        time.sleep(0.2)
        os._exit(code)

    def illegal_instruction(self):
        signal.raise_signal(signal.SIGILL)

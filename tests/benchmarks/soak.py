"""A very long chat with the real models: python tests/benchmarks/soak.py TRANSCRIPT... [--turns 2000]

It stops at the first prompt that overflows, loses its question or differs from its stored plan.
"""

import argparse
import json
import tempfile
from contextlib import closing
from itertools import cycle, islice
from pathlib import Path
from statistics import median

import psutil

from longthread.assistant.assistant import Assistant
from longthread.assistant.events import Notice
from longthread.assistant.runtime import Runtime
from longthread.assistant.settings import Settings
from longthread.context.plan import Layer
from longthread.exchange.transcript import Said, read_transcript
from longthread.memory.store import Store

FIRST_WORDS = "The spare key is under the blue gnome."
STAGES = 4


def checked_turn(assistant, chat_id, text):
    reply = assistant.turns.send(chat_id, text)
    assistant.finish()
    account, policy = reply.account, assistant.settings.policy
    assert account.prompt_tokens <= policy.limit
    assert account.plan.sent(Layer.QUESTION)[0].item.text in account.prompt
    assert account.plan.used(Layer.SUMMARIES) <= policy.share(policy.shares.summaries)
    assert assistant.account(reply.message.id).prompt == account.prompt
    return account


def megabytes():
    me = psutil.Process()
    return sum(process.memory_info().rss for process in (me, *me.children(recursive=True))) >> 20


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("transcripts", type=Path, nargs="+")
    parser.add_argument("--turns", type=int, default=2000)
    parser.add_argument("--threads", type=int)
    options = parser.parse_args()
    lines = (line for path in options.transcripts for line in read_transcript(path))
    texts = cycle([line.content for line in lines if isinstance(line, Said)])
    # A small window and short replies: many compactions for the time spent.
    settings = Settings(threads=options.threads).with_policy(window=512, reply=12)
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(Assistant(Store(Path(folder)), Runtime(), settings)) as assistant,
    ):
        notices = []
        assistant.runtime.listeners.append(
            lambda event: isinstance(event, Notice) and notices.append(event.text)
        )
        chat = assistant.chat_named("soak")
        checked_turn(assistant, chat.id, FIRST_WORDS)
        for stage in range(1, STAGES + 1):
            waits = [
                checked_turn(assistant, chat.id, text).wait for text in islice(texts, options.turns // STAGES)
            ]
            figures = {
                "turns": stage * len(waits),
                "median_wait": round(median(filter(None, waits)), 3),
                "resident_megabytes": megabytes(),
                "notices": notices,
            }
            print(json.dumps(figures), flush=True)
        remembered = FIRST_WORDS in checked_turn(assistant, chat.id, "Where is the spare key?").prompt
        print(json.dumps({"first_words_recalled": remembered, "problems": assistant.store.db.problems()}))


if __name__ == "__main__":
    main()

"""From Send to the first token: python tests/benchmarks/first_token.py TRANSCRIPT --json

Typing takes real time, so a run lasts about a quarter of an hour. Run nothing else meanwhile.
"""

import argparse
import json
import shutil
import sys
import tempfile
import time
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from statistics import fmean, median, quantiles

from baselines import Timing, cpu_seconds, llama_server, plain_binding, sliding_prompts, time_client

from longthread.assistant.assistant import Assistant
from longthread.assistant.runtime import Runtime
from longthread.assistant.settings import Settings
from longthread.context.items import Role
from longthread.exchange.transcript import DEFAULT_CHAT, Probe, Said, read_transcript
from longthread.inference.catalogue import STARTER, model_path
from longthread.inference.child import usable_cores
from longthread.inference.model import Sampling
from longthread.memory.store import Store
from longthread.ui.composer import draft_delay

SETTINGS = Settings(model=STARTER.name, sampling=Sampling(seed=1)).with_policy(window=2048)
BETWEEN_KEYS = 0.2
BEFORE_SEND = 0.3
AFTER_REPLY = 2.0


def script(path, count):
    """The chat so far, and the turns after it: the user's last messages, with every third turn a probe."""
    lines = [replace(line, chat=DEFAULT_CHAT) for line in read_transcript(path)]
    said = [line for line in lines if isinstance(line, Said)]
    probes = [line for line in lines if isinstance(line, Probe)]
    users = [at for at, line in enumerate(said) if line.role is Role.USER][-(count - count // 3) :]
    if len(probes) < count // 3 or not users[0]:
        raise SystemExit(f"{path} needs {count // 3} probes and more than {count} messages of the user's.")
    asked, talk = iter(probes[:: len(probes) // (count // 3)]), (said[at].content for at in users)
    return said[: users[0]], [next(asked) if turn % 3 == 2 else next(talk) for turn in range(count)]


def text_of(turn):
    return turn.question if isinstance(turn, Probe) else turn


def reported_at(draft):
    """Seconds from the first key until the composer passes this draft on."""
    return (len(draft) - 1) * BETWEEN_KEYS + draft_delay(draft) / 1000


def type_in(assistant, chat_id, text):
    start = time.perf_counter()
    for keys in range(1, len(text) + 1):
        sleep_until(start + reported_at(text[:keys]))
        assistant.idle.follow(chat_id, text[:keys])
    sleep_until(start + (len(text) - 1) * BETWEEN_KEYS + BEFORE_SEND)


def sleep_until(moment):
    time.sleep(max(0.0, moment - time.perf_counter()))


def time_ours(history, turns, *, typed):
    """The replies, the CPU seconds of all our processes, and the number of compactions."""
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(Assistant(Store(Path(folder)), Runtime(), SETTINGS)) as assistant,
    ):
        store, chat = assistant.store, assistant.chat_named(DEFAULT_CHAT)
        assistant.load_model()
        with store.db.writing():
            for line in history:
                time_said = line.time or assistant.workspace.clock()
                store.messages.add(chat.id, line.role, line.content, time_said, author=line.name)
                assistant.learner.catch_up(chat.id)
                assistant.compactor.compact(chat.id)
        assistant.finish()
        assistant.start()
        assistant.idle.follow(chat.id)
        assistant.finish()
        replies, cpu, summaries = [], cpu_seconds(), compactions(store, chat.id)
        for turn in turns:
            time.sleep(AFTER_REPLY)
            if typed:
                type_in(assistant, chat.id, text_of(turn))
            replies.append(assistant.turns.send(chat.id, text_of(turn)))
            account = replies[-1].account
            print(
                f"{len(replies)}/{len(turns)}: {account.wait or 0:.3f} s, {account.evaluated} tokens",
                file=sys.stderr,
            )
        return replies, cpu_seconds() - cpu, compactions(store, chat.id) - summaries


def compactions(store, chat_id):
    return sum(not summary.merged for summary in store.summaries.of_chat(chat_id))


def figures(timings, turns, cpu):
    seconds = [timing.seconds for timing in timings]
    probes = [timing for timing, turn in zip(timings, turns, strict=True) if isinstance(turn, Probe)]
    return {
        "median_seconds": round(median(seconds), 4),
        "p95_seconds": round(quantiles(seconds, n=20, method="inclusive")[-1], 4),
        "probe_median_seconds": round(median(timing.seconds for timing in probes), 4),
        "median_tokens_evaluated": median(timing.evaluated for timing in timings),
        "probe_median_tokens_evaluated": median(timing.evaluated for timing in probes),
        "cpu_seconds": round(cpu, 1),
    }


def our_figures(history, turns, *, typed):
    replies, cpu, compacted = time_ours(history, turns, typed=typed)
    timings = [Timing(reply.account.wait, reply.account.evaluated) for reply in replies]
    passed = [
        turn.passes(r.account.prompt)
        for turn, r in zip(turns, replies, strict=True)
        if isinstance(turn, Probe)
    ]
    return replies, figures(timings, turns, cpu) | {"compactions": compacted, "probes_passed": fmean(passed)}


def baseline_figures(client, prompts, turns):
    with client as first_token:
        timings, cpu = time_client(first_token, prompts)
    return figures(timings, turns, cpu)


def ratios(typed, pasted, sliding, server):
    def ratio(theirs, ours):
        return round(theirs / ours, 2)

    return {
        "typed_vs_sliding": ratio(sliding["median_seconds"], typed["median_seconds"]),
        "typed_recall_vs_sliding": ratio(sliding["probe_median_seconds"], typed["probe_median_seconds"]),
        "typed_p95_vs_sliding": ratio(sliding["median_seconds"], typed["p95_seconds"]),
        "pasted_recall_vs_sliding": ratio(sliding["probe_median_seconds"], pasted["probe_median_seconds"]),
        "typed_vs_llama_server": server and ratio(server["median_seconds"], typed["median_seconds"]),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("transcript", type=Path)
    parser.add_argument("--turns", type=int, default=30)
    parser.add_argument("--llama-server", default=shutil.which("llama-server"), help="default: on the PATH")
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    history, turns = script(options.transcript, options.turns)
    _, typed = our_figures(history, turns, typed=True)
    replies, pasted = our_figures(history, turns, typed=False)
    exchanges = [
        ("Hello.", "Hello!"),
        *((text_of(turn), r.message.content) for turn, r in zip(turns, replies, strict=True)),
    ]
    said = [
        (Said(DEFAULT_CHAT, Role.USER, ask), Said(DEFAULT_CHAT, Role.ASSISTANT, answer))
        for ask, answer in exchanges
    ]
    prompts = sliding_prompts(history, said, SETTINGS)
    setup = (model_path(STARTER.name), SETTINGS.policy.window, usable_cores())
    sliding = baseline_figures(plain_binding(*setup), prompts, turns)
    server = options.llama_server and baseline_figures(
        llama_server(options.llama_server, *setup), prompts, turns
    )
    detail = {"typed": typed, "pasted": pasted, "sliding": sliding, "llama_server": server}
    result = ratios(*detail.values()) | detail | {"turns": len(turns), "threads": usable_cores()}
    print(json.dumps(result, indent=None if options.json else 2))


if __name__ == "__main__":
    main()

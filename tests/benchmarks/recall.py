"""How much of the evidence reaches the prompt: python tests/benchmarks/recall.py FOLDER [--json]"""

import argparse
import json
from bisect import bisect_right
from math import ceil
from pathlib import Path
from statistics import fmean, median

from first_token import BEFORE_SEND, BETWEEN_KEYS, reported_at
from replaying import counting_runtime, data_sets, settings_for

from longthread.assistant.idle import LAST_BATCH
from longthread.assistant.planner import unsent
from longthread.assistant.replay import Replay
from longthread.context.drafts import Read
from longthread.context.items import Role
from longthread.context.plan import Layer
from longthread.context.strategies import DEFAULT_STRATEGY, STRATEGIES
from longthread.context.summaries import retained
from longthread.exchange.transcript import Probe, Said
from longthread.inference.backend import BATCH
from longthread.inference.cache import shared_length
from longthread.memory.messages import items_of

PLANNING = 0.05
TOKENS_A_SECOND = 600
"""As first_token.py finds them for the starter model on two cores."""

LAST_KEYS = 10
EARLY_DRAFTS = 4
"""To save time, only one draft in this many is searched before the last keys, and the model idles between."""

UNRELATED = Path(__file__).parent / "data" / "unrelated.jsonl"


def percent(outcomes):
    return round(100 * fmean(outcomes), 1)


def probes(runtime, transcripts, settings):
    steps = [
        (step.passed, step.prepared.plan.used(Layer.RECALLED))
        for lines in transcripts
        for step in Replay(runtime, settings).steps(lines)
        if isinstance(step.line, Probe)
    ]
    passed, recalled = zip(*steps, strict=True)
    return {"probes": len(steps), "passed": percent(passed), "median_recalled_tokens": median(recalled)}


def typed_prompt(assistant, chat, text):
    """The prompt at Send, for a typist as in first_token.py and a clock that runs on tokens read."""
    position, send = assistant.store.messages.length(chat.id), (len(text) - 1) * BETWEEN_KEYS + BEFORE_SEND
    reports = [reported_at(text[:keys]) for keys in range(1, len(text) + 1)]
    cached, read, now, keys = assistant.planner.opening(chat), Read(), 0.0, 0
    while keys < len(text) and (now := max(now, reports[keys])) < send:
        keys = bisect_right(reports, now)
        if keys < len(text) - LAST_KEYS and keys % EARLY_DRAFTS:
            continue
        read = read.towards(text[:keys])
        prepared = assistant.planner.for_question(chat, unsent(text[:keys]), position, read=read)
        tokens, now = prepared.prompt.tokens, now + PLANNING
        reached = shared_length(cached, tokens)
        while reached < len(tokens):
            batch = ceil((len(tokens) - reached) / ceil((len(tokens) - reached) / BATCH))
            if (now := now + batch / TOKENS_A_SECOND) > send + LAST_BATCH * (keys == len(text)):
                break
            reached += batch
            if now >= [*reports, send][keys]:
                break
        cached = tokens[:reached]
        read = prepared.read_up_to(reached, read)
    return assistant.planner.for_question(
        chat, unsent(text), position, read=read.towards(text, sent=True)
    ).prompt


def typed_probes(runtime, transcripts, settings):
    passed = []
    for lines in transcripts:
        replay = Replay(runtime, settings)
        for probe in (step.line for step in replay.steps(lines) if isinstance(step.line, Probe)):
            chat = replay.assistant.chat_named(probe.chat)
            passed.append(probe.passes(typed_prompt(replay.assistant, chat, probe.question).text))
    return {"passed_when_typed": percent(passed)}


def afterwards(runtime, transcripts, settings):
    """With each whole transcript in memory: needless recall, and what its summaries kept."""
    needless = [json.loads(line) for line in UNRELATED.read_text("utf-8").splitlines()]
    nothing = {"greeting": [], "unrelated": []}
    digests, at_end = [], [0, 0]
    for lines in transcripts:
        replay = Replay(runtime, settings)
        for line in lines:
            if isinstance(line, Said):
                replay.feed(line)
        for message in needless:
            prepared = replay.feed(Probe(lines[-1].chat, message["text"])).prepared
            nothing[message["kind"]].append(not prepared.passages)
        store = replay.assistant.store
        digests += [summary.digest for summary in store.summaries.of_chat(None) if not summary.merged]
        for chat in store.chats.all():
            said = [item for item in items_of(store.messages.tree(chat.id)) if item.role is Role.USER]
            kept = retained(said, replay.feed(Probe(chat.title, "Thanks!")).prepared.prompt.text)
            at_end = [total + part for total, part in zip(at_end, kept, strict=True)]
        replay.assistant.close()
    return {
        **{f"nothing_recalled_for_{kind}": percent(outcomes) for kind, outcomes in nothing.items()},
        "nothing_recalled_for_either": percent([*nothing["greeting"], *nothing["unrelated"]]),
        "key_items_kept_by_summaries": [sum(d.keys_kept for d in digests), sum(d.keys for d in digests)],
        "key_items_in_the_last_prompt": at_end,
        "compression": round(
            sum(d.source_tokens for d in digests) / (sum(d.tokens for d in digests) or 1), 1
        ),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--window", type=int, action="append")
    parser.add_argument("--strategy", choices=STRATEGIES, action="append")
    parser.add_argument("--typed", action="store_true", help="also through the path of a typed draft (slow)")
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    rows = []
    with counting_runtime() as runtime:
        for window in options.window or (2048, 4096):
            for strategy in options.strategy or STRATEGIES:
                for name, transcripts in data_sets(options.folder).items():
                    settings = settings_for(window, strategy)
                    row = {
                        "set": name,
                        "window": window,
                        "strategy": strategy,
                        **probes(runtime, transcripts, settings),
                    }
                    if strategy == DEFAULT_STRATEGY:
                        row |= afterwards(runtime, transcripts, settings)
                        row |= typed_probes(runtime, transcripts, settings) if options.typed else {}
                    rows.append(row)
                    if not options.json:
                        print("  ".join(f"{key}={value}" for key, value in row.items()), flush=True)
    if options.json:
        print(json.dumps(rows))


if __name__ == "__main__":
    main()
